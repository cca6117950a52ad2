// Follows the discard pile, and the cards that are laid beside it, from one still table to the next.
// It says what lies where. It knows no sums, so it can't prefer a reading that would be right.
//
// `see` gives a list of these events:
//   {kind: "laid", cards, isSure}    these now lie beside the pile; none, once they are gone
//   {kind: "played", cards, under, isSure, isWhole}
//                                    these went on the pile, the last on top, covering `under`.
//                                    `isWhole` is that no card can have gone with them unseen.
//   {kind: "top", card}              this is on top, though it wasn't seen to be played

import { best, gap, isInThePlaceOf, isUnder } from "./overhead.js";

const SURE = 0.9;
const LIKELY = 0.6;
const FAINT = 0.3;
// In card lengths, between middles.
const ON_THE_PILE = 0.5;
const SLIPPED_OUT = 0.75; // a card that is known to be in the pile
const BESIDE = 2; // from the pile, or from another card that is beside it
// In seconds. A hand may rest on the cards for a moment, so what looks like a loss has to last.
const RESTING = 1.5;
const IN_THE_HAND = 2; // between picking a sum up and putting it on the pile
const LEFT_BEHIND = 3;

const isSure = (card) => card.sureness >= SURE;
const isWholeCard = (card) => card.corners.length > 1 && isSure(card);
const has = (cards, { name }) => cards.some((card) => card.name === name);
const namesOf = (cards) => String(cards.map((card) => card.name).sort());
const liesAsBefore = (card, before) =>
  card.corners.every((one) => before.corners.some((other) => isInThePlaceOf(one, other, 0.12)));
const isAsLaid = (card, laid) => card.name === laid.name && liesAsBefore(card, laid);
const sureness = (card) => card.sureness;

export class Tracker {
  /** Why it can't follow the table: "no-pile", "many-piles", "old-pile", or else null. */
  trouble = "no-pile";
  /** Whether another reading of the same table could change its mind. */
  isUnsure = true;
  top = null;
  #place; // the top card when it last showed whole
  #buried = []; // the latest cards under it, whose corners may show
  #covered = null; // the top card before this one
  #row = []; // the cards beside the pile, as last seen
  #rowIsClear = false;
  #lifted = null; // `{cards, at}`: the row that was last picked up
  #leftBehind = [];
  #told = "";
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

