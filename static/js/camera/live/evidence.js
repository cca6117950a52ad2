// Which cards a moving camera has seen, from the reader's cards in frame after frame.
//
// Each card has a place on a map, which is moved to fit every new frame by the cards that they
// share. So a misreading is outvoted by other readings of its place, and the same card from a second
// deck counts twice even if no frame shows both. Distances are in lengths of a corner index.

import { inReadingOrder } from "../vision/order.js";

const ENOUGH = 1.5; // sureness, added up over frames, to believe in a card
const ENOUGH_IF_UNCLEAR = 3; // for one that every frame had doubts about
const SURE_SHARE = 0.75; // of that sum, for the winning rank and colour
const MOST_MISSES = 3; // frames that show its place without it, for each one with it
const SAME_PLACE = 0.35; // less than the step between the cards of a tight fan
const SAME_SHIFT = 1.5;
const ACROSS_A_CARD = 7;

const sum = (list, value) => list.reduce((total, each) => total + value(each), 0);
const least = (list, value) => list.reduce((a, b) => (value(b) < value(a) ? b : a));
const isSameCard = (one, other) => one.rank === other.rank && one.suit === other.suit;
const isRed = ({ suit }) => suit === "h" || suit === "d";
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) / other.size;

function gap(one, other) {
  return Math.min(...one.indices.flatMap((from) => other.indices.map((to) => distance(from, to))));
}

// One real card, and all that has been read in its place.
class Track {
  votes = []; // each {rank, suit, weight}
  seen = 0;
  seenClearly = 0;
  missed = 0;
  mistaken = 0; // frames in which its corner was a corner of another card

  constructor(id) {
    this.id = id;
  }

  add({ rank, suit, sureness, doubtful, indices }, map) {
    if (!this.votes.some((vote) => isSameCard(vote, { rank, suit }))) {
      this.votes.push({ rank, suit, weight: 0 });
    }
    this.votes.find((vote) => isSameCard(vote, { rank, suit })).weight += sureness;
    const winner = least(this.votes, ({ weight }) => -weight);
    Object.assign(this, { rank: winner.rank, suit: winner.suit, indices, map });
    this.seen += 1;
    if (!doubtful) this.seenClearly += 1;
  }

  // The games tell red from black, but not one suit from the other of its colour.
  get weight() {
    const agrees = (vote) => vote.rank === this.rank && isRed(vote) === isRed(this);
    return sum(this.votes.filter(agrees), ({ weight }) => weight);
  }

  get isBelieved() {
    const isRefuted = this.missed > MOST_MISSES * this.seen || this.mistaken >= this.seen;
    return this.weight >= (this.seenClearly ? ENOUGH : ENOUGH_IF_UNCLEAR) && !isRefuted;
  }

  get card() {
    const { id, rank, suit } = this;
    const isDisputed = this.weight < SURE_SHARE * sum(this.votes, ({ weight }) => weight);
    return { id, rank, suit, doubtful: isDisputed || this.seenClearly < 2 };
  }
}

// Every way in which a corner on a map may be a corner in the frame.
function cornerPairs(tracks, reads) {
  return reads.flatMap((read) =>
    tracks
      .filter((track) => isSameCard(track, read))
      .flatMap((track) =>
        track.indices.flatMap((from) => read.indices.map((to) => ({ track, from, to }))),
      )
      .filter(({ from, to }) => Math.cos(to.angle - from.angle) > 0.5)
      .map(({ track, from, to }) => {
        const shift = { x: to.x - from.x, y: to.y - from.y, size: to.size };
        return { map: track.map, from, to, shift };
      }),
  );
}

// The most pairs that have shifted alike. Between equals, those that have shifted least.
function agreeingPairs(pairs) {
  const groups = pairs.map(({ map, shift }) => {
    const misfit = (pair) => distance(pair.shift, shift);
    const alike = pairs.filter((pair) => pair.map === map && misfit(pair) < SAME_SHIFT);
    const sharing = (pair) => alike.filter(({ from, to }) => from === pair.from || to === pair.to);
    const group = alike.filter((pair) => least(sharing(pair), misfit) === pair);
    return { group, cost: Math.hypot(shift.x, shift.y) / 100 - group.length };
  });
  return least(groups, ({ cost }) => cost).group;
}

