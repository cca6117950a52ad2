// Turns what the tracker sees into entries. The server does every sum, and what people tap comes
// first.

import { text } from "../../shared/texts.js";
import { app, shownEntry, version } from "../../table/board.js";
import { fetchWithin } from "../../table/link/requests.js";
import { outbox } from "../../table/link/taps.js";
import { emptyTheTray, isTrayEmpty } from "./panel.js";

// In seconds.
const PATIENCE = 3; // before it says what cards make, if that isn't the target
const UNANSWERED = 12; // before it gives up a question, and goes on from the top card
const GIVE_UP_AFTER = 4;

/** What the board says for Hands-free, while it is offered: see sums-only/hands-free.html. */
export const table = () => document.getElementById("hands-free")?.dataset;

const latestMove = () => document.getElementById("board").dataset.move;
const next = (event) =>
  new Promise((resolve) => app.addEventListener(event, resolve, { once: true }));
const valuesOf = (cards) => cards.map((card) => card.value);
const areSame = (one, other) => String([...one].sort()) === String([...other].sort());

// The server's working of a sum, or null if it can't be had.
async function addUp(values) {
  const address = `${app.dataset.base}/laid?${new URLSearchParams({ cards: values.join(" ") })}`;
  const response = await fetchWithin(GIVE_UP_AFTER * 1000, address).catch(() => null);
  if (!response?.ok) return null;
  const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
  const sum = parsed.body.firstElementChild;
  return { sum, values, isRight: "right" in sum.dataset };
}

async function tapsAnswered() {
  while (outbox.isBusy()) await next("waiting");
}

export class Clerk {
  #panel;
  #work = Promise.resolve();
  #isSending = false;
  #isClosed = false;
  #tapped = []; // the discards that others have entered, oldest first, until the camera sees them
  #peopleSetTheTop = false; // since the camera last saw the pile change
  #takenUpAt = null; // the move with which it last set the top card
  #halfLaid = null; // the working of cards that don't make the target, until it is said
  #askedAt = null; // when, if a question is open
  #unentered = null; // the top card of a discard that it saw, and left for people to enter

  constructor(panel) {
    this.#panel = panel;
  }

  close() {
    this.#isClosed = true;
  }

  /** The camera works, so the round can give up its counts. */
  begin() {
    this.#inTurn(() => {});
  }

  /** Takes what the lookout yields, and the card that the tracker has on top. */
  hear({ events, stillFor }, top) {
    for (const event of events) {
      if (event.kind === "laid") this.#inTurn(() => this.#laid(event, top));
      else if (event.kind === "played") this.#inTurn(() => this.#played(event));
      else this.#inTurn(() => this.#uncovered(event.card));
    }
    if (this.#halfLaid && stillFor > PATIENCE && !events.length) {
      this.#panel.tell("short", this.#halfLaid);
      this.#halfLaid = null;
    }
    // Cards in the tray are an answer on its way, which needs the old target.
    if (this.#askedAt && Date.now() - this.#askedAt > UNANSWERED * 1000 && isTrayEmpty()) {
      this.#clear();
      this.#inTurn(() => this.#takeUp(top));
    }
  }

  /** The table has a new entry, which may be someone's tap. */
  tableChanged({ before, now }) {
    const isPlay = now.move !== before.move || ["miss", "strike"].includes(now.kind);
    if (this.#isSending || !isPlay) return;
    const wasTakenBack = ["undo", "strike"].includes(now.kind);
    if (now.move !== before.move) {
      this.#peopleSetTheTop = !wasTakenBack || before.move === this.#takenUpAt;
    }
    const discarded = table().discarded && !wasTakenBack ? table().discarded.split(" ") : null;
    const top = this.#unentered;
    this.#clear();
    if (top && discarded?.includes(top.value)) {
      // That is the discard it saw, though its cards may have been tapped in another order.
      this.#peopleSetTheTop = false;
      this.#inTurn(() => this.#takeUp(top));
    } else if (discarded) this.#tapped.push(discarded);
  }

  // Tasks run one at a time, after any taps that are on their way, and under Sums only.
  #inTurn(task) {
    this.#work = this.#work
      .then(async () => {
        await tapsAnswered();
        if (!this.#isClosed && "countsCards" in table())
          await this.#send({ type: "stop_counting" });
        if (!this.#isClosed) await task();
      })
      .catch(reportError);
  }

  // Whether anything has happened since that version which could change what is to be entered.
  #isOvertaken(seen) {
    return this.#isClosed || version() !== seen || outbox.isBusy();
  }

  #clear() {
    this.#halfLaid = this.#askedAt = this.#unentered = null;
    this.#panel.tell(null);
  }

