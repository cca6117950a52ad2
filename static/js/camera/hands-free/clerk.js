// Turns what the tracker sees into entries. The server does every sum, and what people tap comes
// first.

import { text } from "../../shared/texts.js";
import { app, shownEntry, version } from "../../table/board.js";
import { fetchWithin } from "../../table/link/requests.js";
import { outbox } from "../../table/link/taps.js";

// In seconds.
const PATIENCE = 3; // before it says what cards make, if that isn't the target
const UNANSWERED = 12; // before it gives up a question, and goes on from the top card
const GIVE_UP_AFTER = 4;

/** What the board says for Hands-free, while it is offered: see sums-only/hands-free.html. */
export const table = () => document.getElementById("hands-free")?.dataset;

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

export class Clerk {
  #panel;
  #work = Promise.resolve();
  #isSending = false;
  #isClosed = false;
  #tapped = []; // the discard that was last tapped in, until the camera sees it played
  #peopleSetTheTop = false; // since the camera last saw the pile change
  #halfLaid = null; // the working of cards that don't make the target, until it is said
  #askedAt = null; // when, if a question is open

  constructor(panel) {
    this.#panel = panel;
  }

  close() {
    this.#isClosed = true;
  }

  stopCounting() {
    this.#inTurn(() => this.#send({ type: "stop_counting" }));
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
    if (this.#askedAt && Date.now() - this.#askedAt > UNANSWERED * 1000) {
      this.#askedAt = null;
      this.#inTurn(() => this.#uncovered(top));
    }
  }

  /** The table has a new entry, which may be someone's tap. */
  tableChanged({ before, now }) {
    const isPlay = now.move !== before.move || ["miss", "strike"].includes(now.kind);
    if (this.#isSending || !isPlay) return;
    const wasTakenBack = ["undo", "strike"].includes(now.kind);
    if (now.move !== before.move) this.#peopleSetTheTop = !wasTakenBack;
    if (table().discarded && !wasTakenBack) this.#tapped = table().discarded.split(" ");
    this.#clear();
  }

  #inTurn(task) {
    this.#work = this.#work.then(() => this.#isClosed || task()).catch(reportError);
  }

  #clear() {
    this.#halfLaid = this.#askedAt = null;
    this.#panel.tell(null);
  }

  async #laid({ cards, isSure }, top) {
    const values = valuesOf(cards);
    if (!cards.length && this.#askedAt) return;
    this.#clear();
    if (!cards.length || areSame(values, this.#tapped)) return;
    await this.#takeUp(top);
    const working = await addUp(values);
    if (!working) return;
    if (!isSure) this.#panel.tell("unclear", working);
    else this.#panel.tell(working.isRight ? "right" : "waiting", working);
    if (isSure && !working.isRight) this.#halfLaid = working;
  }

  async #played({ cards, under, isSure, isCertain }) {
    const [values, top, tapped] = [valuesOf(cards), cards.at(-1), this.#tapped];
    this.#tapped = [];
    this.#clear();
    const isEntered =
      areSame(values, tapped) || (table().top === top.value && top.value !== under.value);
    if (isEntered || !table().top) {
      // Whoever tapped the cards in may have put another of them on top.
      this.#peopleSetTheTop = false;
      if (!table().top || tapped.includes(table().top)) await this.#takeUp(top);
      return;
    }
    await this.#takeUp(under);
    this.#peopleSetTheTop = false;
    const seen = version();
    const working = await addUp(values);
    if (version() !== seen) return;
    const isMiss = working && !working.isRight && isCertain && table().top === under.value;
    if (isSure && (working?.isRight || isMiss)) {
      await this.#send({ type: "discard", cards: values });
      if (isMiss) this.#panel.tell("missed", working);
      else this.#panel.sayTarget();
    } else {
      this.#askedAt = Date.now();
      this.#panel.tell(working ? "asking" : "unchecked", working);
    }
  }

  async #uncovered(card) {
    this.#peopleSetTheTop = false;
    this.#clear();
    await this.#takeUp(card);
  }

  // Brings the referee's top card into line with the real one.
  async #takeUp({ value }) {
    const { top } = table();
    if (top === value || this.#peopleSetTheTop) return;
    await this.#send({ type: top ? "set" : "deal", top: value });
    if (top) this.#panel.tell("taken-up");
    this.#panel.sayTarget();
  }

  // Resolves once the answer is on the screen.
  async #send(action) {
    if (this.#isClosed) return;
    this.#isSending = true;
    const tap = { name: text("hands-free"), labels: {}, shown: shownEntry() };
    const seen = version();
    outbox.send({ ...action, seen }, tap);
    while (outbox.isBusy()) await next("waiting");
    // A miss is refused, and its snapshot can come after the refusal.
    if (version() === seen)
      await Promise.race([next("changed"), new Promise((done) => setTimeout(done, 1000))]);
    this.#isSending = false;
  }
}
