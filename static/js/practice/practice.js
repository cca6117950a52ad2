// A practice's page. htmx sends each answer and shows the next screen (see page.html). This script
// works the number keys, and guards against double taps and lost answers.

import { text } from "../shared/texts.js";

const BOUNCE = 300; // milliseconds
const screen = document.getElementById("screen");
const problem = document.getElementById("problem");
let shownAt = -BOUNCE;

function press(key) {
  const field = screen.querySelector("[name=total]");
  const { value, maxLength } = field;
  if (key === "back") field.value = value.slice(0, -1);
  else if (key === "sign") field.value = /^[-−]/.test(value) ? value.slice(1) : `−${value}`;
  else field.value = (value + key).slice(0, maxLength);
  return field;
}

// The second touch of a double tap would land on whatever has just appeared there.
screen.addEventListener(
  "click",
  (event) => {
    if (event.detail === 0 || event.timeStamp - shownAt > BOUNCE) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

screen.addEventListener("click", ({ target, detail }) => {
  if (target.closest("[data-key], .pick")) problem.replaceChildren();
  if (!target.dataset.key) return;
  const field = press(target.dataset.key);
  if (detail) field.focus(); // so that Enter works. Keyboard users keep their place.
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (/^[\d−-]$/.test(event.key)) screen.querySelector("[name=total]")?.focus();
});

screen.addEventListener("htmx:before:request", () => problem.replaceChildren());

screen.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.response.raw.ok) return;
  shownAt = performance.now();
  screen.querySelector("[autofocus], [name=cards]").focus();
  screen.querySelector("#outcome, .to-come")?.scrollIntoView({ block: "nearest" });
});

screen.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status < 500) return;
  const words = { className: "problem", textContent: text("not-sent") };
  problem.replaceChildren(Object.assign(document.createElement("p"), words));
});
