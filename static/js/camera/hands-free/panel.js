// What Hands-free shows on the felt, and says aloud. The markup is templates/camera/hands-free.html.

import { text, write } from "../../shared/texts.js";
import { app } from "../../table/board.js";
import { say } from "../../table/effects/senses.js";
import { choose, clear, keyFor, selection } from "../../table/input/keypad.js";

// The news that is said aloud, and whether the sum is said before it.
const SAID = {
  right: true,
  short: true,
  missed: true,
  asking: true,
  "asking-short": true,
  "taken-up": false,
};

// There is none before the deal.
const form = () => document.getElementById("play");
export const isTrayEmpty = () => !form() || !selection(form()).length;
export const emptyTheTray = () => form() && clear(form());

export class Panel {
  #element;
  #trouble = "starting";
  #news = null;
  #values = [];

  constructor(element, onStop) {
    this.#element = element;
    this.video = element.querySelector("video");
    element.querySelector("[data-stop]").onclick = onStop;
    element.querySelector("[data-change]").onclick = () => this.#putInTray();
  }

  open() {
    document.getElementById("watching").replaceChildren(this.#element);
    app.classList.add("hands-free");
    this.#trouble = "starting";
    this.tell(null);
  }

  close() {
    this.#element.remove();
    app.classList.remove("hands-free", "showing-cards");
  }

  /** Why the table can't be followed well, or null. */
  warn(trouble) {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.#showStatus();
  }

  /** Shows a piece of news, such as "right", with the server's working of its sum. */
  tell(news, working) {
    if (!this.#element.isConnected) return; // an answer came after Stop
    this.#news = news;
    this.#values = working?.values ?? [];
    const yes = this.#element.querySelector("[data-yes]");
    yes.dataset.act = JSON.stringify({ type: "discard", cards: this.#values });
    this.#element
      .querySelector(".laid")
      .replaceChildren(...(working?.sum.cloneNode(true).children ?? []));
    this.#showStatus();
    if (!(news in SAID)) return;
    const sum = SAID[news] ? `${working.sum.dataset.spoken}. ` : "";
    say(sum + text(`hands-free-${news}`));
  }

  sayTarget() {
    const target = this.#element.isConnected && document.querySelector("#said span");
    if (target) say(target.textContent, { waits: true });
  }

  #showStatus() {
    const isOnlyANote = !this.#values.length && this.#trouble;
    const state = (isOnlyANote ? this.#trouble : this.#news) ?? "watching";
    this.#element.dataset.state = state;
    app.classList.toggle("showing-cards", this.#values.length > 0 && state !== "missed");
    write(this.#element.querySelector("[role=status]"), text(`hands-free-${state}`));
  }

  #putInTray() {
    if (!form()) return;
    emptyTheTray();
    // A card that isn't in this deck has no key.
    const keys = this.#values.map((value) => keyFor(form(), value)).filter(Boolean);
    for (const key of keys) choose(form(), key);
    this.tell("changing");
  }
}
