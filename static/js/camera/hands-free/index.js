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
let oldPile = []; // the values that were last seen on top of the pile

export function start(parts) {
  panel ??= new Panel(document.adoptNode(parts.querySelector(".watching")), stop);
  isOn = true;
  if (table() && !round) watchRound();
}

function stop() {
  isOn = false;
  endRound();
}

function endRound() {
  round?.viewfinder.close();
  round?.clerk.close();
  round = null;
  panel.close();
}

async function watchRound({ isNewDeal } = {}) {
  const { top, afterARound } = table();
  const waitsForOldPile = !top && (isNewDeal || afterARound !== undefined);
  const tracker = new Tracker({ expected: top, oldPile: waitsForOldPile ? oldPile : null });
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
      panel.warn(sight.trouble === "no-pile" && !table().top ? "no-card" : sight.trouble);
      clerk.hear(sight, tracker.top);
      oldPile = [table().top, tracker.top?.value];
    }
  } catch (error) {
    if (round !== own) return;
    stop();
    if (!error.code) throw error;
    notifyPlainly(text(error.code === "unavailable" ? "needs-connection" : `camera-${error.code}`));
  }
}

app.addEventListener("changed", ({ detail }) => {
  if (!isOn) return;
  const roundOf = ({ phase }) => phase.replace(/\w+$/, "");
  const { before, now } = detail;
  const isUndo = now.kind === "undo";
  const isDealtAgain = before.phase.endsWith("play") && now.phase.endsWith("deal") && !isUndo;
  const isNewDeal = isDealtAgain || roundOf(now) !== roundOf(before);
  if (round && (!table() || isNewDeal)) endRound();
  if (!table()) return;
  if (!round) watchRound({ isNewDeal });
  // Undo has taken Sums only back, and the camera can't tell whose turn it is.
  else if ("countsCards" in table() && isUndo) stop();
  else {
    round.tracker.expect(table().top);
    round.clerk.tableChanged(detail);
  }
});
