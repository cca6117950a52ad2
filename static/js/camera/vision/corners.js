// Which indices belong to one card. A card shows up to four, and two decks can show the same card
// twice, so indices are joined only if they lie as the corners of one card do.

import { along, axes } from "./poses.js";

// Costs are negative logarithms of likelihoods. Past this, two cards are the better explanation.
const MOST_COST = 8.5;
// Knowing whether an index is in a left or a right corner tells two equal cards in a fan from the
// two top corners of one card.
const WEIGHT_OF_SIDE = 1.7;

// How one card's indices lie in a slanted photo, as [usual, spread]. Lengths are in index sizes,
// and all but the twist and the two leans are logarithms.
const TWIST = [0, 0.12];
const SIZE_RATIO = [0, 0.22];
const TOP_LENGTH = [0.95, 0.4];
const TOP_LEAN = [0, 0.27];
const SIDE_LENGTH = [1.3, 0.45];
const SIDE_LEAN = [0, 0.07];
const DIAGONAL_SLOPE = [-0.33, 0.33];

/** The indices in groups, one for each card. The likeliest pairs are joined first. */
export function joinCorners(indices) {
  const groups = new Map(indices.map((index) => [index, [index]]));
  const pairs = indices
    .flatMap((one, at) => indices.slice(at + 1).map((other) => ({ one, other })))
    .map((pair) => ({ ...pair, cost: cost(pair.one, pair.other) }))
    .filter((pair) => pair.cost < MOST_COST)
    .sort((first, second) => first.cost - second.cost);
  for (const { one, other } of pairs) {
    const [ours, theirs] = [groups.get(one), groups.get(other)];
    if (ours === theirs || !canJoin(ours, theirs)) continue;
    const joined = [...ours, ...theirs];
    for (const index of joined) groups.set(index, joined);
  }
  return [...new Set(groups.values())];
}

function canJoin(ours, theirs) {
  const fits = (one) => theirs.every((other) => placingCost(one, other) < MOST_COST);
  return ours.length + theirs.length <= 4 && ours.every(fits);
}

function cost(one, other) {
  return placingCost(one, other) - Math.log(agreement(one, other));
}

/** The probability that two indices name the same card. */
function agreement(one, other) {
  const same = (field) =>
    Object.keys(one[field]).reduce((sum, name) => sum + one[field][name] * other[field][name], 0);
  const jokers = one.ranks.Joker * other.ranks.Joker;
  return jokers + (same("ranks") - jokers) * same("suits");
}

function placingCost(one, other) {
  const { opposed, twist, growth, across, down } = relation(one, other);
  const unlikeness = misfit(twist, TWIST) + misfit(growth, SIZE_RATIO);
  const width = Math.abs(across);
  // If the other lies to the right, this one should be in a left-hand corner.
  const [near, far] = [one, other].map(({ onRight }) => (across > 0 ? 1 - onRight : onRight));

  if (!opposed) {
    const shape = misfit(Math.log(width), TOP_LENGTH) + misfit(down / width, TOP_LEAN);
    return unlikeness + shape + sideCost(near * (1 - far));
  }
  if (down <= 0) return Infinity;
  const diagonal = misfit(Math.log(width / down), DIAGONAL_SLOPE) + sideCost(near * far);
  const sidesDiffer = near * (1 - far) + far * (1 - near);
  const alongOneSide = misfit(width / down, SIDE_LEAN) + sideCost(sidesDiffer);
  return unlikeness + misfit(Math.log(down), SIDE_LENGTH) + Math.min(diagonal, alongOneSide);
}

/**
 * Where the other index lies on the card of the first, with the slant undone; whether it is upside
 * down from there; and how far it is from being parallel and of the same size.
 */
function relation(one, other) {
  const opposed = Math.cos(other.angle - one.angle) < 0;
  const ours = axes(one);
  const theirs = axes({ ...other, angle: other.angle + (opposed ? Math.PI : 0) });
  const mean = (axis) => ours[axis].map((part, at) => (part + theirs[axis][at]) / 2);
  const card = { across: mean("across"), down: mean("down") };
  const [across, down] = along(card, [other.x - one.x, other.y - one.y]);
  const [twist, growth] = along(
    card,
    ours.down.map((part, at) => theirs.down[at] - part),
  );
  return { opposed, twist, growth, across, down };
}

function misfit(value, [usual, spread]) {
  return ((value - usual) / spread) ** 2 / 2;
}

function sideCost(probability) {
  return -Math.log(probability + 0.002) * WEIGHT_OF_SIDE;
}
