// Shows snapshots, which are the server's HTML for the table. Each may send these events from
// `app`:
//   changed  the table has a new version
//   moved    play has moved on, so hints and refusals are out of date

import { keepForOffline } from "../offline/offline.js";
import { keep, recall } from "../shared/storage.js";
import { text, write } from "../shared/texts.js";
import { isOwnTurn, showActor } from "./actor.js";
import * as motion from "./effects/motion.js";
import { announce, buzz, sound } from "./effects/senses.js";
import { paintNew } from "./input/keypad.js";

const ONCE_PAINTED = 100;

export const app = document.getElementById("app");
const byId = (id) => document.getElementById(id);
export const version = () => Number(byId("table").dataset.version);
// The latest log entry on the screen. After a backup is restored, another entry can have the same
// version, so the fingerprint tells them apart.
export const shownEntry = () => ({
  version: version(),
  fingerprint: Number(byId("table").dataset.fingerprint),
});
export const versionOf = (snapshot) => Number(snapshot.match(/data-version="(\d+)"/)?.[1]);
export const newestVersion = () => newest;

let newest = version();
let connected = [];
let clockError = 0;
let keyboardUsed = false;
let swapping = Promise.resolve();

export function goBackTo(snapshot) {
  newest = 0;
  return show(snapshot);
}

export function show(snapshot) {
  const incoming = versionOf(snapshot);
  if (incoming >= newest) {
    newest = incoming;
    swapping = swapping.then(() => swapIn(snapshot)).catch(reportError);
  }
  return swapping;
}

// What the board's attributes say (see templates/table/board.html), and whom this device acts for.
function moment() {
  const { actor } = app.dataset;
  const isEntering = Boolean(app.querySelector(`#controls [data-for="${actor}"] form`));
  const { dataset } = byId("board");
  const inSequence = dataset.turn !== "" || "noTurns" in dataset;
  return { ...dataset, inSequence, version: version(), actor, isEntering };
}

async function swapIn(snapshot) {
  const before = moment();
  const oldControls = keyboardUsed && visibleForm(); // only if needed: it forces a layout
  const target = byId("table");
  await htmx.swap({ text: snapshot, target, sourceElement: target, swap: "outerMorph" });
  paintNew(target);
  const now = moment();
  const turned = now.phase !== before.phase || now.turn !== before.turn;
  // When everyone plays at once, as in a draft, one player's move outdates nothing for the others.
  const moved = turned || (now.inSequence && now.move !== before.move);
  const tell = (name) => app.dispatchEvent(new CustomEvent(name, { detail: { before, now } }));
  if (moved) tell("moved");
  decorate();
  if (now.entry !== before.entry) announce(byId("said"), { turned, missed: now.kind === "miss" });
  if (turned && isOwnTurn()) buzz();
  if (now.move !== before.move || (now.kind === "miss" && now.entry !== before.entry))
    adorn(before, now);
  if (keyboardUsed) {
    const newControls = visibleForm() !== oldControls || app.dataset.actor !== before.actor;
    if (newControls || document.activeElement === document.body) focusControls();
  }
  if (now.version !== before.version) tell("changed");
  lookBack();
  setTimeout(keepForOffline, ONCE_PAINTED, snapshot);
}

function lookBack() {
  const source = byId("after-round");
  if (source) htmx.ajax("GET", `${app.dataset.base}/after-round`, { source, swap: "innerMorph" });
}

function withMotion(change) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  requestAnimationFrame(() => motion.show(change));
}

function adorn(before, now) {
  const ends = ![now.ended, "match"].includes(before.ended) && now.kind !== "undo" && now.ended;
  sound(ends || (now.kind === "miss" ? "miss" : "move"));
  withMotion({ before, now, ends });
}

// A tip shows until this device has once made that kind of move.
const learnt = new Set(recall("learnt", []));

export function learn(move) {
  if (learnt.has(move)) return;
  keep("learnt", [...learnt.add(move)]);
  decorate();
}

export function visibleForm() {
  return [...byId("controls").querySelectorAll("form")].find((form) => form.offsetParent);
}

export function focusControls() {
  if (document.activeElement !== document.body && document.activeElement.offsetParent) return;
  if (document.querySelector("dialog[open]")) return;
  const candidates = byId("controls").querySelectorAll("[data-typed], [data-first]");
  [...candidates].find((control) => control.offsetParent)?.focus();
}

export function heard(news) {
  connected = news.connected;
  if (news.now) clockError = Date.now() / 1000 - news.now;
  decorate();
}

function decorate() {
  showActor();
  [...byId("seats").children].forEach((chip, number) => {
    const here = connected.includes(number);
    chip.toggleAttribute("data-here", here);
    write(chip.querySelector(".unseen"), here ? text("connected") : "");
  });
  for (const tip of app.querySelectorAll("[data-tip]")) {
    tip.toggleAttribute("data-new", !learnt.has(tip.dataset.tip));
  }
  app.dataset.mode = app.querySelector("[name=mode]:checked")?.value ?? 0;
  tick();
}

function tick() {
  const clocks = document.querySelectorAll("[data-until]"); // the big screen has one for each side
  const [clock] = clocks;
  const left = clock ? Math.ceil(clock.dataset.until - Date.now() / 1000 + clockError) : Infinity;
  const isUp = left <= 0;
  if (isUp && !app.classList.contains("time-up")) byId("announcer").textContent = text("time-up");
  app.classList.toggle("time-up", isUp);
  const seconds = Math.max(left, 0);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  for (const each of clocks) each.textContent = time;
}

app.addEventListener("change", ({ target }) => target.name === "mode" && decorate());
app.addEventListener(
  "toggle",
  ({ target }) =>
    target.matches("#worth-a-look[open]") && target.scrollIntoView({ block: "nearest" }),
  { capture: true },
);
addEventListener("keydown", () => (keyboardUsed = matchMedia("(pointer: fine)").matches));
addEventListener("pointerdown", () => (keyboardUsed = false));
setInterval(tick, 500);
paintNew(app);
decorate();
lookBack();
if (app.querySelector("[data-pile] > .card")) withMotion(); // to note where the cards lie
