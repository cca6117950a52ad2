// A practice's link has its token after the #, which no server, log or referrer is sent. This posts
// it, and takes it out of the browser's history.

const form = document.getElementById("open");
form.elements.token.value = location.hash.slice(1);
history.replaceState(null, "", location.pathname + location.search);
form.submit();
