// Puts each tap into the outbox, and shows the server's answer to it.

import { actFor, describe, followWaitingMove, forgetName, seatAfter, useName } from "../actor.js";
import { app, learn, show, shownEntry, version, visibleForm } from "../board.js";
import { labelsOf, nameOf } from "../input/actions.js";
import { clear } from "../input/keypad.js";
import * as notices from "../notices.js";
import * as sheets from "../sheets/sheets.js";
import { createOutbox } from "./outbox.js";

const BOUNCE = 400;
const STALE = 409;
const { base, query = "" } = app.dataset;
const guards = {};
const putBack = new Map(); // by action id: restores the cards of a tap that gets refused
const sentFromSheet = new Set();
let holdsRefusedCards = false;
let refused; // the latest tap that was refused, or that a question was asked about

export const isSettling = () => app.classList.contains("settling");

// The big screen has nowhere to show an answer, so it leaves this browser's waiting taps alone.
export const outbox = createOutbox(`${base}/actions${query}`, {
  answer: answered,
  changed({ waiting, failing, held }) {
    showWhoIsNext();
    notices.showHeld(held.map((action) => action.tap.name));
    app.dispatchEvent(new CustomEvent("waiting", { detail: { waiting, failing } }));
  },
});

const lastWaitingMover = () =>
  outbox
    .waiting()
    .filter((action) => action.tap.passes)
    .pop()?.seat;

// The waiting tap that ends a seat's picks, if there is one. The screen can't show that yet.
export function finishingTap(seat) {
  const taps = outbox.waiting().filter((action) => String(action.seat) === seat);
  const cards = taps.flatMap((action) => action.cards ?? []).join(" ");
  const count = cards.match(/[^\s,]+/g)?.length ?? 0;
  const left = taps.find((action) => action.tap.left)?.tap.left ?? Infinity;
  const last = taps.pop();
  return last?.type === "done" || (last?.cards && count >= left) ? last : undefined;
}

// Labels the buttons for the next player while a move is unanswered. Most answers come during the
// short pause after a tap, so the labels aren't changed until that is over.
function showWhoIsNext() {
  followWaitingMove(isSettling() && !outbox.waiting()[1] ? undefined : lastWaitingMover());
}

// Ignores taps for a moment, against double taps. table.css says which controls each `name` blocks.
function guard(name) {
  app.classList.add(name);
  clearTimeout(guards[name]);
  guards[name] = setTimeout(() => {
    app.classList.remove(name);
    showWhoIsNext();
  }, BOUNCE);
}

// `source` is the button that was tapped, or the form that was sent.
export function send(action, source, labels = labelsOf(source)) {
  const form = source.closest("#table form");
  const keepsCards = source.matches("[data-keeps-cards]");
  const tap = { name: nameOf(source), labels, shown: shownEntry() };
  if (action.seat === "actor") {
    const seat = seatAfter(lastWaitingMover());
    action.seat = seat === "" ? undefined : Number(seat);
    tap.name += ` ${describe(seat)}`;
    tap.passes = form?.matches("[data-passes-left]") && !keepsCards;
  }
  tap.left = Number(form?.dataset.left);
  tap.secret = form?.matches("[data-called]");
  // Overrule, or an answer to a question, sends the refused tap again and keeps that tap's name.
  const isSameMove = action.type === refused?.type && action.seat === refused?.seat;
  const resumes = isSameMove && source.closest("#notice, #need, #last") ? refused : undefined;
  if (resumes) Object.assign(tap, resumes.tap, { labels, shown: tap.shown });
  action.seen ??= Number(source.closest("[data-seen]")?.dataset.seen ?? version());
  const repeats = form?.matches("[data-repeats]");
  if (repeats) actFor(String(action.seat)); // a shared phone stays with this player for the next pick
  guard(repeats ? "picking" : "settling");
  const id = outbox.send(action, tap, { resumes });
  useName();
  if (source.closest("#sheet")) sentFromSheet.add(id);

  const emptied = source.closest("#notice, #need, #last") ? visibleForm() : form;
  if (emptied && !keepsCards) putBack.set(id, empty(emptied));
  if (source.matches("#sheet [data-send-at]")) clear(source);
  notices.dismiss();
}

function empty(form) {
  holdsRefusedCards = false;
  return clear(form);
}

async function answered(action, { ok, status, where, html, wasDelayed }) {
  const fromSheet = sentFromSheet.delete(action.id);
  if (!ok) stopAt(action, { wasDelayed });
  // Put a refused tap's cards back in the tray, unless the tap was out of date or is being held.
  const canTryAgain = !ok && status !== STALE && !(wasDelayed && where === "sheet");
  if (canTryAgain && putBack.has(action.id)) {
    putBack.get(action.id)();
    holdsRefusedCards = true;
  }
  putBack.delete(action.id);
  if (status === STALE && action.tap.givesWay) return; // nobody tapped it, so nobody need try again

  if (where === "table") {
    if (fromSheet) sheets.closeSheet();
    learn(action.type);
    await show(html);
  } else if (where === "sheet") {
    sheets.showSheet(html);
  } else {
    // Help shows at the table, where the cards are chosen.
    if ((ok && fromSheet) || document.querySelector("#sheet #need")) sheets.closeSheet();
    const notice = where === "notice" ? html : notices.plain(html);
    const isOutOfSight = !ok && (wasDelayed || (status === STALE && !fromSheet));
    const isAnothersSecret = action.tap.secret && String(action.seat) !== app.dataset.actor;
    if (!isOutOfSight) notices.notify(notice);
    else notices.notifyDropped(action.tap.name, notice, { fromSheet, folded: isAnothersSecret });
    if (status === STALE && fromSheet) sheets.refreshSheet({ afterStaleTap: true });
  }
}

function stopAt(action, { wasDelayed }) {
  refused = action;
  if (!(wasDelayed && action.tap.passes)) return;
  // The buttons now switch back to the real turn, so ignore a tap that was meant for the old ones.
  forgetName(true);
  guard("settling");
}

// Whether to empty the tray after a move. Cards chosen ahead of one's turn stay. Cards for a move
// that has now been made, perhaps on another phone, go.
function areCardsSpent({ before, now }) {
  if (now.phase !== before.phase) return true;
  if (outbox.isBusy()) return false; // this device made the move, and the cards are for the next
  const movedForThisSeat = now.mover === before.actor;
  const turnHasPassed = before.turn === before.actor && now.turn !== before.turn;
  const isOwnSeat = before.actor === document.getElementById("table").dataset.own;
  if (now.kind === "undo") return turnHasPassed && !isOwnSeat;
  return movedForThisSeat || turnHasPassed;
}

function emptyTheTable() {
  for (const form of app.querySelectorAll("#controls form")) empty(form);
}

app.addEventListener("moved", ({ detail }) => {
  if (areCardsSpent(detail)) emptyTheTable();
  forgetName(outbox.isBusy());
  notices.expire(version());
  sheets.putSecretsAway();
});

app.addEventListener("changed", ({ detail: { before, now } }) => {
  const wasTakenBack = ["undo", "strike"].includes(now.kind);
  if (wasTakenBack && holdsRefusedCards && now.inSequence) {
    emptyTheTable();
    notices.expire(version());
  }
  // Undo now takes back a different move, so ignore a tap that was already on its way.
  if (wasTakenBack || (now.inSequence && now.move !== before.move)) guard("undoing");
  sheets.refreshSheet();
});
