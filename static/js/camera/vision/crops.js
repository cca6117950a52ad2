// Cuts an upright crop around a corner index, as if it were seen from straight above.

import { axes, bulk } from "./poses.js";

const OUTSIDE = 128;
// Sampling a level in which the index is much larger than in the crop would skip pixels.
const MOST_SHRINKING = 1.35;

/** The crop that the second net takes, as training/learning/namer.py makes it. */
export function crop(levels, pose, { width, height, indexSize }) {
  const suits = (level) => level.scale * bulk(pose) <= indexSize * MOST_SHRINKING;
  const level = levels.find(suits) ?? levels.at(-1);
  const steps = axes({ ...pose, size: (pose.size * level.scale) / indexSize });
  const [[acrossX, acrossY], [downX, downY]] = [steps.across, steps.down];
  const values = new Float32Array(width * height * 3);
  for (let row = 0; row < height; row++) {
    const down = row + 0.5 - height / 2;
    for (let column = 0; column < width; column++) {
      const across = column + 0.5 - width / 2;
      const x = pose.x * level.scale + across * acrossX + down * downX;
      const y = pose.y * level.scale + across * acrossY + down * downY;
      sample(level, x - 0.5, y - 0.5, values, (row * width + column) * 3);
    }
  }
  return standardised(values);
}

function sample({ data, width, height }, x, y, values, at) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  if (left < 0 || top < 0 || left >= width - 1 || top >= height - 1) {
    values.fill(OUTSIDE, at, at + 3);
    return;
  }
  for (let channel = 0; channel < 3; channel++) {
    const above = (top * width + left) * 4 + channel;
    const below = above + width * 4;
    const upper = data[above] + (data[above + 4] - data[above]) * (x - left);
    const lower = data[below] + (data[below + 4] - data[below]) * (x - left);
    values[at + channel] = upper + (lower - upper) * (y - top);
  }
}

function standardised(values) {
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] ** 2;
  }
  const mean = sum / values.length;
  const spread = Math.sqrt(Math.max(0, squares / values.length - mean ** 2)) + 0.02 * 255;
  for (let at = 0; at < values.length; at++) values[at] = (values[at] - mean) / spread;
  return values;
}