  /**
   * `cards` are from sight.js, of a table that has been still `since` a time, in seconds. Call it
   * again as `now` goes on. With `isLast`, no further reading of this table will come.
   */
  see(cards, { since, now, isLast }) {
    const seen = cards.filter((card) => card.sureness >= FAINT);
    const time = { now, isLast, still: now - since };
    this.isUnsure = true;
    if (!this.top) return this.#findPile(seen, time);
    const place = this.#placeOfPile(seen, time);
    if (!place) {
      if (time.still >= RESTING) this.trouble = "no-pile";
      return [];
    }
    this.trouble = null;
    const pile = seen.filter((card) => this.#isOnPile(card, place));
    const others = seen.filter((card) => !pile.includes(card));
    const beside = besideThe(place, others).filter((card) => !has(this.#leftBehind, card));
    this.#leftBehind = this.#leftBehind.filter((card) => has(others, card));
    const top = this.#topOf(pile, beside);
    const isClear = [top, ...beside].every((card) => card.isClear);
    const isPlain = isClear && isWholeCard(top) && top.isPlainlyOnTop;
    this.isUnsure = !isPlain || beside.length > 0; // another look may find one more card
    if (!isPlain && !isLast) return [];
    const faint = cards.filter((card) => !seen.includes(card) && !this.#isOnPile(card, place));
    time.isHazy = faint.some((card) => [place, ...beside].some((each) => gap(each, card) < 1));

    if (top.name === this.top.name) {
      if (isWholeCard(top)) this.#takeUp(top);
      return this.#lay(beside, time);
    }
    const events = this.#changeTop(top, pile, beside, time);
    return events ? [...events, ...this.#lay(beside, time)] : [];
  }

  #findPile(seen, { still, isLast }) {
    const likely = seen.filter((card) => card.sureness >= LIKELY);
    const whole = likely.filter(isWholeCard);
    if (this.#oldPile) {
      const isOld = likely.length > 1 || likely.some(({ value }) => this.#oldPile.includes(value));
      this.trouble = isOld ? "old-pile" : "no-pile";
      if (!likely.length && still >= RESTING / 2) this.#oldPile = null;
      if (isOld) return [];
    }
    const anchor = whole.find(({ value }) => value === this.#expected) ?? whole[0];
    this.trouble = "no-pile";
    if (!anchor || !isLast) return [];
    const pile = likely.filter((card) => gap(anchor, card) < SLIPPED_OUT);
    if (anchor.value !== this.#expected && whole.some((card) => !pile.includes(card))) {
      this.trouble = "many-piles";
      return [];
    }
    const top = this.#topOf(pile, []);
    if (!isWholeCard(top)) return [];
    this.trouble = null;
    this.#buried = pile;
    this.#takeUp(top);
    return [{ kind: "top", card: top }];
  }

  // The pile is where its top card is, so a knock can't lose it. Once that is covered, it is
  // whatever lies nearest to where it was.
  #placeOfPile(seen, { still }) {
    const nearest = (cards) => best(cards, (card) => -gap(this.#place, card));
    const likely = seen.filter((card) => card.sureness >= LIKELY);
    const whole = likely.filter(isWholeCard);
    const inPlace = likely.filter((card) => gap(this.#place, card) < ON_THE_PILE);
    const isUncovered = this.#covered && has(inPlace.filter(isWholeCard), this.#covered);
    const same = nearest(whole.filter((card) => card.name === this.top.name));
    if (same && !isUncovered) return same;
    if (inPlace.length) return best(inPlace, clarity);

    const other = nearest(whole);
    if (!other) return null;
    const isAlone = whole.every((card) => gap(other, card) < SLIPPED_OUT);
    return isAlone && !this.#isStillLaid(other) && still >= RESTING ? other : null;
  }

  #isOnPile(card, place) {
    const isKnown = has([this.top, ...this.#buried, ...this.#row], card) && card.corners.length < 3;
    return gap(place, card) < (isKnown && !this.#isStillLaid(card) ? SLIPPED_OUT : ON_THE_PILE);
  }

  #isStillLaid(card) {
    return this.#row.some((laid) => isAsLaid(card, laid));
  }

  // The top card shows the most corners, and nothing shows through it. Between two that look
  // alike, it is the one that has just come.
  #topOf(pile, beside) {
    const arriving = [...this.#row, ...(this.#lifted?.cards ?? [])].filter((c) => !has(beside, c));
    const score = (card) => {
      const isCovered = pile.some(
        (other) => other !== card && isSure(other) && isUnder(card, other),
      );
      const isTop = card.name === this.top?.name;
      const newness = has(arriving, card) ? 0.8 : isTop ? 0.3 : has(this.#buried, card) ? 0 : 0.5;
      return clarity(card) + newness - (isCovered ? 0.7 : 0);
    };
    const top = best(pile, score);
    const isPlainlyOnTop = pile.every((card) => card === top || score(top) - score(card) >= 0.45);
    return { ...top, isPlainlyOnTop };
  }

  // Gives nothing while it is too soon to say what happened.
  #changeTop(seenOnTop, pile, beside, { now, still }) {
    const lifted =
      this.#lifted && now - still - this.#lifted.at < IN_THE_HAND ? this.#lifted : null;
    const shown = this.#row.length ? this.#row : (lifted?.cards ?? []);
    const gone = shown.filter((card) => !has(beside, card));
    // The suit is harder to read than the value, and doesn't matter here.
    const fromRow =
      gone.find(({ name }) => name === seenOnTop.name) ??
      gone.find(({ value }) => value === seenOnTop.value);
    // A corner that shows beside a resting hand is no new top card.
    if (!isWholeCard(seenOnTop) && still < RESTING) return null;
    if (fromRow) {
      const isMovingOneByOne = gone.length < shown.length;
      if (isMovingOneByOne && still < LEFT_BEHIND) return null;
      this.#leftBehind = shown.filter((card) => has(beside, card));
      const cards = [...gone.filter((card) => card !== fromRow), seenOnTop];
      const isWhole = this.#row.length > 0 && this.#rowIsClear && !isMovingOneByOne;
      // A card may have been read better beside the pile, or on it.
      const surely = [...gone, ...pile.filter((card) => !has(this.#buried, card))].filter(isSure);
      const sure = cards.every((card) => surely.some(({ value }) => value === card.value));
      return this.#play(cards, pile, { isSure: sure && seenOnTop.isPlainlyOnTop, isWhole });
    }
    if (!isWholeCard(seenOnTop)) return [];
    const wasMisread = liesAsBefore(seenOnTop, this.top);
    if (wasMisread && seenOnTop.value === this.top.value) return [];
    if (wasMisread || seenOnTop.name === this.#covered?.name || has(this.#buried, seenOnTop)) {
      if (still < RESTING) return null;
      this.#covered = null;
      this.#takeUp(seenOnTop);
      return [{ kind: "top", card: seenOnTop }];
    }
    // A card of a sum whose own corners were missed, or else a card that was played by itself.
    const cards = [...(this.#row.length ? gone : []), seenOnTop];
    const sure = cards.length === 1 && seenOnTop.isAgreed && seenOnTop.isPlainlyOnTop;
    return this.#play(cards, pile, { isSure: sure, isWhole: false });
  }

  #play(cards, pile, verdict) {
    const under = this.top;
    const isUnexplained = (card) =>
      card.sureness >= SURE && !has([under, ...this.#buried, ...cards], card);
    const event = { kind: "played", cards, under, ...verdict };
    event.isWhole &&= isSure(under) && under.isPlainlyOnTop && !pile.some(isUnexplained);
    this.#covered = under;
    this.#buried = [...pile, ...cards, under].filter(({ name }) => name !== cards.at(-1).name);
    this.#takeUp(cards.at(-1));
    [this.#row, this.#lifted, this.#told] = [[], null, ""];
    return [event];
  }

  #takeUp(top) {
    this.top = top;
    if (isWholeCard(top)) this.#place = top;
  }

  #lay(beside, { now, still, isHazy }) {
    // A hand or a shadow may come over a card that was already read well.
    const atItsBest = (card) =>
      best([card, ...this.#row.filter((laid) => isAsLaid(card, laid))], sureness);
    const row = beside
      .map(atItsBest)
      .filter((card) => card.sureness >= LIKELY && !has(this.#leftBehind, card));
    // Cards that are under a resting hand, or already in it, are still part of the sum.
    const hasShrunk = row.length < this.#row.length && row.every((card) => has(this.#row, card));
    if (hasShrunk && row.length && still < RESTING) return [];
    if (row.length) this.#lifted = null;
    else if (this.#row.length) this.#lifted = { cards: this.#row, at: now - still };
    this.#row = row;
    const areAllDifferent = new Set(row.map((card) => card.name)).size === row.length;
    this.#rowIsClear = areAllDifferent && !isHazy && beside.every((card) => card.isClear);
    const event = { kind: "laid", cards: row, isSure: row.every(isSure) };
    const telling = row.length ? `${namesOf(row)} ${event.isSure}` : "";
    if (telling === this.#told) return [];
    this.#told = telling;
    return [event];
  }
}

const clarity = (card) => card.corners.length * card.sureness;

// The cards that lie near the pile or in a row from it, from left to right.
function besideThe(place, cards) {
  const places = [place];
  const found = [];
  for (const card of [...cards].sort((one, other) => gap(place, one) - gap(place, other))) {
    if (!places.some((each) => gap(each, card) < BESIDE)) continue;
    found.push(card);
    places.push(card);
  }
  const across = ({ corners }) => Math.min(...corners.map(({ x }) => x));
  return found.sort((one, other) => across(one) - across(other));
}
