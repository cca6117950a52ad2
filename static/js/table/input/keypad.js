// Choosing cards on the keypad, with no request to the server. Chosen cards show in the form's
// tray. No game rule is checked here: the form's attributes say how many cards it takes.

import { text } from "../../shared/texts.js";

const CARDS_IN_SIGHT = 6; // in the table's tray, before the first ones scroll away
const selections = new WeakMap();
const words = (list) => (list ?? "").split(" ").filter(Boolean);
export const keyFor = (form, card) => form.querySelector(`[data-card="${CSS.escape(card)}"]`);

// The form's chosen cards, each `{card, minus, staysLast}`. A card removed from a row of fixed
// length leaves a null, which the next card fills.
export function selection(form) {
  if (!selections.has(form)) {
    const minus = words(form.dataset.subtract).map(Number);
    const cards = words(form.querySelector("[data-tray]")?.dataset.tray);
    const top = "keepsTop" in form.dataset ? cards.length - 1 : -1;
    selections.set(
      form,
      cards.map((card, at) => ({ card, minus: minus.includes(at), staysLast: at === top })),
    );
  }
  return selections.get(form);
}

export function slotRows(form) {
  return [
    ...(document.getElementById(form.dataset.slotsIn)?.querySelectorAll("[data-slots]") ?? []),
  ];
}

// The next card goes in the first gap, or else at the end but before a card that `staysLast`.
function nextSlot(chosen) {
  const slot = chosen.findIndex((item) => !item || item.staysLast);
  return slot < 0 ? chosen.length : slot;
}

// Returns whether the form now has all the cards that it was waiting for.
export function choose(form, key) {
  const chosen = selection(form);
  const { card, held } = key.dataset;
  const copies = chosen.filter((item) => item?.card === card);
  const room = slotRows(form).reduce((sum, row) => sum + Number(row.dataset.slots), 0) || Infinity;
  if ("single" in form.dataset) chosen.length = 0;
  const slot = nextSlot(chosen);
  if (held && copies.length >= Number(held)) {
    selections.set(
      form,
      chosen.filter((item) => !copies.includes(item)),
    );
  } else if (chosen[slot] === null) chosen[slot] = { card };
  else if (chosen.length < room) chosen.splice(slot, 0, { card });
  paint(form, true);
  return selection(form).filter(Boolean).length === Number(form.dataset.sendAt);
}

function unchoose(form, at) {
  const chosen = selection(form);
  const closesUp = "lastOnTop" in form.dataset && !("keepsTop" in form.dataset);
  if (closesUp) chosen.splice(at, 1);
  else chosen[at] = null;
  paint(form);
}

export function chosenCards(form) {
  const chosen = selection(form).filter(Boolean);
  const minus = chosen.flatMap((item, at) => (item.minus && at ? [at] : []));
  return { cards: chosen.map((item) => item.card), minus, next: nextSlot(selection(form)) };
}

export function typedField(form) {
  return form.querySelector("[data-typed]");
}

// Empties the form, and returns a function that puts it back unless something new was entered.
export function clear(form) {
  const chosen = selection(form);
  const field = typedField(form) ?? { value: "" };
  const typed = field.value;
  selections.set(form, []);
  field.value = "";
  paint(form);
  form.dispatchEvent(new Event("cleared"));
  return () => {
    if (selection(form).length || field.value) return;
    const wasSentByItsKey = chosen.length === Number(form.dataset.sendAt);
    if (!wasSentByItsKey) selections.set(form, chosen);
    field.value = typed;
    paint(form, true);
  };
}

function button(className, label, face, onTap) {
  const made = Object.assign(document.createElement("button"), { type: "button", className });
  made.setAttribute("aria-label", label);
  made.textContent = face;
  made.onclick = onTap;
  return made;
}

// A chosen card's name for screen readers: “4, black”, which differs from its key's “black 4”.
export function chosenName(card) {
  const [, rank, colour] = card.match(/^(Joker|.+?)([br])?$/);
  const name = Number(rank) ? rank : text(`rank-${rank}`);
  return colour ? text(`colour-${colour}`, { rank: name }) : name;
}

