// Follows the discard pile, and the cards that are laid beside it, from one still table to the next.
// It says what lies where. It knows no sums, so it can't prefer a reading that would be right.
//
// `see` gives a list of these events:
//   {kind: "laid", cards, isSure}   these now lie beside the pile; none, once they are gone
//   {kind: "played", cards, under, isSure, isCertain}
//                                   these went on the pile, the last on top, and covered `under`.
//                                   If that is certain, it is safe to call a wrong sum a miss.
//   {kind: "top", card}             this is on top, though it wasn't seen to be played

import { best, gap, isUnder } from "./overhead.js";
import { RESTING, Row } from "./row.js";
import { has, isLikely, isSure, liesAsBefore } from "./sight.js";

const FAINT = 0.3;
// In card lengths, between middles.
const ON_THE_PILE = 0.5;
const SLIPPED_OUT = 0.75; // a card that is expected in the pile
const LEFT_BEHIND = 3; // seconds, after which cards that didn't follow the others won't
// What tells the top card, besides a point for each corner that shows.
const POINTS = { fromTheRow: 0.8, stranger: 0.5, wasOnTop: 0.3, covered: -0.7, plainLead: 0.45 };

const isWhole = (card) => card.corners.length > 1 && isSure(card);
const seemsWhole = (card) => card.corners.length > 1 && isLikely(card);
const clarity = (card) => card.corners.length * card.sureness;

export class Tracker {
  /** Why it can't follow the table: "no-pile", "many-piles", "old-pile", or else null. */
  trouble = "no-pile";
  /** Whether another reading of the same table could change its mind. */
  isUnsure = true;
  top = null;
  #place; // the top card when it last showed whole
  #namesOfTop = new Set(); // its suit may have been read in more than one way
  #isTopInDoubt = false; // something else has lain there since, which couldn't be read
  #covered = null; // the top card before it
  #buried = []; // the latest cards under it, whose corners may show
  #row = new Row();
  #expected;
  #oldPile;

  /**
   * `expected` is the value that the referee has on top, which tells the pile from other cards.
   * `oldPile` has the values that were last on a pile which must go before a new one counts.
   */
  constructor({ expected = null, oldPile = null } = {}) {
    this.#expected = expected;
    this.#oldPile = oldPile;
  }

  /** The referee has this value on top, if any. Someone who taps in a deal ends the wait for one. */
  expect(value) {
    this.#expected = value;
    if (value) this.#oldPile = null;
  }

