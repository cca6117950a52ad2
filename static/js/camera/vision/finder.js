// Searches the picture, at each size, for what may be corner indices. The neural net that does it
// is made by training/learning/finder.py.

import { highlight } from "./advice.js";
import { withoutRepeats } from "./crops.js";
import { sigmoid } from "./nets.js";

const LEAST_SCORE = 0.12;
// Enough for a whole deck, and a bound on the time that a cluttered photo takes.
const MOST_CANDIDATES = 220;

/** Poses in the picture's pixels, each `{x, y, size, angle, score}`, likeliest first. */
export function findCandidates(finder, levels) {
  const searched = levels.filter((level) => level.searched);
  // A dim photo is brightened.
  const white = Math.min(255, highlight(levels) * 1.15);
  const candidates = searched.flatMap((level) => search(finder, level, white));
  return withoutRepeats(candidates, isSameGuess).slice(0, MOST_CANDIDATES);
}

// Guesses that disagree on which way is up are both kept, for the second net to settle.
function isSameGuess(one, other, distance) {
  return distance < 0.22 && Math.cos(one.angle - other.angle) > 0.8;
}

function search(finder, { data, width, height, scale }, white) {
  const input = new Float32Array(width * height * 3);
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    input[to] = data[from] / white - 0.5;
    input[to + 1] = data[from + 1] / white - 0.5;
    input[to + 2] = data[from + 2] / white - 0.5;
  }
  const { values, shape } = finder.run(input, [1, height, width, 3]);
  const [, rows, columns, depth] = shape;
  const found = [];
  for (let cell = 0; cell < rows * columns; cell++) {
    const score = sigmoid(values[cell * depth]);
    if (score < LEAST_SCORE) continue;
    const [, across, down, growth, sine, cosine] = values.subarray(cell * depth);
    found.push({
      x: (((cell % columns) + across) * finder.stride) / scale,
      y: ((Math.floor(cell / columns) + down) * finder.stride) / scale,
      size: (Math.exp(growth) * finder.usualSize) / scale,
      angle: Math.atan2(sine, cosine),
      score,
    });
  }
  return found;
}
