// The table's page: taps go to the outbox, and snapshots come from the socket.

import { load, prepareForPhoto, readPhotoIn, scan } from "../camera/load.js";
import { keep, recall } from "../shared/storage.js";
import { text, write } from "../shared/texts.js";
import { actFor, holdsSeveralSeats, seatToPassTo } from "./actor.js";
import { app, goBackTo, heard, newestVersion, show, versionOf } from "./board.js";
import { save as savePicture } from "./effects/podium-picture.js";
import { say, stayAwake, wireSwitches } from "./effects/senses.js";
import { editedParts, fromButton, fromForm, fromWord, wholeOf } from "./input/actions.js";
import { choose, clear, isBounce, noteSent } from "./input/keypad.js";
import { connect } from "./link/connection.js";
import { finishingTap, isSettling, outbox, send } from "./link/taps.js";
import * as notices from "./notices.js";
import * as sheets from "./sheets/sheets.js";
import "./sheets/parts.js";
import "./sheets/totals.js";

const { base, query = "" } = app.dataset;
const indicator = document.getElementById("link");
const link = { state: indicator.dataset.state, waiting: 0, failing: false };
let leaving = false;

function indicate(change) {
  const { state, waiting, failing } = Object.assign(link, change);
  const cut = state === "cut" || failing;
  const trouble = waiting ? text("waiting", { count: waiting }) : text("offline");
  const words = cut ? trouble : text(state);
  indicator.dataset.state = cut ? "cut" : state;
  write(indicator, words);
}

// Switches a shared phone to another seat, and hides the last player's hints and secret cards.
function passTo(seat) {
  notices.dismiss();
  sheets.putSecretsAway();
  const hand = app.querySelector("#controls [data-held]");
  if (hand) clear(hand.form);
  actFor(seat);
}

const TAPS = {
  "[data-card]": (key, event) => {
    if (isBounce(key, event)) return;
    if (!key.closest("#sheet")) notices.dismissRefusal();
    const single = key.form.dataset.sendAt === "1";
    if (single && !key.form.reportValidity()) return;
    if (!choose(key.form, key)) return;
    noteSent(key, event);
    send(fromForm(key.form, { withTyped: !single }), key.form);
  },
  "button[data-act]": (button) => {
    const action = fromButton(button);
    if (!action) sheets.openPanel(button.dataset.orPanel);
    else if (!isSettling()) send(action, button);
  },
  "[data-panel]": (button) => sheets.openPanel(button.dataset.panel),
  "[data-open]": (button) => document.getElementById(button.dataset.open).showModal(),
  "[data-close]": (button) => button.closest("dialog").close(),
  ".photo input": prepareForPhoto,
  ".scan": scan,
  "#hands-free": async () => {
    say(""); // an iPhone speaks later only if it began during a tap
    const loaded = await load("hands-free/index.js");
    loaded?.module.start(loaded.parts);
  },
  "[data-picture]": savePicture,
  "[data-held-taps=send]": () => {
    notices.dismiss();
    outbox.sendHeld();
  },
  "[data-held-taps=drop]": outbox.dropHeld,
  "[data-dismiss]": notices.dismiss,
  "[data-put-away]": (button) => (button.closest(".ask").hidden = true),
  "[data-hide]": () => passTo(""),
  "[name=actor]": (radio) => passTo(radio.value),
};

app.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("dialog")) target.close(); // the backdrop
  for (const [selector, tap] of Object.entries(TAPS)) {
    const control = target.closest(selector);
    if (control) tap(control, event);
  }
});

// Marks a button as pressed at once. Phones delay `:active`, in case the touch becomes a scroll.
app.addEventListener("pointerdown", ({ target }) => {
  target.closest("button:enabled")?.toggleAttribute("data-pressed", true);
});
function release() {
  for (const key of app.querySelectorAll("[data-pressed]")) delete key.dataset.pressed;
}
// Wait a little, since repainting the released key would delay its click event.
addEventListener("pointerup", () => setTimeout(release, 50));
addEventListener("pointercancel", release);

app.addEventListener("change", ({ target }) => {
  if (target.matches(".photo input")) readPhotoIn(target);
});

app.addEventListener("submit", (event) => {
  leaving = !event.target.dataset.act;
  if (leaving) return;
  event.preventDefault();
  const form = wholeOf(event.target);
  if (!editedParts(form).every((part) => part.reportValidity())) return;
  const typing = event.target.contains(document.activeElement.closest("input"));
  if (typing || !isSettling()) send(fromWord(form) ?? fromForm(form), form);
});

// A player who has nothing more to enter is about to pass a shared phone on.
app.addEventListener("changed", ({ detail: { before, now } }) => {
  const hasFinished = before.isEntering && !now.isEntering && now.phase === before.phase;
  if (hasFinished && holdsSeveralSeats()) passTo(seatToPassTo());
});
// Offline, no answer says that they have finished. Their cards are hidden all the same, once.
let hiddenAfter;
app.addEventListener("waiting", ({ detail }) => {
  indicate(detail);
  const tap = detail.failing && holdsSeveralSeats() && finishingTap(app.dataset.actor);
  if (!tap || tap === hiddenAfter) return;
  hiddenAfter = tap;
  passTo("");
});
addEventListener("keydown", ({ key }) => key === "Escape" && notices.dismiss());

// A reload would cancel a navigation that is under way, such as the one that deletes the table.
function reload() {
  if (!leaving) location.reload();
}

function upgrade(build) {
  // During a rolling upgrade instances differ, so reload once for each release and no more.
  if (build === document.body.dataset.build || recall("reloaded for") === build) return;
  keep("reloaded for", build);
  if (recall("reloaded for") === build) reload();
}

// A snapshot older than the one shown usually just arrived late. But the server may have lost
// moves, as when a backup is restored. To find out, ask for a fresh snapshot, which can't be late.
async function checkForLostMoves(url) {
  const known = newestVersion();
  const snapshot = await fetch(url)
    .then((response) => response.text())
    .catch(() => "");
  if (versionOf(snapshot) < known && newestVersion() === known) {
    await goBackTo(snapshot);
    notices.notifyPlainly(text("moves-lost"));
  }
}

const ask = connect(base, query, {
  snapshot(html) {
    if (versionOf(html) >= newestVersion()) return show(html);
    return checkForLostMoves(`${base}/snapshot${query}`);
  },
  gone: reload,
  doubt: () => link.state === "live" && indicate({ state: "connecting" }),
  alive(news) {
    indicate({ state: "live" });
    heard(news);
    upgrade(news.build);
    outbox.flush();
  },
  lost() {
    indicate({ state: "cut" });
    heard({ connected: [] });
  },
});
outbox.tryFirst(ask);
app.addEventListener("sheet", wireSwitches);
stayAwake();
dispatchEvent(new Event("table-ready")); // see early-taps.js
if (location.hash === "#invite") document.getElementById("invite").showModal();