  /**
   * `cards` are from sight.js, of a table that has been still `since` a time, in seconds. Call it
   * again as `now` goes on. With `isLast`, no further reading of this table will come.
   */
  see(cards, { since, now, isLast }) {
    const time = { since, still: now - since };
    this.isUnsure = true;
    if (!this.top) return isLast ? this.#findPile(cards.filter(isLikely), time) : [];
    const found = this.#cardOfPile(cards.filter(isLikely), time);
    if (!found) {
      if (time.still < RESTING) return [];
      this.trouble = "no-pile";
      this.#isTopInDoubt = true;
      return [];
    }
    this.trouble = null;
    const place = best(
      cards.filter((card) => card.sureness >= FAINT && gap(found, card) < ON_THE_PILE),
      clarity,
    );
    const onPile = cards.filter((card) => this.#isOnPile(card, place));
    const offPile = cards.filter((card) => !onPile.includes(card));
    const nearby = this.#row.among(offPile, place);
    const [pile, beside] = [onPile, nearby].map((all) =>
      all.filter((card) => card.sureness >= FAINT),
    );
    const top = this.#topOf(pile, time);
    const isPlain =
      isWhole(top) && top.isPlainlyOnTop && [top, ...beside].every((card) => card.isClear);
    this.isUnsure = !isPlain || beside.length > 0; // another look may find one more card
    if (!isPlain && !isLast) return [];

    const events = this.#isTheSame(top, time)
      ? this.#stay(top)
      : this.#change(top, pile, beside, time);
    return events ? [...events, ...this.#row.see(nearby, time)] : [];
  }

  #findPile(cards, { still }) {
    const whole = cards.filter(isWhole);
    this.trouble = "no-pile";
    if (!cards.length && still >= RESTING / 2) this.#oldPile = null;
    // A new pile is one card, and the players may have cleared and dealt before the camera came on.
    if (this.#oldPile && cards.some(({ value }, at) => at > 0 || this.#oldPile.includes(value))) {
      this.trouble = "old-pile";
      return [];
    }
    const anchor = whole.find(({ value }) => value === this.#expected) ?? whole[0];
    if (!anchor) return [];
    const pile = cards.filter((card) => gap(anchor, card) < SLIPPED_OUT);
    const isElsewhere = (card) => isSure(card) && !pile.includes(card);
    if (anchor.value !== this.#expected && cards.some(isElsewhere)) {
      this.trouble = "many-piles";
      return [];
    }
    const top = this.#topOf(pile, {});
    if (!isWhole(top)) return [];
    this.trouble = null;
    this.#takeUp(top, pile);
    return [{ kind: "top", card: top }];
  }

  // The pile is where its top card is, so a knock can't lose it. Once that is covered, it is
  // whatever lies where it was, or else the only heap in sight.
  #cardOfPile(cards, { still }) {
    const nearest = (some) => best(some, (card) => -gap(this.#place, card));
    const whole = cards.filter(isWhole);
    const inPlace = cards.filter((card) => gap(this.#place, card) < ON_THE_PILE);
    const same = nearest(whole.filter((card) => card.name === this.top.name));
    const wasTakenOff = this.#covered && has(inPlace.filter(isWhole), this.#covered);
    const isLookalike = inPlace.some((card) => card.value === this.top.value);
    if (same && !wasTakenOff && (inPlace.includes(same) || !isLookalike)) return same;
    if (inPlace.length) return best(inPlace, clarity);

    const other = nearest(whole);
    if (!other || this.#row.asLaid(other) || still < RESTING) return null;
    return whole.every((card) => gap(other, card) < SLIPPED_OUT) ? other : null;
  }

  // The middle of a card that shows few corners is only a guess.
  #isOnPile(card, place) {
    const isExpected = has([this.top, ...this.#buried, ...this.#row.cards], card);
    const isGuess = card.corners.length < (isExpected ? 3 : 2) && !this.#row.asLaid(card);
    return gap(place, card) < (isGuess ? SLIPPED_OUT : ON_THE_PILE);
  }

  #topOf(pile, { since }) {
    const newness = (card) => {
      if (has(this.#row.lately(since), card)) return POINTS.fromTheRow;
      if (card.name === this.top?.name) return POINTS.wasOnTop;
      return has(this.#buried, card) ? 0 : POINTS.stranger;
    };
    const isCovered = (card) =>
      pile.some((other) => other !== card && isSure(other) && isUnder(card, other));
    const score = (card) => clarity(card) + newness(card) + (isCovered(card) ? POINTS.covered : 0);
    const top = best(pile, score);
    const isPlainlyOnTop = pile.every(
      (card) => card === top || score(top) - score(card) >= POINTS.plainLead,
    );
    return { ...top, isPlainlyOnTop };
  }

  // Only its suit tells a card that is played by itself from the one that it covers, and suits are
  // the hardest thing to read.
  #isTheSame(card, { since }) {
    if (card.name === this.top.name) return true;
    if (card.value !== this.top.value || has(this.#row.lately(since), card)) return false;
    // It may first have been read under a hand, by only some of its corners.
    const showsMore = !this.top.isClear && liesAsBefore(this.top, card);
    return this.#namesOfTop.has(card.name) || liesAsBefore(card, this.top) || showsMore;
  }

  #stay(top) {
    if (!isWhole(top)) return [];
    for (const name of top.names) this.#namesOfTop.add(name);
    this.top = this.#place = top;
    this.#isTopInDoubt = false;
    return [];
  }

  // Gives nothing while it is too soon to say what happened.
  #change(top, pile, beside, { since, still }) {
    const shown = this.#row.lately(since);
    // A corner that shows beside a resting hand is no new top card.
    const isKnown = isWhole(top) || (seemsWhole(top) && has(shown, top));
    if (!isKnown && still < RESTING) return null;
    const gone = shown.filter((card) => !has(beside, card));
    const stayed = shown.filter((card) => has(beside, card));
    const asLaid =
      gone.find(({ name }) => name === top.name) ??
      gone.find(({ value }) => value === top.value && isSure(top));
    if (asLaid) {
      const mayFollow = stayed.length > 0 && stayed.length === beside.length; // one by one
      if (mayFollow && still < LEFT_BEHIND) return null;
      const cards = [...gone.filter((card) => card !== asLaid), top];
      // A card may have been read better beside the pile, or on it.
      const surely = [...gone, ...pile.filter((card) => !has(this.#buried, card))].filter(isSure);
      const areSure = cards.every((card) => surely.some(({ value }) => value === card.value));
      const isCertain = this.#row.cards.length > 0 && this.#row.isClear && !stayed.length;
      return this.#play(cards, pile, stayed, { isSure: areSure && top.isPlainlyOnTop, isCertain });
    }
    const wasThere = has(this.#buried, top) || liesAsBefore(top, this.top);
    if (wasThere ? !isWhole(top) : !seemsWhole(top)) {
      this.#isTopInDoubt = true;
      return [];
    }
    if (wasThere) {
      if (still < RESTING) return null;
      this.#covered = null;
      this.#takeUp(top, [...pile, ...this.#buried]);
      return [{ kind: "top", card: top }];
    }
    // A card that was played by itself, or else the one card of a sum that wasn't seen in it.
    const cards = [...(this.#row.cards.length ? gone : []), top];
    const isAlone = cards.length === 1 && beside.length === stayed.length;
    const isPlain = isSure(top) && top.isAgreed && top.isPlainlyOnTop;
    return this.#play(cards, pile, stayed, { isSure: isAlone && isPlain, isCertain: false });
  }

  #play(cards, pile, stayed, verdict) {
    const under = this.top;
    const isExplained = (card) => !isSure(card) || has([...this.#buried, under, ...cards], card);
    const wasOnTop = under.isClear && under.isPlainlyOnTop && !this.#isTopInDoubt;
    const isCertain = verdict.isCertain && wasOnTop && pile.every(isExplained);
    this.#covered = under;
    this.#takeUp(cards.at(-1), [...pile, ...cards, under]);
    this.#row.played(stayed);
    return [{ kind: "played", cards, under, isSure: verdict.isSure, isCertain }];
  }

  #takeUp(top, pile) {
    this.top = top;
    this.#isTopInDoubt = false;
    this.#namesOfTop = new Set(top.names);
    this.#buried = pile.filter(({ name }) => name !== top.name);
    if (isWhole(top)) this.#place = top;
  }
}
