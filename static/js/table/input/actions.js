// Builds the action to send from a tapped button or a submitted form.

import { chosenCards, keyFor, typedField } from "./keypad.js";

function number(text) {
  const plain = text.replace(/[\p{Pd}−]/gu, "-").replaceAll(" ", "");
  return /^[-+]?\d+$/.test(plain) ? Number(plain) : text; // the server says what is wrong with it
}

// With `data-about`, a button also sends its form's cards, in that field. If there are none, it has
// no action.
export function fromButton({ dataset: { act, about }, form }) {
  if (!about) return JSON.parse(act);
  const { cards, minus } = fromForm(form);
  return cards.length ? { ...JSON.parse(act), [about]: cards, minus } : null;
}

function readField({ value, dataset }) {
  if ("json" in dataset) return JSON.parse(value);
  return "number" in dataset ? number(value) : value;
}

// The form to submit. In a sheet of several forms it is the one that saves all: see
// sheets/parts.js.
export function wholeOf(form) {
  return form.closest(".sheet")?.querySelector("[data-whole]") ?? form;
}

export function editedParts(form) {
  if (!("whole" in form.dataset)) return [];
  return [...form.closest(".sheet").querySelectorAll("[data-edited] form")];
}

// Turns a typed letter that a key shows into that key's rank: in French, “D” is a queen, and not
// diamonds. Only games without suits have such keys.
function asKeys(form, typed) {
  const courtOf = (word) => [..."JQK"].find((rank) => keyFor(form, rank)?.textContent === word);
  return typed.replace(/[^\s,]+/g, (word) => courtOf(word.toUpperCase()) ?? word);
}

export function fromForm(form, { withTyped = true } = {}) {
  const action = JSON.parse(form.dataset.act);
  for (const field of form.querySelectorAll("[name], [data-merge]")) {
    if (field.type === "checkbox" && !field.checked) continue;
    if ("merge" in field.dataset) Object.assign(action, JSON.parse(field.value));
    else if ("append" in field.dataset) action[field.name].push(readField(field));
    else action[field.name] = readField(field);
  }
  for (const part of editedParts(form)) {
    const { into } = part.dataset;
    if (into) action[into] = [...(action[into] ?? []), fromForm(part)];
    else Object.assign(action, fromForm(part));
  }
  if (form.dataset.cards) {
    const { cards, minus, next } = chosenCards(form);
    const typed = withTyped && typedField(form)?.value.trim();
    // Typed cards go where a tapped card would. In a one-card form they replace the tapped one.
    if (typed && "single" in form.dataset) cards.length = 0;
    if (typed) cards.splice(next, 0, asKeys(form, typed));
    action[form.dataset.cards] = cards;
    if ("subtract" in form.dataset) action.minus = minus;
  }
  return form.dataset.inside ? { ...JSON.parse(form.dataset.inside), action } : action;
}

// Typing a button's word presses it, in English or as it is shown: “draw”, “draw 9s”, “undo”.
export function fromWord(form) {
  const [word, ...rest] = (typedField(form)?.value ?? "").trim().split(/\s+/);
  const buttons = form.closest("#table")?.querySelectorAll("[data-word]") ?? [];
  const isTyped = (name) => !name.trim().localeCompare(word, "en", { sensitivity: "base" });
  const isMeant = ({ dataset, firstChild }) => [dataset.word, firstChild.textContent].some(isTyped);
  const button = [...buttons].find((each) => isMeant(each) && each.offsetParent);
  if (!button) return null;
  const cards =
    button.dataset.cards && rest.length ? { [button.dataset.cards]: rest.join(" ") } : {};
  return { ...fromButton(button), ...cards };
}

// What to call a tap in a message: “Draw”, “Discard black 9, red 4”.
export function nameOf(source) {
  if (source.dataset.called) return source.dataset.called;
  const isForm = source.matches("form");
  const button = (isForm && source.querySelector("button:not([type])")) || source;
  const words = button.cloneNode(true);
  words.querySelector("[data-for-actor]")?.remove();
  const name = button.getAttribute("aria-label") ?? words.textContent;
  const cards = isForm && source.dataset.cards ? chosenCards(source).cards : [];
  const spoken = cards.map((card) => keyFor(source, card)?.getAttribute("aria-label") ?? card);
  const typed = (isForm && typedField(source)?.value) || "";
  return `${name} ${spoken.join(", ")} ${typed}`.replace(/\s+/g, " ").trim();
}

// What the form calls each of its fields, for the server to use in a message.
export function labelsOf(source) {
  const labelOf = (field) =>
    field.getAttribute("aria-label") ?? field.labels?.[0]?.firstElementChild.textContent;
  // Fields that share a name fill a list, and their labels are listed in the same order.
  const labels = {};
  for (const form of [source, ...editedParts(source)]) {
    for (const field of form.querySelectorAll("[name]")) {
      const { name } = field;
      labels[name] = name in labels ? [labels[name], labelOf(field)].flat() : labelOf(field);
    }
  }
  return labels;
}