// The shift, turn and zoom that best take each `from` to its `to`, by least squares. The corners'
// own sizes weigh against any turn or zoom, so that one or two of them give little but a shift.
function motionOf(pairs) {
  const [from, to] = ["from", "to"].map((end) => ({
    x: sum(pairs, (pair) => pair[end].x) / pairs.length,
    y: sum(pairs, (pair) => pair[end].y) / pairs.length,
  }));
  const steady = sum(pairs, (pair) => pair.from.size ** 2);
  let [along, across, spread] = [steady, 0, steady];
  for (const pair of pairs) {
    const [x, y] = [pair.from.x - from.x, pair.from.y - from.y];
    along += x * (pair.to.x - to.x) + y * (pair.to.y - to.y);
    across += x * (pair.to.y - to.y) - y * (pair.to.x - to.x);
    spread += x * x + y * y;
  }
  const [cos, sin] = [along / spread, across / spread];
  return ({ x, y, size, angle }) => ({
    x: to.x + cos * (x - from.x) - sin * (y - from.y),
    y: to.y + sin * (x - from.x) + cos * (y - from.y),
    size: size * Math.hypot(cos, sin),
    angle: angle + Math.atan2(sin, cos),
  });
}

function isInView({ indices }, height) {
  const fits = (place, length, size) => place > size && place < length - size;
  return indices.some(({ x, y, size }) => fits(x, 1, size) && fits(y, height, size));
}

// How unlikely a reading is to be of that track's card. Infinity if it is another card.
function unlikeness(track, read, map, height) {
  const apart = track.map === map ? gap(track, read) : null;
  if (!isSameCard(track, read)) return apart !== null && apart < SAME_PLACE ? 1 + apart : Infinity;
  if (apart === null) return 2 * ACROSS_A_CARD;
  if (apart < ACROSS_A_CARD) return Math.max(apart, SAME_PLACE); // in a tie, the older track wins
  // If its old place is in view and empty, the card was moved. Otherwise this is its twin.
  return isInView(track, height) ? 3 * ACROSS_A_CARD : Infinity;
}

export class Evidence {
  #tracks = [];
  #maps = 0; // a frame that shares no card with any map starts another

  // The cards that are believed in, as they lie, each `{id, rank, suit, doubtful}`.
  get cards() {
    const believed = this.#tracks.filter((track) => track.isBelieved);
    return [...new Set(believed.map(({ map }) => map))]
      .flatMap((map) => inReadingOrder(believed.filter((track) => track.map === map)))
      .map((track) => track.card);
  }

  // Takes a frame's cards as the reader gives them, and the frame's height divided by its width.
  // Returns an id for each, which `cards` uses too once that card is believed in.
  add(cards, height) {
    const reads = cards.map((card) => ({
      ...card,
      indices: card.marks.map((mark) => ({ ...mark, y: mark.y * height })),
    }));
    const known = this.#moveMapTo(reads);
    // A badly blurred frame is all doubts, and can't be placed.
    if (known === null && cards.every((card) => card.doubtful)) return cards.map(() => null);
    const map = known ?? this.#maps++;
    const tracks = this.#tracksOf(reads, map, height);
    // A blurred frame misses most cards, which says nothing against them.
    const expected = this.#tracks.filter((track) => track.map === map && isInView(track, height));
    const missed = expected.filter((track) => !tracks.includes(track));
    if (missed.filter((track) => track.isBelieved).length < reads.length) {
      for (const track of missed) track.missed += 1;
    }
    for (const track of missed) {
      if (reads.some((read) => gap(track, read) < SAME_PLACE)) track.mistaken += 1;
    }
    for (const [at, track] of tracks.entries()) track.add(reads[at], map);
    return tracks.map(({ id }) => id);
  }

  // Returns the map that the frame shows part of, if there is one.
  #moveMapTo(reads) {
    const candidates = cornerPairs(this.#tracks, reads);
    if (!candidates.length) return null;
    const pairs = agreeingPairs(candidates);
    const [{ map }] = pairs;
    const move = motionOf(pairs);
    for (const track of this.#tracks) {
      if (track.map === map) track.indices = track.indices.map(move);
    }
    return map;
  }

  // A track for each reading. The likeliest matches are made first.
  #tracksOf(reads, map, height) {
    const matches = reads
      .flatMap((read, at) =>
        this.#tracks.map((track) => ({ at, track, cost: unlikeness(track, read, map, height) })),
      )
      .filter(({ cost }) => cost < Infinity)
      .sort((one, other) => one.cost - other.cost);
    const tracks = reads.map(() => null);
    for (const { at, track } of matches) if (!tracks.includes(track)) tracks[at] ??= track;
    return tracks.map((track) => track ?? this.#newTrack());
  }

  #newTrack() {
    this.#tracks.push(new Track(this.#tracks.length));
    return this.#tracks.at(-1);
  }
}
