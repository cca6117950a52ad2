// Adding a photo's cards to those already in a tray. It knows no rule: `wants` is what the form says.
//
// A tray is the keypad's list of items, with null for a gap. An item from a photo also has `seen`,
// its rank and suit, and `doubtful`. It is `checked` once a person has said that it is right.
// `wants` has:
//   keys     the cards that can be entered
//   decks    how many copies of a card there can be, and `jokers` likewise
//   count    how many cards are expected, or 0 for any number
//   spare    a card that may lie beside them and isn't one of them
//   entered  cards that have been sent already, and may be in the photo all the same
//   rows     the lengths of the rows that the tray is divided into, if it is

import { colour, notation } from "../names.js";

const LOOKS_LIKE = { s: "c", c: "s", h: "d", d: "h" };

// Takes the first item that fits out of the list.
function take(list, fits) {
  const at = list.findIndex(fits);
  return at < 0 ? undefined : list.splice(at, 1)[0];
}

const range = (start, length) => Array.from({ length }, (_, at) => start + at);

// Each row as the places that it has in the tray.
export function placesByRow(rows) {
  let start = 0;
  return rows.map((length) => {
    start += length;
    return range(start - length, length);
  });
}

function isPartlyFilled(tray, places) {
  return places.some((at) => tray[at]) && !places.every((at) => tray[at]);
}

const hasSeen = (items, read) => items.some((item) => item?.seen === notation(read));

// With two decks, the next player's hand may hold a card that the last one had too.
function showsNextRow(tray, cards, wants) {
  const hasNewCard = cards.some((read) => !hasSeen(tray, read));
  const rows = placesByRow(wants.rows);
  return rows.length > 0 && hasNewCard && !rows.some((places) => isPartlyFilled(tray, places));
}

// The tray's items that may appear in this photo again, and mustn't be counted twice.
function mayBeRepeated(tray, cards, wants) {
  if (showsNextRow(tray, cards, wants)) return [];
  const itemsIn = (places) => places.map((at) => tray[at]).filter(Boolean);
  const holdsThemAll = (places) => cards.every((read) => hasSeen(itemsIn(places), read));
  const rows = placesByRow(wants.rows);
  const underWay = rows.filter((places) => isPartlyFilled(tray, places));
  // With two decks, a card in an unfinished hand may be a second copy of one in a finished hand.
  const mayShowTwins = wants.decks > 1 && underWay.length > 0 && cards.length <= wants.rows[0];
  return mayShowTwins && !rows.some(holdsThemAll) ? itemsIn(underWay.flat()) : tray.filter(Boolean);
}

function sightings(tray, cards, wants, elsewhere) {
  const counted = tray.filter(Boolean);
  const unmatched = mayBeRepeated(tray, cards, wants).filter((item) => !elsewhere.includes(item));
  return cards.map((read) => {
    const seen = notation(read);
    const card = [read.rank + colour(read), read.rank].find((key) => wants.keys.includes(key));
    const item = { card, seen, doubtful: read.doubtful };
    if (!card) return { read, item, fate: "lacking" };

    // A tapped card has no suit, so it matches by its key. Not with rows: it may be another
    // player's.
    const wasTapped = (other) => (!other.seen || other.changed) && !wants.rows.length;
    const earlier =
      take(unmatched, (other) => other.seen === seen) ??
      take(unmatched, (other) => wasTapped(other) && other.card === card);
    if (earlier) {
      earlier.seen = seen;
      earlier.doubtful &&= read.doubtful;
      return { read, item: earlier, fate: "again" };
    }
    const copies = counted.filter((other) => other.seen === seen).length;
    if (copies >= (read.suit ? wants.decks : wants.jokers)) return { read, item, fate: "twice" };
    counted.push(item);
    return { read, item, fate: "new" };
  });
}

const newOnes = (found) => found.filter(({ fate }) => fate === "new");

// Leaves out the already sent cards that an earlier photo left out. Returns the other sent cards.
function leaveOutAsBefore(found, wants, enteredSeen) {
  const unseen = [...wants.entered];
  for (const [seen, card] of enteredSeen) {
    const isStillEntered = take(unseen, (other) => other === card);
    const sighting = newOnes(found).find(({ item }) => item.seen === seen);
    if (isStillEntered && sighting) sighting.fate = "entered";
  }
  return unseen;
}

