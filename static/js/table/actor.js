// Whose device this is, and which seat it is acting for.

import { text, write } from "../shared/texts.js";

const byId = (id) => document.getElementById(id);
const app = byId("app");

let named; // the seat whose name was tapped, "" for nobody, or undefined if none was
let nameUsed = false; // whether a move has been sent for `named`, which lasts one move
let lastMover; // while moves are waiting to be sent, the seat of the latest

const heldSeats = () => byId("table").dataset.seats.split(" ").filter(Boolean);
const ownSeat = () => byId("table").dataset.own;
const turn = () => byId("board").dataset.turn;
const nameOf = (seat) => byId(`seat-${seat}`).querySelector("b").textContent;
const ownSeatComesFirst = () => ownSeat() !== "" && "ownSeatFirst" in byId("board").dataset;
const firstWanted = () =>
  heldSeats().find((seat) => "wanted" in byId(`seat-${seat}`).dataset) ?? "";

export const holdsSeveralSeats = () => heldSeats().length > 1;
export const isOwnTurn = () => turn() !== "" && turn() === ownSeat();

// The seat to act for when no name was tapped. A player's phone acts for that player, except on the
// turn of someone who shares it. A shared phone acts for whoever's turn it is, or if it is
// nobody's, for the first of its seats that the game is waiting for.
function usualSeat(onTurn) {
  // With no turns to go by, a phone that is passed round can't tell whose move it is.
  if ("noTurns" in byId("board").dataset && holdsSeveralSeats()) return "";
  if (ownSeatComesFirst() && !heldSeats().includes(onTurn)) return ownSeat();
  return onTurn || firstWanted();
}

// Whom to act for once a player has entered everything: the next seat that the game is waiting for.
// On a player's phone that seat has to be named, or the phone would show its owner's secrets again.
export const seatToPassTo = () => (ownSeatComesFirst() ? firstWanted() : undefined);

// The seat that the next tap is for. While a move by `mover` is unsent, the turn on the screen is
// out of date, so assume the player on their left. If that is wrong, the server refuses the tap.
export function seatAfter(mover) {
  if (mover === undefined) return named ?? usualSeat(turn());
  if (named !== undefined && !nameUsed) return named;
  return usualSeat(String((mover + 1) % byId("seats").children.length));
}

export const describe = (seat) => (seat ? text("for", { name: nameOf(seat) }) : "");

export function actFor(seat) {
  named = seat;
  nameUsed = false;
  showActor();
}

export function useName() {
  nameUsed = true;
}

// Goes back to the usual seat, unless a name was tapped while the last move was being sent.
export function forgetName(afterOwnTap) {
  if (nameUsed || !afterOwnTap) named = undefined;
}

export function followWaitingMove(mover) {
  lastMover = mover;
  showActor();
}

function showOwner() {
  const { device } = byId("table").dataset;
  const sign = isOwnTurn() ? "your-turn" : `device-${device}`;
  const name = ownSeat() && nameOf(ownSeat());
  app.classList.toggle("your-turn", isOwnTurn());
  if (byId("owner")) write(byId("owner"), device && text(sign, { name }));
}

export function showActor() {
  const seat = seatAfter(lastMover);
  if (seat) app.dataset.actor = seat;
  else delete app.dataset.actor;
  for (const radio of app.querySelectorAll("[name=actor]")) radio.checked = radio.value === seat;
  for (const label of app.querySelectorAll("[data-for-actor]")) write(label, describe(seat));
  showOwner();
}
