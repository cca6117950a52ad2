// A sheet made of several small forms, which one button saves together. Only the edited forms are
// sent. The others are updated as the table changes.
//   data-part   holds one form, whose id changes with its cards so that a morph replaces it
//   data-into   on that form, the name of the action's list that it is added to
//   data-whole  the form with the Save button

import { chosenCards, typedField } from "../input/keypad.js";

function hasOtherCards(form) {
  const tray = form.querySelector("[data-tray]");
  if (!tray) return false;
  return chosenCards(form).cards.join(" ") !== tray.dataset.tray || typedField(form).value !== "";
}

function hasOtherValue(field) {
  if (field.matches("select")) return !field.selectedOptions[0].defaultSelected;
  return field.value !== field.defaultValue;
}

function noteEdit({ target }) {
  const part = target.closest("[data-part]");
  if (!part) return;
  const form = part.querySelector("form");
  const isEdited = hasOtherCards(form) || [...form.querySelectorAll("[name]")].some(hasOtherValue);
  part.toggleAttribute("data-edited", isEdited);
  part.toggleAttribute("hx-morph-skip", isEdited);
}

addEventListener("input", noteEdit);
addEventListener("painted", noteEdit);