// Leaves out cards that were sent earlier, if that brings the count nearer to the one expected. The
// photo then probably shows all of the player's cards, and not just the new ones.
function leaveOutEntered(tray, found, wants, enteredSeen) {
  const unseen = leaveOutAsBefore(found, wants, enteredSeen);
  const candidates = newOnes(found);
  const surplus = tray.filter(Boolean).length + candidates.length - wants.count;
  const isOnlyTheSpare = surplus === 1 && candidates.some(({ item }) => item.card === wants.spare);
  const matches = unseen
    .map((card) => take(candidates, ({ item }) => item.card === card))
    .filter(Boolean);
  if (isOnlyTheSpare || Math.abs(surplus - matches.length) >= surplus) return;
  for (const match of matches) {
    match.fate = "entered";
    enteredSeen.set(match.item.seen, match.item.card);
  }
}

// If as many cards were read twice as are missing, each duplicate is probably a misreading of the
// other suit of its colour. Adds them as that suit, marked doubtful.
function admitLookAlikes(tray, found, wants) {
  const counted = [...tray.filter(Boolean), ...newOnes(found).map(({ item }) => item)];
  const inPhoto = found.filter(({ fate }) => fate === "new" || fate === "again").length;
  const missing = wants.rows.length ? wants.rows[0] - inPhoto : wants.count - counted.length;
  const copies = found.filter(({ fate, read }) => fate === "twice" && read.suit);
  if (copies.length !== missing) return;
  for (const copy of copies) {
    const seen = notation({ rank: copy.read.rank, suit: LOOKS_LIKE[copy.read.suit] });
    if (counted.filter((item) => item.seen === seen).length >= wants.decks) continue;
    copy.fate = "new";
    counted.push(Object.assign(copy.item, { seen, doubtful: true }));
  }
}

// Removes the spare card if the tray has one card too many, and returns whether it did. If the tray
// is just full, the spare may have taken the place of a card that wasn't seen, so it is doubtful.
function leaveOutSpare(tray, wants) {
  const mayBeSpare = (item) => item?.seen && !item.checked && item.card === wants.spare;
  const at = tray.findIndex(mayBeSpare);
  const surplus = tray.filter(Boolean).length - wants.count;
  if (at < 0) return false;
  if (surplus === 0) Object.assign(tray[at], { doubtful: true, mayBeSpare: true });
  if (surplus === 1) tray.splice(at, 1);
  return surplus === 1;
}

// The tray's free places. Cards that don't all fit in a partly filled row go in the next row.
function freePlaces(tray, needed, wants) {
  const isFree = (at) => !tray[at];
  if (!wants.rows.length) return range(0, tray.length + needed).filter(isFree);
  const rows = placesByRow(wants.rows);
  const fits = (places) => places.filter(isFree).length >= needed || places.every(isFree);
  const first = Math.max(rows.findIndex(fits), 0);
  return rows.slice(first).flat().filter(isFree);
}

function putAt(tray, at, item) {
  while (tray.length < at) tray.push(null);
  tray[at] = item;
}

function put(tray, found, wants) {
  const arrivals = newOnes(found);
  const places = freePlaces(tray, arrivals.length, wants);
  for (const arrival of arrivals) {
    const at = places.shift();
    if (at === undefined) arrival.fate = "no-room";
    else putAt(tray, at, arrival.item);
  }
}

// For a card that was left out or removed, and that the player says is there.
export function bringBack(tray, item, wants) {
  const [at] = freePlaces(tray, 1, wants);
  Object.assign(item, { doubtful: false, checked: true });
  if (at !== undefined) putAt(tray, at, item);
}

// Adds a photo's cards to the tray. Returns each in `found` as `{read, item, fate}`, where `fate`
// says whether it was added or why not. `enteredSeen` lasts from photo to photo: it maps `seen` to
// `card` for each card that was left out as already sent. `elsewhere` are items that are known not
// to be among these cards.
export function tally(tray, cards, wants, enteredSeen, elsewhere = []) {
  const found = sightings(tray, cards, wants, elsewhere);
  if (wants.count) leaveOutEntered(tray, found, wants, enteredSeen);
  admitLookAlikes(tray, found, wants);
  put(tray, found, wants);
  const spareLeftOut = wants.count > 0 && leaveOutSpare(tray, wants);
  return { found, spareLeftOut };
}
