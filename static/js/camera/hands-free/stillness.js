// Finds the times at which the table is at rest, by comparing tiny pictures of it, which costs almost
// nothing. A picture is COLUMNS × ROWS pixels of RGBA.

export const [COLUMNS, ROWS] = [48, 36];
const LEAST_CHANGE = 14; // of 255, in one colour of one cell
const LEAST_CELLS = 4;
const NEW_LIGHT = 1.5; // times as bright or as dim
const NEAR = 7; // index lengths from a card's corner
// If only things far from the cards move, the table counts as at rest for this many seconds at a time.
const FIDGETING = { after: 1, for: 4 };

export class Stillness {
  /** Those of the cards that the reader saw last. */
  marks = [];
  #previous = null;
  #rest = null;
  #fidgetingSince = 0;

  /** Gives `{since, until}`, the same object for as long as the rest lasts, or else null. */
  see(picture, now, aspect) {
    const touchesCards = (cells) =>
      isMotion(cells.filter((cell) => this.#isNearACard(cell, aspect)));
    const moved = changedCells(this.#previous ?? picture, picture);
    const isMoving = isMotion(moved);
    this.#previous = picture;

    if (this.#rest) {
      // Against its first picture, so that a slow movement ends it too.
      const changed = changedCells(this.#rest.picture, picture);
      const isFidgeting =
        this.#rest.isAmidFidgets && isMoving && now - this.#rest.since < FIDGETING.for;
      if (isFidgeting ? touchesCards(changed) : isMotion(changed)) this.#rest = null;
    }
    if (this.#rest || !isMoving || touchesCards(moved)) this.#fidgetingSince = now;
    if (!isMoving || now - this.#fidgetingSince > FIDGETING.after) {
      this.#rest ??= { since: now, picture, isAmidFidgets: isMoving };
    }
    if (this.#rest) this.#rest.until = now;
    return this.#rest;
  }

  /** Ends the rest, so that the next picture begins a new one. */
  startAfresh() {
    this.#rest = null;
  }

  #isNearACard(cell, aspect) {
    const x = ((cell % COLUMNS) + 0.5) / COLUMNS;
    const y = (Math.floor(cell / COLUMNS) + 0.5) / ROWS;
    return this.marks.some(
      (mark) => Math.hypot(x - mark.x, (y - mark.y) / aspect) < NEAR * mark.size,
    );
  }
}

const isMotion = (cells) => cells.length >= LEAST_CELLS;

// A light that drifts changes no cell, and one that is switched changes all.
function changedCells(before, now) {
  const gain = brightness(now) / brightness(before);
  const isNewLight = gain > NEW_LIGHT || gain < 1 / NEW_LIGHT;
  const differs = (at) => Math.abs(now[at] - before[at] * gain) > LEAST_CHANGE;
  const cells = [];
  for (let at = 0; at < now.length; at += 4) {
    if (isNewLight || differs(at) || differs(at + 1) || differs(at + 2)) cells.push(at / 4);
  }
  return cells;
}

function brightness(pixels) {
  let total = 0;
  for (let at = 0; at < pixels.length; at += 4) total += pixels[at + 1] + 8; // never 0
  return total;
}
