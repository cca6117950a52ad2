// The messages and card labels shown with a photo. `state` is described in review.js.

import { text } from "../../shared/texts.js";
import { colour, face, listed, spoken } from "../names.js";
import { hasCamera } from "../reading.js";

const REASONS_TO_LEAVE_OUT = ["lacking", "twice", "entered", "no-room"];

export function heading(progress) {
  if (progress.name) return text("photo-found-for", progress);
  return text(progress.wanted ? "photo-found-of" : "photo-found", progress);
}

// What became of the cards that didn't simply go into the tray.
function notes(composer, { found, spareLeftOut }, { count, wanted }) {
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
function prompt(composer, { changing, asksForTop, isScanning }, { count, wanted }) {
  if (changing) {
    const card = composer.key(changing.card).getAttribute("aria-label");
    if (!changing.doubtful) return text("photo-changing", { card });
    return text(changing.mayBeSpare ? "photo-check-spare" : "photo-check", { card });
  }
  if (asksForTop) return text("photo-top");
  if (wanted && count > wanted) return text("photo-too-many");
  if (count < wanted && composer.wants.spare) return text("photo-too-few-picks");
  const way = hasCamera() ? "scan" : "photo";
  if (count < wanted) return text(isScanning ? "scan-on" : `${way}-too-few`);
  if (composer.items.some((item) => item.doubtful)) return text("photo-doubts");
  return composer.nextRow && text(`${way}-next`, { name: composer.nextRow });
}

function paragraph(textContent, className = "") {
  return Object.assign(document.createElement("p"), { textContent, className });
}

function lines(composer, state, progress) {
  if (!state.found.length) {
    return state.isScanning ? [paragraph(text(`scan-${state.advice ?? "start"}`), "prompt")] : [];
  }
  const next = prompt(composer, state, progress);
  return [
    ...notes(composer, state, progress).map((note) => paragraph(note)),
    next ? paragraph(next, "prompt") : paragraph(text("photo-mend"), "quiet"),
  ];
}

// Only if they differ, since a screen reader says them again whenever they are written.
export function showNotes(element, composer, state, progress) {
  const said = lines(composer, state, progress);
  const words = said.map((line) => line.textContent).join("");
  if (element.textContent !== words) element.replaceChildren(...said);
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
