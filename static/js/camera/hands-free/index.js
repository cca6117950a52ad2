// Hands-free Zero Out: the camera follows the discard pile, and enters the deal and each discard.
// load.js imports this when the button is first tapped. See docs/camera.md.

import { text } from "../../shared/texts.js";
import { app } from "../../table/board.js";
import { notifyPlainly } from "../../table/notices.js";
import { Viewfinder } from "../live/viewfinder.js";
import { Clerk, table } from "./clerk.js";
import { Lookout } from "./lookout.js";
import { Panel } from "./panel.js";
import { Tracker } from "./tracker.js";

const FRAMES_A_SECOND = 10;

let panel;
let isOn = false; // it stays on between rounds, while the camera is off
let round = null; // `{viewfinder, clerk, tracker}`, while the camera is on
let oldPile = null; // the values that were last on top of a pile, once it has seen one

export function start(parts) {
  panel ??= new Panel(document.adoptNode(parts.querySelector(".watching")), stop);
  isOn = true;
  resume();
}

function resume() {
  if (isOn && table() && !round && !document.hidden) watchRound();
}

function stop() {
  isOn = false;
  endRound();
}

function endRound() {
  if (!round) return;
  round.viewfinder.close();
  round.clerk.close();
  round = null;
  panel.close();
}

function troubleOf({ trouble }) {
  if (document.getElementById("link").dataset.state === "cut") return "offline";
  return trouble === "no-pile" && !table().top ? "no-card" : trouble;
}

async function watchRound() {
  const { top } = table();
  if ("afterARound" in table()) oldPile ??= [];
  const tracker = new Tracker({ expected: top, oldPile: top ? null : oldPile });
  const viewfinder = new Viewfinder(panel.video, { frameRate: FRAMES_A_SECOND });
  const clerk = new Clerk(panel);
  const own = { viewfinder, clerk, tracker };
  round = own;
  panel.open();
  let hasSeen = false;
  try {
    for await (const sight of new Lookout(viewfinder, tracker).watch()) {
      if (round !== own) return;
      if (!hasSeen) clerk.begin();
      hasSeen = true;
      panel.warn(troubleOf(sight));
      clerk.hear(sight, tracker.top);
      if (tracker.top) oldPile = [table().top, tracker.top.value];
    }
  } catch (error) {
    if (round !== own) return;
    stop();
    if (!error.code) throw error;
    notifyPlainly(text(error.code === "unavailable" ? "needs-connection" : `camera-${error.code}`));
  }
}

// Play goes on while the page is hidden, so what was seen before can't be trusted afterwards.
document.addEventListener("visibilitychange", () => (document.hidden ? endRound() : resume()));

app.addEventListener("changed", ({ detail }) => {
  if (!isOn) return;
  const roundOf = ({ phase }) => phase.replace(/\w+$/, "");
  const { before, now } = detail;
  const isUndo = now.kind === "undo";
  const isDealtAgain = before.phase.endsWith("play") && now.phase.endsWith("deal") && !isUndo;
  const isNewDeal = isDealtAgain || roundOf(now) !== roundOf(before);
  if (!table() || isNewDeal) endRound();
  if (!round) resume();
  // Undo has taken Sums only back, and the camera can't tell whose turn it is.
  else if ("countsCards" in table() && isUndo) stop();
  else {
    round.tracker.expect(table().top);
    round.clerk.tableChanged(detail);
  }
});
