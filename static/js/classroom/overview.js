// The teacher's overview. htmx polls for the tables (see overview.html), because a table can become
// stuck without any move being made. This script reacts when a poll fails.

import { stayAwake } from "../table/effects/senses.js";

// True while a form such as Delete is being sent. A reload would cancel the page that it leads to.
let isLeaving = false;
addEventListener("submit", (event) => {
  isLeaving = event.submitter?.formMethod !== "dialog";
});
addEventListener("pageshow", () => {
  isLeaving = false;
});

document
  .getElementById("tables")
  .addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    document.getElementById("cut-off").hidden = ctx.status === "swapped" && ctx.response.raw.ok;
    // The class has been deleted, or this device may no longer open it, so the names must go.
    if (![401, 404].includes(ctx.response?.status)) return;
    document.querySelector("main").replaceChildren();
    if (!isLeaving) location.reload();
  });

for (const button of document.querySelectorAll("[data-open]")) {
  button.onclick = () => document.getElementById(button.dataset.open).showModal();
}
stayAwake();
