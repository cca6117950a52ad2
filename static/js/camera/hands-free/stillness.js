// Tells a still table from a moving one by comparing tiny pictures, which costs almost nothing.

export const [COLUMNS, ROWS] = [48, 36];
const LEAST_CHANGE = 14; // of 255, in one colour of one cell
const LEAST_CELLS = 4;
const NEW_LIGHT = 1.5; // times as bright or as dim
const NEAR = 7; // index lengths from a card's corner

/**
 * The cells, by number, that differ between two pictures of COLUMNS × ROWS pixels of RGBA. A light
 * that drifts changes none, and one that is switched changes all.
 */
export function changedCells(before, now) {
  const gain = brightness(now) / brightness(before);
  const isNewLight = gain > NEW_LIGHT || gain < 1 / NEW_LIGHT;
  const differs = (at) => Math.abs(now[at] - before[at] * gain) > LEAST_CHANGE;
  const cells = [];
  for (let at = 0; at < now.length; at += 4) {
    if (isNewLight || differs(at) || differs(at + 1) || differs(at + 2)) cells.push(at / 4);
  }
  return cells;
}

export const isMotion = (cells) => cells.length >= LEAST_CELLS;

/** Those of the cells that are near any of the reader's marks. */
export function near(cells, marks, aspect) {
  return cells.filter((cell) => {
    const [x, y] = [((cell % COLUMNS) + 0.5) / COLUMNS, (Math.floor(cell / COLUMNS) + 0.5) / ROWS];
    return marks.some((mark) => Math.hypot(x - mark.x, (y - mark.y) / aspect) < NEAR * mark.size);
  });
}

function brightness(pixels) {
  let total = 0;
  for (let at = 0; at < pixels.length; at += 4) total += pixels[at + 1] + 8; // never 0
  return total;
}
