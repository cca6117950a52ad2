// The notice that answers a tap: why it was refused, or the help that it asked for.

import { text, write } from "../shared/texts.js";

const sheet = document.getElementById("sheet");
const onTable = document.getElementById("notice");
const list = new Intl.ListFormat(document.documentElement.lang);
const held = document.getElementById("held");

const currentArea = () => (sheet?.open && sheet.querySelector("#sheet-notice")) || onTable;

// The board shows a miss to everyone, so its notice would only repeat it.
export function notify(html, area = currentArea()) {
  put(html, area);
  if (area.querySelector("[data-on-the-board]")) area.replaceChildren();
}

function put(html, area) {
  area.innerHTML = html;
  area.scrollIntoView({ block: "nearest" });
}

// Makes a notice from only the text of some HTML, which may be a proxy's error page.
export function plain(html) {
  const notice = document.getElementById("plain-notice").content.firstElementChild.cloneNode(true);
  const { body } = new DOMParser().parseFromString(html, "text/html");
  notice.querySelector("p").textContent = body.textContent;
  return notice.outerHTML;
}

export function notifyPlainly(html) {
  notify(plain(html));
}

// Reports a refusal that came late, and names the tap that it is about. With `folded`, the reason
// is hidden until tapped, because another player now has the phone.
export function notifyDropped(name, html, { fromSheet, folded }) {
  const area = fromSheet ? currentArea() : onTable;
  put(html, area);
  const reason = area.querySelector(".notice > div");
  const line = document.createElement(folded ? "summary" : "p");
  line.className = "dropped";
  line.textContent = text("dropped", { taps: name });
  reason.prepend(line);
  if (!folded) return;
  const fold = document.createElement("details");
  fold.append(...reason.children);
  reason.append(fold);
}

// The taps behind a refused one stay in sight until they are sent or dropped.
export function showHeld(names) {
  if (!held) return;
  held.hidden = !names.length;
  write(held.querySelector("p"), names.length ? text("held", { taps: list.format(names) }) : "");
}

export function dismiss() {
  for (const each of document.querySelectorAll("#notice, #sheet-notice")) each.replaceChildren();
}

// Dismisses a refusal, but not a hint, nor a late refusal that the player may not have read yet.
export function dismissRefusal() {
  if (!onTable.querySelector(".calm, .dropped")) dismiss();
}

// Removes hints and refusals when play moves on. A refusal can arrive before the snapshot of the
// move that caused it, so one whose `data-seen` is at least this version stays.
export function expire(version) {
  const notice = onTable.querySelector(".calm, [data-seen]");
  if (notice && !(notice.dataset.seen >= version)) onTable.replaceChildren();
}
