// Cuts an upright crop around a corner index, as if it were seen from straight above.

import { axes, bulk } from "./poses.js";

const OUTSIDE = 128;
// Sampling a level in which the index is much larger than in the crop would skip pixels.
const MOST_SHRINKING = 1.35;

/** The crop that the second net takes, as training/learning/namer.py makes it. */
export function crop(levels, pose, { width, height, indexSize }) {
  const suits = (level) => level.scale * bulk(pose) <= indexSize * MOST_SHRINKING;
  const level = levels.find(suits) ?? levels.at(-1);
  const { across, down } = axes({ ...pose, size: (pose.size * level.scale) / indexSize });
  const corner = (at, middle) =>
    middle * level.scale - 0.5 - (across[at] * (width - 1) + down[at] * (height - 1)) / 2;
  const start = [corner(0, pose.x), corner(1, pose.y)];
  return standardised(sampled(level, width, height, start, across, down));
}

/** A grid of points from the level, each blended from the four pixels around it. */
function sampled({ data, width, height }, columns, rows, start, across, down) {
  const values = new Float32Array(columns * rows * 3).fill(OUTSIDE);
  for (let row = 0, to = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, to += 3) {
      const x = start[0] + column * across[0] + row * down[0];
      const y = start[1] + column * across[1] + row * down[1];
      if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) continue;
      const left = x | 0;
      const top = y | 0;
      for (let channel = 0; channel < 3; channel++) {
        const above = (top * width + left) * 4 + channel;
        const below = above + width * 4;
        const upper = data[above] + (data[above + 4] - data[above]) * (x - left);
        const lower = data[below] + (data[below + 4] - data[below]) * (x - left);
        values[to + channel] = upper + (lower - upper) * (y - top);
      }
    }
  }
  return values;
}

function standardised(values) {
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] * values[at];
  }
  const mean = sum / values.length;
  const spread = Math.sqrt(Math.max(0, squares / values.length - mean ** 2)) + 0.02 * 255;
  for (let at = 0; at < values.length; at++) values[at] = (values[at] - mean) / spread;
  return values;
}
