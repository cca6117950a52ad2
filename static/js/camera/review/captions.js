// The messages and card labels shown with a photo. `state` is described in review.js.

import { text } from "../../shared/texts.js";
import { colour, face, listed, spoken } from "../names.js";

const REASONS_TO_LEAVE_OUT = ["lacking", "twice", "entered", "no-room"];

export function heading(progress) {
  if (progress.name) return text("photo-found-for", progress);
  return text(progress.wanted ? "photo-found-of" : "photo-found", progress);
}

// What became of the cards that didn't simply go into the tray.
export function notes(composer, { found, spareLeftOut }, { count, wanted }) {
  const said = [];
  for (const reason of REASONS_TO_LEAVE_OUT) {
    const isOut = ({ item, fate }) => fate === reason && !composer.tray.includes(item);
    const cards = found.filter(isOut).map((sighting) => sighting.read);
    if (cards.length) said.push(text(`photo-${reason}`, { cards: listed(cards) }));
  }
  const again = found.filter(({ fate }) => fate === "again").length;
  if (again) said.push(text("photo-again", { count: again }));
  if (spareLeftOut && count <= wanted) {
    said.push(text("photo-spare", { card: composer.key(composer.wants.spare).textContent }));
  }
  if (composer.isInOrder) said.push(text("photo-in-order"));
  return said;
}

// The one thing that the player should do before sending the cards, if there is one.
export function prompt(composer, { changing, asksForTop }, { count, wanted }) {
  if (changing) {
    const card = composer.key(changing.card).getAttribute("aria-label");
    return text(changing.doubtful ? "photo-check" : "photo-changing", { card });
  }
  if (asksForTop) return text("photo-top");
  if (wanted && count > wanted) return text("photo-too-many");
  if (count < wanted) return text("photo-too-few");
  if (composer.items.some((item) => item.doubtful)) return text("photo-doubts");
  return composer.nextRow && text("photo-next", { name: composer.nextRow });
}

function nameAndDoubt(element, name, isDoubtful) {
  element.classList.toggle("doubtful", isDoubtful);
  element.setAttribute("aria-label", isDoubtful ? text("photo-unsure", { card: name }) : name);
}

export function showLabel(composer, { changing }, { read, item, label }) {
  const isIn = composer.tray.includes(item);
  const key = item.changed && composer.key(item.card);
  const card = key ? key.getAttribute("aria-label") : spoken(read);
  const name = text(isIn ? "photo-mark" : "photo-mark-out", { card });
  nameAndDoubt(label, name, isIn && Boolean(item.doubtful));
  label.firstElementChild.textContent = key ? key.textContent : face(read);
  label.classList.toggle("red", key ? key.matches(".r") : colour(read) === "r");
  label.classList.toggle("left-out", !isIn);
  label.classList.toggle("topmost", composer.hasTopCard && item === composer.tray.at(-1));
  label.setAttribute("aria-pressed", item === changing);
}

export function showDoubtsInTray(composer) {
  const { items, cardButtons } = composer;
  cardButtons.forEach((button, at) => {
    nameAndDoubt(button, button.getAttribute("aria-label"), Boolean(items[at].doubtful));
  });
}
