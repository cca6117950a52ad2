// What several readings of one still table add up to.
//
// A card has `corners` and `tilt` as in overhead.js, and:
//   name      such as "9s"
//   value     such as "9b", which is all that the game goes by
//   sureness  of that value, from 0 to 1
//   names     its name, and any other that a reading was sure of
//   isAgreed  there is no other
//   isClear   every reading was sure of this one

import { best, cornerAt, distance, isInThePlaceOf, isOpposed, sum, tiltOf } from "./overhead.js";

// In index lengths.
const SAME_CORNER = 0.35;
const UNMOVED = 0.12;
const ONE_CARD = 9;

export const isSure = (card) => card.sureness >= 0.9;
export const isLikely = (card) => card.sureness >= 0.6;
export const has = (cards, { name }) => cards.some((card) => card.name === name);
export const liesAsBefore = (card, before) =>
  card.corners.every((one) => before.corners.some((other) => isInThePlaceOf(one, other, UNMOVED)));

/** The cards in some readings, each a list of cards as vision/index.js gives them. */
export function cardsIn(readings, aspect) {
  const read = readings.flatMap((cards, reading) =>
    cards.filter((card) => card.suit).map((card) => sightingsOf(card, reading, aspect)),
  );
  const tilt = tiltOf(read);
  const groups = [];
  const corners = inSpots(read.flat()).map(cornerFrom);
  for (const corner of corners.sort((one, other) => one.isAlone - other.isAlone)) {
    const group = groups.find((others) => isOfOneCard(corner, others));
    if (group) group.push(corner);
    else groups.push([corner]);
  }
  return groups.map((corners) => ({ ...cardFrom(corners, readings.length), tilt }));
}

function sightingsOf(card, reading, aspect) {
  const { rank, suit, sureness, marks } = card;
  const [name, value] = [rank + suit, rank + ("sc".includes(suit) ? "b" : "r")];
  return marks.map((mark) => ({ ...cornerAt(mark, aspect), name, value, sureness, reading, card }));
}

// Each spot has what the readings made of one corner.
function inSpots(sightings) {
  const spots = [];
  for (const sighting of sightings) {
    const near = spots.filter(
      (spot) =>
        isInThePlaceOf(spot[0], sighting, SAME_CORNER) &&
        spot.every(({ reading }) => reading !== sighting.reading),
    );
    if (near.length) best(near, ([first]) => -distance(first, sighting)).push(sighting);
    else spots.push([sighting]);
  }
  return spots;
}

// Each sighting votes for what it says, and a sure one counts for far more than a doubtful one.
function vote(sightings) {
  const weight = ({ sureness }) => sureness ** 4;
  const backers = (field, leader) => sightings.filter((each) => each[field] === leader[field]);
  const ofValue = backers(
    "value",
    best(sightings, (each) => sum(backers("value", each), weight)),
  );
  const leader = best(ofValue, (each) => sum(backers("name", each), weight));
  const share = sum(ofValue, weight) / sum(sightings, weight);
  return { leader, sureness: share * Math.max(...ofValue.map(({ sureness }) => sureness)) };
}

function cornerFrom(sightings) {
  const side = sum(sightings, (each) => each.side) / sightings.length;
  const isAlone = sightings.every(({ card }) => card.marks.length === 1);
  const { leader, sureness } = vote(sightings);
  return { ...leader, sureness, side, isAlone, sightings };
}

// The reader can take one slanted card for two. Two cards that are alike show the same corner
// twice, or lie far apart.
function isOfOneCard(corner, others) {
  const wasJoined = (other) =>
    other.sightings.some((one) => corner.sightings.some(({ card }) => card === one.card));
  // In a deck with four indices, a lone corner's side is too often misjudged to go by.
  const hasRoom = corner.isAlone && others.length < 4 && others.some(({ side }) => side > 0.5);
  const isAcross = (other) =>
    corner.side * other.side < 0.5 || (hasRoom && distance(corner, other) > 2 * corner.size);
  const couldJoin = (other) =>
    other.name === corner.name &&
    distance(corner, other) < ONE_CARD * corner.size &&
    (isOpposed(corner, other) || isAcross(other));
  const isAlike = (other) => other.value === corner.value && wasJoined(other);
  return others.some(isAlike) || others.every(couldJoin);
}

function cardFrom(corners, readings) {
  const sightings = corners.flatMap((corner) => corner.sightings);
  const { leader } = vote(sightings);
  const sureness = Math.max(...corners.map((corner) => corner.sureness));
  const sure = sightings.filter(({ card }) => !card.doubtful);
  const names = new Set([leader.name, ...sure.map(({ name }) => name)]);
  const isAgreed = names.size === 1;
  const isClear = isAgreed && new Set(sure.map(({ reading }) => reading)).size === readings;
  return { name: leader.name, value: leader.value, names, corners, sureness, isAgreed, isClear };
}
