// The guide's playable examples. htmx sends each tap, and the server's rules answer it.

import { text } from "../shared/texts.js";

const showAnswer = (form) => form.lastElementChild.scrollIntoView({ block: "nearest" });

// The guide can be read offline, but its examples can't be played.
addEventListener("htmx:error", ({ target }) => {
  target.querySelector("[role=status]").textContent = text("needs-connection");
  showAnswer(target);
});

addEventListener("htmx:after:swap", ({ target }) => {
  // A card that was taken is no longer a button, so the keyboard goes on from another.
  if (document.activeElement === document.body) target.querySelector("button")?.focus();
  showAnswer(target);
});
