// The cards that are laid beside the pile, for tracker.js.

import { best, gap } from "./overhead.js";
import { has, isLikely, isSure, liesAsBefore } from "./sight.js";

const BESIDE = 2; // card lengths from the pile, or from another card that is beside it
const BEYOND_DOUBT = 0.99;
// In seconds. A hand may rest on the cards for a moment, so what looks like a loss has to last.
export const RESTING = 1.5;
const IN_THE_HAND = 2; // between picking a sum up and putting it on the pile

export class Row {
  cards = [];
  /** Whether nothing suggests that a card was misread or overlooked. */
  isClear = false;
  #lifted = null; // `{cards, at}`: those that were last picked up
  #leftBehind = []; // by an earlier discard
  #told = "";

  /** Of the cards that are off the pile, those that lie near it or in a line from it, leftmost first. */
  among(cards, pile) {
    this.#leftBehind = this.#leftBehind.filter((card) => has(cards, card));
    const found = [];
    for (const card of [...cards].sort((one, other) => gap(pile, one) - gap(pile, other))) {
      const isNear = [pile, ...found].some((each) => gap(each, card) < BESIDE);
      if (isNear && !has(this.#leftBehind, card)) found.push(card);
    }
    const across = ({ corners }) => Math.min(...corners.map(({ x }) => x));
    return found.sort((one, other) => across(one) - across(other));
  }

  /** The card as it was last seen, if it still lies there. */
  asLaid(card) {
    return this.cards.find((laid) => laid.name === card.name && liesAsBefore(card, laid));
  }

  /** The cards that may have gone on the pile, if the table came to rest at that time. */
  lately(since) {
    return this.#lifted && since - this.#lifted.at < IN_THE_HAND ? this.#lifted.cards : this.cards;
  }

  /** They have gone on the pile, but for these. */
  played(leftBehind) {
    this.cards = [];
    this.#lifted = null;
    this.#leftBehind = leftBehind;
    this.#told = "";
  }

  /** Takes the cards that `among` found, however faint. Gives a "laid" event if that is news. */
  see(seen, { since, still }) {
    const beside = seen.filter((card) => !has(this.#leftBehind, card));
    // A hand or a shadow may come over a card that was already read well.
    const atItsBest = (card) => best([card, this.asLaid(card) ?? card], (each) => each.sureness);
    const cards = beside.map(atItsBest).filter(isLikely);
    const hasShrunk =
      cards.length < this.cards.length && cards.every((card) => has(this.cards, card));
    if (hasShrunk && cards.length && still < RESTING) return [];
    if (cards.length) this.#lifted = null;
    else if (this.cards.length) this.#lifted = { cards: this.cards, at: since };
    this.cards = cards;
    const names = [...new Set(cards.map((card) => card.name))].sort();
    this.isClear =
      names.length === beside.length &&
      beside.every((card) => card.isClear && card.sureness >= BEYOND_DOUBT);

    const event = { kind: "laid", cards, isSure: cards.every(isSure) };
    const telling = cards.length ? `${names} ${cards.length} ${event.isSure}` : "";
    if (telling === this.#told) return [];
    this.#told = telling;
    return [event];
  }
}
