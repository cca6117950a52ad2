// Searches the picture, at each size, for what may be corner indices. The neural net that does it
// is made by training/learning/finder.py.

import { highlight } from "./advice.js";
import { sigmoid } from "./nets.js";
import { withoutRepeats } from "./poses.js";

// Enough for a whole deck, and a bound on the time that a cluttered photo takes.
const MOST_CANDIDATES = 220;

/** Poses in the picture's pixels, likeliest first. Each keeps its `score` here as its `hunch`. */
export function findCandidates(finder, levels, leastHunch) {
  const searched = levels.filter((level) => level.searched);
  // A dim photo is brightened.
  const white = Math.min(255, highlight(levels) * 1.15);
  const candidates = searched.flatMap((level) => search(finder, level, white, leastHunch));
  return withoutRepeats(candidates, isSameGuess).slice(0, MOST_CANDIDATES);
}

// Guesses that disagree on which way is up are both kept, for the second net to settle.
function isSameGuess(one, other) {
  const distance = Math.hypot(one.x - other.x, one.y - other.y) / one.size;
  return distance < 0.22 && Math.cos(one.angle - other.angle) > 0.8;
}

function search(finder, { data, width, height, scale }, white, leastHunch) {
  const input = new Float32Array(width * height * 3);
  const gain = 1 / white;
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    input[to] = data[from] * gain - 0.5;
    input[to + 1] = data[from + 1] * gain - 0.5;
    input[to + 2] = data[from + 2] * gain - 0.5;
  }
  const { values, shape } = finder.run(input, [1, height, width, 3]);
  const [, , columns, depth] = shape;
  const least = Math.log(leastHunch / (1 - leastHunch));
  const found = [];
  // The net answers for a block of four cells at once: their four scores, then each other part.
  for (let block = 0; block * depth < values.length; block++) {
    for (let cell = 0; cell < 4; cell++) {
      const at = block * depth + cell;
      if (values[at] < least) continue;
      const score = sigmoid(values[at]);
      const [across, down, growth, sine, cosine] = [1, 2, 3, 4, 5].map((n) => values[at + 4 * n]);
      const column = (block % columns) * 2 + (cell % 2);
      const row = Math.floor(block / columns) * 2 + Math.floor(cell / 2);
      found.push({
        x: ((column + across) * finder.stride) / scale,
        y: ((row + down) * finder.stride) / scale,
        size: (Math.exp(growth) * finder.usualSize) / scale,
        angle: Math.atan2(sine, cosine),
        widening: 0,
        skew: 0,
        score,
        hunch: score,
      });
    }
  }
  return found;
}
