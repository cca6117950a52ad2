// Turns indices (the rank and suit printed in a card's corner) into cards: which indices to
// believe, what each card is, and how sure that is.

import { joinCorners } from "./corners.js";
import { clarity, likeliest } from "./namer.js";
import { inReadingOrder } from "./order.js";
import { bulk } from "./poses.js";

const LEAST_SCORE = 0.3;
const LEAST_PRESENCE = 0.6;
const SURE = 0.9;
const CLEAR = 0.99;
// A jumbo index is twice as large as a standard one, and two decks may be mixed.
const MOST_ODDNESS_IF_CLEAR = 2.4;
const MOST_ODDNESS = 1.6;
const COLOURS = { s: "black", c: "black", h: "red", d: "red" };

/** Cards in reading order, each `{rank, suit, sureness, doubtful, indices}`, clearest index first. */
export function gatherCards(indices) {
  const groups = joinCorners(ofOneSize(indices.filter(({ score }) => score > LEAST_SCORE)));
  return inReadingOrder(groups.filter((group) => presence(group) > LEAST_PRESENCE).map(toCard));
}

/** Real indices in a photo are about one size. Others are faces on court cards, or the cloth. */
function ofOneSize(indices) {
  const sure = indices.filter((index) => clarity(index) > CLEAR && index.ranks.Joker < 0.5);
  if (sure.length < 2) return indices;
  const usual = sure.map(bulk).sort((one, other) => one - other)[sure.length >> 1];
  return indices.filter((index) => {
    const oddness = Math.max(bulk(index) / usual, usual / bulk(index));
    return oddness < (clarity(index) > CLEAR ? MOST_ODDNESS_IF_CLEAR : MOST_ODDNESS);
  });
}

function presence(group) {
  return 1 - group.reduce((none, { score }) => none * (1 - score), 1);
}

function toCard(group) {
  const [rank, rankProbability] = likeliest(together(group, "ranks"));
  const suits = together(group, "suits");
  const suit = rank === "Joker" ? null : likeliest(suits)[0];
  const colourProbability = Object.keys(suits)
    .filter((name) => suit === null || COLOURS[name] === COLOURS[suit])
    .reduce((sum, name) => sum + suits[name], 0);
  const sureness = presence(group) * group[0].rightWayRound * rankProbability * colourProbability;
  const indices = group.sort((one, other) => clarity(other) - clarity(one));
  return { rank, suit, sureness, doubtful: sureness < SURE, indices };
}

/**
 * The probabilities of each name, given all of a card's indices. They share their print and their
 * blur, and so their mistakes: four count for as much as two separate witnesses.
 */
function together(group, field) {
  const weight = ({ score }) => score / Math.sqrt(group.length);
  const odds = Object.keys(group[0][field]).map((name) => [
    name,
    group.reduce((product, index) => product * index[field][name] ** weight(index), 1),
  ]);
  const total = odds.reduce((sum, [, each]) => sum + each, 0);
  return Object.fromEntries(odds.map(([name, each]) => [name, each / total]));
}
