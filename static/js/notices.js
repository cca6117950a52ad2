// The notice that answers a tap: why it was refused, or the help that it asked for.

import { text } from "./texts.js";

const sheet = document.getElementById("sheet");
const onTable = document.getElementById("notice");
const list = new Intl.ListFormat(document.documentElement.lang);
let dropped = []; // the names of taps that didn't count, until someone has seen them

const area = () => (sheet?.open && sheet.querySelector("#sheet-notice")) || onTable;

export function notify(html) {
  area().innerHTML = html;
  area().classList.toggle("offers", area().querySelectorAll(".chips > *").length > 2);
  if (dropped.length) {
    const line = document.createElement("p");
    line.className = "dropped";
    line.textContent = text("dropped", { taps: list.format(dropped) });
    area().querySelector(".notice > div").prepend(line);
  }
  area().scrollIntoView({ block: "nearest" });
}

// For an answer that isn't a notice: all that is trusted of it is its text.
export function notifyPlainly(html) {
  const notice = document.getElementById("plain-notice").content.firstElementChild.cloneNode(true);
  const { body } = new DOMParser().parseFromString(html, "text/html");
  notice.querySelector("p").textContent = body.textContent;
  notify(notice.outerHTML);
}

export function noteDropped(name) {
  dropped.push(name);
}

export function dismiss() {
  dropped = [];
  for (const each of document.querySelectorAll("#notice, #sheet-notice")) each.replaceChildren();
}

// Help stays while the player acts on it.
export function dismissRefusal() {
  if (!onTable.querySelector(".calm")) dismiss();
}

// Help, and the ways on that a refusal offered, were for a moment that has gone.
export function expire(version) {
  const offers = [...onTable.querySelectorAll("[data-act]")];
  if (offers.some((offer) => JSON.parse(offer.dataset.act).seen >= version)) return;
  onTable.classList.remove("offers");
  if (dropped.length) onTable.querySelector(".chips")?.remove();
  else if (offers.length || onTable.querySelector(".calm")) onTable.replaceChildren();
}
