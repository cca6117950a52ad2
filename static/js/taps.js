// A tap's journey: from a control into the outbox, and from its answer back to the screen.

import { labelsOf, nameOf } from "./actions.js";
import { describe, forgetName, seatForTap, setBehind, useName } from "./actor.js";
import { app, learn, show, version, visibleForm } from "./board.js";
import { clear } from "./keypad.js";
import * as notices from "./notices.js";
import { createOutbox } from "./outbox.js";
import * as sheets from "./sheets.js";

const BOUNCE = 400;
const STALE = 409;
const { base, query = "" } = app.dataset;
const guards = {};
const putBack = new Map(); // by action id: restores the cards of a tap that gets refused
const sentFromSheet = new Set();
let holdsRefusedCards = false;

export const isSettling = () => app.classList.contains("settling");

// The big screen has nowhere to show an answer, so it leaves this browser's waiting taps alone.
export const outbox = createOutbox(`${base}/actions${query}`, {
  answer: answered,
  waiting(waiting, failing) {
    showWhetherBehind();
    app.dispatchEvent(new CustomEvent("waiting", { detail: { waiting, failing } }));
  },
});

function showWhetherBehind() {
  setBehind(outbox.isBusy() && !isSettling());
}

// While a guard's class is on, the style sheet keeps taps off the controls that it covers.
function guard(name) {
  app.classList.add(name);
  clearTimeout(guards[name]);
  guards[name] = setTimeout(() => {
    app.classList.remove(name);
    showWhetherBehind();
  }, BOUNCE);
}

// `source` is the button that was tapped, or the form that was sent.
export function send(action, source, labels = labelsOf(source)) {
  const name = [nameOf(source)];
  if (action.seat === "actor") {
    // Only a control that says whom it is for can say "for next player".
    const seat = seatForTap(outbox.isBusy() && Boolean(source.querySelector("[data-for-actor]")));
    action.seat = seat === "turn" ? seat : Number(seat);
    name.push(describe(seat));
  }
  action.seen ??= Number(source.closest("[data-seen]")?.dataset.seen ?? version());
  const form = source.closest("#table form");
  guard(form?.matches("[data-repeats]") ? "picking" : "settling");
  const id = outbox.send(action, { name: name.join(" "), labels });
  useName();
  if (source.closest("#sheet")) sentFromSheet.add(id);

  const emptied = source.closest("#notice, #need, #last") ? visibleForm() : form;
  if (emptied && !source.matches("[data-keeps-cards]")) putBack.set(id, empty(emptied));
  if (source.matches("#sheet [data-send-at]")) clear(source);
  notices.dismiss();
}

function empty(form) {
  holdsRefusedCards = false;
  return clear(form);
}

async function answered(action, { ok, status, where, html, wasDelayed, isLast }) {
  // Once the table has moved on, or will with the next tap, the cards would only be in the way.
  const canTryAgain = !ok && isLast && status !== STALE;
  if (canTryAgain && putBack.has(action.id)) {
    putBack.get(action.id)();
    holdsRefusedCards = true;
  }
  putBack.delete(action.id);
  const fromSheet = sentFromSheet.delete(action.id);

  if (where === "table") {
    if (fromSheet) sheets.closeSheet();
    learn(action.type);
    await show(html);
  } else if (where === "sheet" && (ok || isLast)) {
    sheets.showSheet(html);
  } else {
    const isOutOfSight = wasDelayed || (status === STALE && !fromSheet);
    if (!ok && isOutOfSight && action.tap) notices.noteDropped(action.tap.name);
    if (document.querySelector("#sheet #need")) sheets.closeSheet();
    if (where === "notice") notices.notify(html);
    else notices.notifyPlainly(where === "sheet" ? "" : html);
    if (status === STALE && fromSheet) sheets.catchUp();
  }
}

// Cards chosen ahead of one's turn stay. Those whose move has now been made are spent.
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
  if (wasTakenBack && holdsRefusedCards && now.turn) {
    emptyTheTable();
    notices.expire(version());
  }
  // Undo has just come to mean something else, perhaps under a falling thumb.
  if (wasTakenBack || (now.turn && now.move !== before.move)) guard("undoing");
  sheets.refreshSheet();
});
