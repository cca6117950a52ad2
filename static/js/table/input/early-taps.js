// A table shows before its scripts have arrived. What is tapped meanwhile is kept, and tapped again
// once they are ready. This is a plain script in the head, so it runs before anything shows.

{
  const early = [];

  const keepClick = (event) => {
    const control = event.target.closest("button, [name=actor]");
    if (!control) return;
    event.preventDefault(); // or the browser would send the button's form by itself
    early.push(() => control.click());
  };

  const keepChange = ({ target }) => {
    early.push(() => target.dispatchEvent(new Event("change", { bubbles: true })));
  };

  addEventListener("click", keepClick);
  addEventListener("change", keepChange);
  addEventListener("table-ready", () => {
    removeEventListener("click", keepClick);
    removeEventListener("change", keepChange);
    for (const repeat of early) repeat();
  });
}
