// The sheet: the dialog that opens over the table. It holds a panel that htmx has fetched, such as
// the menu, or the server's answer to a tap, such as a question.

import { text } from "../../shared/texts.js";
import { app, focusControls } from "../board.js";
import { paintNew } from "../input/keypad.js";
import { notifyPlainly } from "../notices.js";

const sheet = document.getElementById("sheet");
let shown; // the address of the panel in the sheet, or nothing if it holds an answer
const kept = new Map(); // closed `data-kept` panels by address, with what was entered in them
let covered; // the panel that an answer has replaced, so that Back finds it as it was left

export function openPanel(path) {
  const address = `${app.dataset.base}/${path}`;
  const earlier = covered?.address === address ? covered.panel : kept.get(address);
  if (!earlier) return htmx.ajax("GET", address, { source: sheet });
  sheet.replaceChildren(earlier);
  present(address);
}

export function showSheet(html) {
  if (shown && sheet.open) covered = { address: shown, panel: sheet.firstElementChild };
  sheet.innerHTML = html;
  present();
}

function present(address) {
  shown = address;
  if (address) covered = undefined;
  paintNew(sheet);
  app.classList.toggle("keys-in-sheet", Boolean(sheet.querySelector("[data-card]")));
  app.classList.toggle("adding", Boolean(sheet.querySelector(".sums")));
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  const typed = matchMedia("(pointer: fine)").matches && sheet.querySelector("[data-typed]");
  const first = sheet.querySelector("[autofocus]") ?? (typed?.offsetParent && typed);
  (first || sheet.querySelector("[data-close]")).focus();
  app.dispatchEvent(new Event("sheet"));
}

// A request to open a panel comes from the sheet. One to refresh it comes from the panel, and
// fails silently.
sheet?.addEventListener("htmx:after:swap", ({ target, detail: { ctx } }) => {
  const { ok } = ctx.response.raw;
  if (target === sheet) return ok ? present(ctx.request.action) : notifyPlainly(ctx.text);
  paintNew(sheet);
  app.dispatchEvent(new Event("sheet"));
});
sheet?.addEventListener("htmx:error", ({ target }) => {
  if (target.matches("#sheet, button")) notifyPlainly(text("needs-connection"));
});

export function closeSheet() {
  if (!sheet.querySelector("[data-live]")) sheet.close();
}

// After a tap was refused as out of date, a panel of buttons is refreshed too: it has no input to lose.
export function refreshSheet({ afterStaleTap } = {}) {
  if (!(shown && sheet.open)) return;
  const follows = sheet.querySelector("[data-live], [data-follows]");
  if (follows || (afterStaleTap && !sheet.querySelector("form[data-act]"))) {
    htmx.ajax("GET", shown, { source: sheet.firstElementChild, swap: "outerMorph" });
  }
}

export function putSecretsAway() {
  kept.clear();
  sheet?.querySelector("[data-kept]")?.removeAttribute("data-kept");
  for (const fold of app.querySelectorAll("details[name=secret]")) fold.open = false;
}

// Of several <details> with one name, only one may be open. Older browsers don't enforce that.
app.addEventListener(
  "toggle",
  ({ target }) => {
    const name = target.open && target.getAttribute("name");
    for (const fold of name ? app.querySelectorAll(`details[name="${name}"]`) : []) {
      fold.open = fold === target;
    }
  },
  { capture: true },
);

sheet?.addEventListener("close", () => {
  if (sheet.open) return;
  if (sheet.querySelector("[data-kept]")) kept.set(shown, sheet.firstElementChild);
  covered = undefined;
  sheet.replaceChildren();
  app.classList.remove("keys-in-sheet", "adding");
  if (matchMedia("(pointer: fine)").matches) focusControls();
});
