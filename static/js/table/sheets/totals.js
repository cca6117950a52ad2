// The sheet in which a player enters the totals of their own discard. The server checks them. The
// first running total is just the first card's value, so it isn't asked for.
//
// For tapped cards the sheet comes from a <template> in the board, so it works offline. Typed cards
// must be parsed by the server, which then sends the same sheet.

import { printed } from "../../shared/texts.js";
import { app } from "../board.js";
import { fromForm, labelsOf } from "../input/actions.js";
import { chosenName, typedField } from "../input/keypad.js";
import { send } from "../link/taps.js";
import { closeSheet, showSheet } from "./sheets.js";

const LONGEST = 7;
const isFilled = (field) => /\p{Nd}/u.test(field.value);
const isAsked = (field) => field.type !== "hidden";
const withMinus = (number) => String(number).replace("-", "−");
const entered = new Map(); // totals typed for each sum, kept until play moves on

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function picture(card) {
  const made = element("span", { className: `card ${card.at(-1)}` }, printed(card.slice(0, -1)));
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", chosenName(card));
  return made;
}

function row(list, step, terms) {
  const { field: name, label } = list.dataset;
  const field = element("input", { name, inputMode: "none", autocomplete: "off" });
  field.setAttribute("aria-label", label.replace("{step}", step + 1));
  field.toggleAttribute("data-number", true);
  field.toggleAttribute("data-append", name === "totals");
  return element("li", {}, element("span", {}, ...terms), "=", field);
}

const firstTotal = (list, { cards }) => JSON.parse(list.dataset.worth)[cards[0]];
const hasNothingToAsk = (list, { cards }) => list.dataset.field === "totals" && cards.length === 1;

// With running totals, each row begins with the player's own total from the row above.
function writeRows(list, { cards, minus }) {
  const terms = cards.map((card, at) => {
    const operator = minus?.includes(at) ? "−" : "+";
    return at ? [operator, picture(card)] : [picture(card)];
  });
  if (list.dataset.field === "said") return list.append(row(list, 0, terms.flat()));
  list.classList.add("running");
  list.append(...terms.map((term, step) => row(list, step, [element("b"), ...term])));
  const first = withMinus(firstTotal(list, { cards }));
  Object.assign(list.querySelector("input"), { type: "hidden", value: first });
  list.firstElementChild.append(element("span", { className: "given" }, first));
}

function pressed(key, value) {
  if (key === "back") return value.slice(0, -1);
  if (key === "sign") return /^[-−]/.test(value) ? value.slice(1) : `−${value}`;
  return (value + key).slice(0, LONGEST);
}

// The totals to start with in a sheet from the server: those that were right, or the one typed
// after a sum.
function given({ cards, totals, said }) {
  const values = cards.map((_, step) => totals?.[step] ?? "");
  if (Number.isInteger(said)) values[cards.length - 1] = said;
  return values.map(withMinus);
}

function setUp(form, discard, values) {
  const list = form.querySelector(".sums");
  const button = form.querySelector("[data-check]");
  writeRows(list, discard);
  form.dataset.act = JSON.stringify({ ...discard, totals: [], said: null });
  const fields = [...list.querySelectorAll("input")];
  const firstEmpty = () => fields.find((field) => !isFilled(field));
  let current;

  function update() {
    fields.forEach((field, step) => {
      values[step] = field.value;
      field.classList.toggle("current", field === current);
    });
    list.querySelectorAll("b").forEach((soFar, step) => {
      if (step) soFar.textContent = isFilled(fields[step - 1]) ? values[step - 1] : "?";
    });
    const isLast = fields.every((field) => field === current || isFilled(field));
    button.textContent = isLast ? button.dataset.check : button.dataset.next;
  }

  function moveTo(field) {
    current = field;
    field.focus();
    field.scrollIntoView({ block: "nearest" });
    update();
  }

  list.addEventListener("focusin", ({ target }) => moveTo(target));
  list.addEventListener("input", update);
  form.querySelector(".number-keys").addEventListener("click", ({ target }) => {
    if (!target.dataset.key) return;
    current.value = pressed(target.dataset.key, current.value);
    update();
    // After a touch, return the focus to the field so that Enter works. Keyboard users keep theirs.
    if (!target.matches(":focus-visible")) moveTo(current);
  });
  form.addEventListener("submit", (event) => {
    if (!firstEmpty()) return;
    stop(event);
    moveTo(firstEmpty());
  });
  fields.forEach((field, step) => {
    if (isAsked(field)) field.value = values[step] ?? "";
  });
  moveTo(firstEmpty() ?? fields.find(isAsked));
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const sumOf = ({ cards, minus }) => `${cards} ${minus ?? ""}`;

function askFirst(event) {
  const play = event.target;
  const template = play.parentElement.querySelector(":scope > template[data-totals]");
  if (!template || typedField(play).value.trim()) return;
  const discard = fromForm(play);
  if (!discard.cards.length) return;
  stop(event);
  const list = template.content.querySelector(".sums");
  if (hasNothingToAsk(list, discard)) {
    return send({ ...discard, totals: [firstTotal(list, discard)] }, play);
  }
  showSheet(template.innerHTML);
  const form = document.getElementById("need");
  if (!entered.has(sumOf(discard))) entered.set(sumOf(discard), []);
  setUp(form, discard, entered.get(sumOf(discard)));
  form.addEventListener("submit", (submitted) => {
    stop(submitted);
    send(fromForm(form), play, labelsOf(form));
  });
  // The cards leave the tray when they are sent, or when someone else enters the move.
  play.addEventListener("cleared", () => form.isConnected && closeSheet(), { once: true });
}

function setUpServersSheet() {
  const asker = app.querySelector("#sheet form[data-totals]");
  if (!asker?.querySelector(".sums:empty")) return;
  const discard = JSON.parse(asker.dataset.act);
  if (!discard.cards) return; // it is the board's own sheet, which `askFirst` sets up
  const list = asker.querySelector(".sums");
  if (hasNothingToAsk(list, discard)) {
    writeRows(list, discard);
    asker.dataset.act = JSON.stringify({ ...discard, totals: [], said: null });
    return send(fromForm(asker), asker);
  }
  entered.set(sumOf(discard), given(discard));
  setUp(asker, discard, entered.get(sumOf(discard)));
}

app.addEventListener("sheet", setUpServersSheet);
app.addEventListener("submit", askFirst, { capture: true });
app.addEventListener("moved", () => entered.clear());
