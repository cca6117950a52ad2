// How an index lies in a picture. A pose is `{x, y, size, angle, widening, skew, mirrored}`.
// Seen at a slant, an index is wider or narrower than it was printed, by a factor whose logarithm is
// `widening`, and its right side is lower than its left, by `skew` for each unit of printed width.

/** The steps in the picture, each `[x, y]`, that go one index size across and down the card. */
export function axes({ size, angle, widening, skew, mirrored }) {
  const [cos, sin] = [Math.cos(angle) * size, Math.sin(angle) * size];
  const way = mirrored ? -1 : 1;
  const [level, drop] = [Math.exp(widening) * way, skew * way];
  return { across: [level * cos - drop * sin, level * sin + drop * cos], down: [-sin, cos] };
}

/** A step in the picture as `[across, down]` along these axes. */
export function along({ across, down }, [x, y]) {
  const area = across[0] * down[1] - across[1] * down[0];
  return [(x * down[1] - y * down[0]) / area, (y * across[0] - x * across[1]) / area];
}

/** The pose after a move, which is a pose as the index sees it, with the logarithm of its size. */
export function moved(pose, [x, y, growth, angle, widening = 0, skew = 0]) {
  const { across, down } = axes(pose);
  const inPicture = (step) => [0, 1].map((at) => across[at] * step[0] + down[at] * step[1]);
  const turned = axes({ size: Math.exp(growth), angle, widening, skew });
  const [shift, newDown] = [[x, y], turned.down].map(inPicture);
  const upright = { across: [newDown[1], -newDown[0]], down: newDown };
  const [level, drop] = along(upright, inPicture(turned.across));
  return {
    ...pose,
    x: pose.x + shift[0],
    y: pose.y + shift[1],
    size: Math.hypot(...newDown),
    angle: Math.atan2(-newDown[0], newDown[1]),
    widening: Math.log(Math.abs(level)),
    skew: drop * Math.sign(level),
  };
}

/** The size of an unslanted index that covers as much of the picture. */
export function bulk({ size, widening }) {
  return size * Math.exp(widening / 2);
}

/** Where the other lies as the index sees it: `[across, down]`, in index sizes. */
export function offset(index, other) {
  return along(axes(index), [other.x - index.x, other.y - index.y]);
}

/** Sorts by score, and drops any pose for which `isRepeat(better, pose)`. */
export function withoutRepeats(poses, isRepeat) {
  const kept = [];
  for (const pose of [...poses].sort((one, other) => other.score - one.score)) {
    if (!kept.some((better) => isRepeat(better, pose))) kept.push(pose);
  }
  return kept;
}
