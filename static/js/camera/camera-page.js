// The page on which to try a deck: /camera.

import { text, write } from "../shared/texts.js";
import { Scanner } from "./live/scanner.js";
import { colour, face, notation, spoken } from "./names.js";
import { Picture } from "./picture.js";
import { chooseSavedPicture, fetchVision, read, scanProblem } from "./reading.js";
import { supported } from "./vision/supported.js";

const byId = (id) => document.getElementById(id);
const input = byId("photo");
const scanButton = document.querySelector(".scan");
const result = byId("result");
const reading = document.querySelector(".reading");
const picture = new Picture(document.querySelector(".picture"));
let latest; // the file being read; the reading of an earlier one is dropped
let scanner; // while the camera is on
let scanned = []; // its cards so far

function cardElement(card, className) {
  const element = Object.assign(document.createElement("span"), { className });
  const name = spoken(card);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", card.doubtful ? text("photo-unsure", { card: name }) : name);
  element.classList.toggle("red", colour(card) === "r");
  element.classList.toggle("doubtful", card.doubtful);
  element.append(Object.assign(document.createElement("b"), { textContent: face(card) }));
  return element;
}

function labelOf(card) {
  const label = cardElement(card, "mark");
  label.setAttribute("aria-hidden", "true"); // the list names the cards
  return label;
}

function labelsOf(inView) {
  return inView
    .map(({ id }) => scanned.find((card) => card.id === id))
    .map((card) => card && labelOf(card));
}

function clear() {
  stopScan();
  latest = null;
  scanned = [];
  picture.forget();
  delete result.dataset.read;
  delete result.dataset.doubtful;
  result.hidden = true;
  reading.hidden = true;
  showProblem(null);
}

function showProblem(problem) {
  byId("problem").textContent = problem ?? "";
  byId("problem").hidden = !problem;
}

function list(cards) {
  const doubtful = cards.filter((card) => card.doubtful);
  byId("found").textContent = text("photo-found", { count: cards.length });
  byId("cards").replaceChildren(...cards.map((card) => cardElement(card, "card")));
  byId("doubts").hidden = !doubtful.length;
  result.dataset.read = cards.map(notation).join(" ");
  result.dataset.doubtful = doubtful.map(notation).join(" ");
  result.hidden = false;
}

async function readChosenFile() {
  const [file] = input.files;
  input.value = ""; // so that the same file can be chosen again
  if (!file) return;
  clear();
  latest = file;
  reading.hidden = false;
  const { picture: photo, cards, problem } = await read(file, reading.querySelector("progress"));
  if (file !== latest) return;
  reading.hidden = true;
  showProblem(problem);
  if (!photo) return;
  picture.show(photo, cards, cards.map(labelOf), { closeUp: false });
  list(cards);
}

function showFrame({ cards, isNews, inView, advice }) {
  scanned = cards;
  if (isNews) list(cards);
  write(byId("advice"), advice && !cards.length ? text(`scan-${advice}`) : "");
  picture.markVideo(inView, labelsOf(inView));
}

async function scan() {
  clear();
  const started = new Scanner(picture.video);
  scanner = started;
  scanButton.setAttribute("aria-pressed", true);
  picture.showVideo();
  const problem = await started.run(showFrame).catch(scanProblem);
  if (started !== scanner) return;
  showProblem(problem);
  stopScan();
}

function stopScan() {
  if (!scanner) return;
  const best = scanner.stop();
  scanner = null;
  scanButton.setAttribute("aria-pressed", false);
  write(byId("advice"), "");
  picture.forget();
  if (best) picture.show(best.photo, best.inView, labelsOf(best.inView), { closeUp: false });
}

byId("unsupported").hidden = supported;
byId("ways").hidden = !supported;
byId("insecure").hidden = isSecureContext;
scanButton.addEventListener("click", () => (scanner ? stopScan() : scan()));
byId("saved").addEventListener("click", () => {
  stopScan();
  chooseSavedPicture(input);
});
input.addEventListener("click", fetchVision);
input.addEventListener("change", readChosenFile);
readChosenFile(); // one may have been chosen before this script arrived