  async #laid({ cards, isSure }, top) {
    const values = valuesOf(cards);
    if (!cards.length && this.#askedAt) return;
    this.#clear();
    if (!cards.length || this.#tapped.some((tapped) => areSame(values, tapped))) return;
    await this.#takeUp(top);
    const seen = version();
    const working = await addUp(values);
    if (!working || this.#isOvertaken(seen)) return;
    if (!isSure) this.#panel.tell("unclear", working);
    else this.#panel.tell(working.isRight ? "right" : "waiting", working);
    if (isSure && !working.isRight) this.#halfLaid = working;
  }

  async #played(event) {
    const { cards, under, isSure, isCertain } = event;
    const [values, top] = [valuesOf(cards), cards.at(-1)];
    this.#clear();
    const at = this.#tapped.findLastIndex((tapped) => areSame(values, tapped));
    const isEntered = at >= 0 || (table().top === top.value && top.value !== under.value);
    if (isEntered || !table().top) return this.#catchUp(top, at);

    await this.#takeUp(under);
    const seen = version();
    const working = await addUp(values);
    if (this.#isOvertaken(seen)) {
      await tapsAnswered();
      return this.#isClosed || this.#played(event);
    }
    const isOnTheTarget = table().top === under.value;
    // The camera may have misread a discard that was tapped in.
    const mayBeEntered = this.#tapped.length > 0 && !isOnTheTarget;
    const isMiss = working && !working.isRight && isCertain && isOnTheTarget;
    this.#tapped = [];
    this.#peopleSetTheTop = false;
    this.#unentered = top;
    if (!working) this.#panel.tell("unchecked");
    else if (isSure && !mayBeEntered && (working.isRight || isMiss)) {
      const move = latestMove();
      await (isMiss ? this.#sendMiss(values) : this.#send({ type: "discard", cards: values }));
      if (latestMove() === move) return this.#panel.tell("missed", working);
      this.#unentered = null;
      this.#panel.sayTarget();
    } else {
      this.#askedAt = Date.now();
      this.#panel.tell(working.isRight ? "asking" : "asking-short", working);
    }
  }

  // Cards went on the pile that need no entry. `at` is their place among those tapped in, or −1.
  async #catchUp(top, at) {
    // Whoever tapped the cards in may have put another of them on top.
    const isOtherOnTop = this.#peopleSetTheTop && this.#tapped[at]?.includes(table().top);
    this.#tapped = at < 0 ? [] : this.#tapped.slice(at + 1);
    this.#peopleSetTheTop &&= this.#tapped.length > 0; // they are still ahead of the camera
    if (isOtherOnTop || !table().top) await this.#takeUp(top);
  }

  async #uncovered(card) {
    this.#peopleSetTheTop &&= this.#tapped.length > 0;
    this.#clear();
    await this.#takeUp(card);
  }

  // Brings the referee's top card into line with the real one.
  async #takeUp({ value }) {
    const [{ top }, seen] = [table(), version()];
    if (top === value || this.#peopleSetTheTop) return;
    // Offline, it would wait in the outbox, and spoil the target of a discard tapped in meanwhile.
    if (top && !(await addUp([value]))) return;
    if (this.#isOvertaken(seen)) return;
    await this.#send({ type: top ? "set" : "deal", top: value });
    if (table()?.top !== value) return;
    this.#takenUpAt = latestMove();
    if (top) this.#panel.tell("taken-up");
    this.#panel.sayTarget();
  }

  // A miss makes nothing stale. So two phones that see it send the very same action, which counts once.
  #sendMiss(values) {
    const cards = [...values.slice(0, -1).sort(), values.at(-1)];
    return this.#send({ type: "discard", cards }, { id: `seen-miss-${version()}` });
  }

  // Resolves once the answer is on the screen.
  async #send(action, options) {
    // Whoever was tapping cards in has been overtaken, and they would now be judged a miss.
    if (action.top || action.cards) emptyTheTray();
    this.#isSending = true;
    const tap = { name: text("hands-free"), labels: {}, shown: shownEntry(), givesWay: true };
    const seen = version();
    const id = outbox.send({ ...action, seen }, tap, options);
    while (outbox.waiting().some((each) => each.id === id)) await next("waiting");
    // A miss is refused, and its snapshot can come after the refusal.
    if (version() === seen)
      await Promise.race([next("changed"), new Promise((done) => setTimeout(done, 1000))]);
    this.#isSending = false;
  }
}