function cardButton(form, { card }, at) {
  const key = keyFor(form, card);
  const name = chosenName(card);
  const className = key?.className ?? "card";
  const label = text("remove", { card: name });
  const made = button(className, label, key?.textContent ?? card, (event) => {
    unchoose(form, at);
    if (!event.detail) typedField(form)?.focus(); // pressed by keyboard, so keep the focus near
  });
  made.append(...(key?.cloneNode(true).children ?? [])); // its worth
  made.dataset.remove = "";
  const isLast = !selection(form)
    .slice(at + 1)
    .some(Boolean);
  if ("lastOnTop" in form.dataset && isLast) {
    made.classList.add("on-top");
    made.setAttribute("aria-label", text("remove-top", { card: name }));
    made.append(Object.assign(document.createElement("i"), { textContent: text("top") }));
  }
  return made;
}

function operatorButton(item, at) {
  const made = button("operator", text("subtract", { position: at + 1 }), "", () => {
    item.minus = !item.minus;
    show();
  });
  function show() {
    made.textContent = item.minus ? "−" : "+";
    made.setAttribute("aria-pressed", Boolean(item.minus));
  }
  show();
  return made;
}

function paintSlots(form, follow) {
  const chosen = selection(form);
  const next = chosen.includes(null) ? chosen.indexOf(null) : chosen.length;
  const around = document.getElementById(form.dataset.slotsIn)?.parentElement;
  around?.toggleAttribute("data-chosen", chosen.some(Boolean));
  let at = 0;
  for (const row of slotRows(form)) {
    const slots = Array.from({ length: Number(row.dataset.slots) }, () => at++);
    row.replaceChildren(
      ...slots.map((slot) => {
        if (chosen[slot]) return cardButton(form, chosen[slot], slot);
        const className = slot === next ? "slot next" : "slot";
        return Object.assign(document.createElement("span"), { className });
      }),
    );
    if (follow && slots.includes(next)) row.scrollIntoView({ block: "nearest" });
  }
}

export function paint(form, follow = false) {
  const chosen = selection(form);
  const tray = form.querySelector("[data-tray]");
  tray?.replaceChildren(
    ...chosen.flatMap((item, at) => {
      if (!item) return [];
      const operator = at && "subtract" in form.dataset ? [operatorButton(item, at)] : [];
      return [...operator, cardButton(form, item, at)];
    }),
  );
  const count = chosen.length;
  if (tray)
    tray.parentElement.dataset.size = count > CARDS_IN_SIGHT ? text("cards", { count }) : "";
  if (tray && follow && count > 1) tray.scrollLeft = tray.scrollWidth;
  paintSlots(form, follow);
  for (const key of form.querySelectorAll("[data-card]")) {
    key.toggleAttribute(
      "data-chosen",
      chosen.some((item) => item?.card === key.dataset.card),
    );
  }
  form.dispatchEvent(new Event("painted", { bubbles: true }));
}

// Paints only the forms that are new, so that an update from the server keeps focus and scroll.
export function paintNew(scope) {
  for (const form of scope.querySelectorAll("form[data-cards]")) {
    if (!selections.has(form)) paint(form);
  }
}

// A bounce is an accidental double tap on a key that sends at once. The second touch lands on the
// same key, or on whichever key has taken its place. A tap elsewhere counts, however soon it follows.
const BOUNCE_WITHIN = 150; // milliseconds
const BOUNCE_NEAR = 20; // pixels

let sent;

export function noteSent(key, event) {
  sent = { card: key.dataset.card, event };
}

// Compares the events' own times, so the result is the same on a phone that handles them slowly.
export function isBounce(key, event) {
  if (!sent || event.timeStamp - sent.event.timeStamp >= BOUNCE_WITHIN) return false;
  const distance = Math.hypot(event.pageX - sent.event.pageX, event.pageY - sent.event.pageY);
  const isByKeyboard = event.detail === 0;
  return key.dataset.card === sent.card || (!isByKeyboard && distance < BOUNCE_NEAR);
}
