// Where cards lie on the table, as if it were seen from above.
//
// A corner is `{x, y, size, angle, side}` in the picture. Its lengths are in focal lengths from the
// picture's middle, and its side runs from −1, surely a left-hand corner, to 1. A card has its
// `corners`, and the `tilt` of the camera that saw it, in radians from overhead.

const DEGREE = Math.PI / 180;
const FOCAL_LENGTH = 0.77; // of the picture's long side, on most phones and webcams
const TILTS = [0, 10, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65].map((degrees) => degrees * DEGREE);
const USUAL_TILT = 40 * DEGREE;
// A card's corners lie on a circle round its middle, at this angle from its length.
const DIAGONAL = 35 * DEGREE;
const USUAL_RADIUS = 2.6; // index lengths
const RADIUS_OF_A_CARD = 0.47; // card lengths

export const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
const mean = (items, measure) => sum(items, measure) / items.length;
export const best = (items, measure) =>
  items.reduce((most, item) => (measure(item) > measure(most) ? item : most), items[0]);
const pairsOf = (items) => items.flatMap((one, at) => items.slice(at + 1).map((two) => [one, two]));

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
export const isOpposed = (one, other) => Math.cos(one.angle - other.angle) < 0;
const twist = (one, other) => Math.atan(Math.tan(other.angle - one.angle));

/** A corner, from a mark that the reader found in a picture `aspect` times as wide as high. */
export function cornerAt({ x, y, size, angle, onRight }, aspect) {
  const unit = FOCAL_LENGTH * Math.max(1, 1 / aspect);
  const [right, below] = [(x - 0.5) / unit, (y - 0.5) / aspect / unit];
  return { x: right, y: below, size: size / unit, angle, side: onRight * 2 - 1 };
}

function fromAbove({ x, y, size, angle, side }, tilt) {
  const onTable = (right, below) => {
    // Points near the horizon would be any distance away.
    const nearness = Math.max(0.15, Math.cos(tilt) + below * Math.sin(tilt));
    return { x: (right * Math.cos(tilt)) / nearness, y: below / nearness };
  };
  const [foot, head] = [
    onTable(x, y),
    onTable(x + size * Math.sin(angle), y - size * Math.cos(angle)),
  ];
  const turned = Math.atan2(head.x - foot.x, foot.y - head.y);
  return { ...foot, size: distance(foot, head), angle: turned, side };
}

/** Where a point lies as a pose `{x, y, angle}` sees it. */
function seenFrom({ x, y, angle }, point) {
  const [right, below] = [point.x - x, point.y - y];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { across: right * cos + below * sin, down: below * cos - right * sin };
}

/** The angle between a card's length and the line from one of its corners to another. */
function bearing(one, other) {
  const { across, down } = seenFrom({ ...one, angle: one.angle + twist(one, other) / 2 }, other);
  return Math.atan2(Math.abs(across), Math.abs(down));
}

/** The tilt at which these cards, each a list of corners, look most like cards. */
export function tiltOf(cards) {
  const misfit = (error, spread) => Math.min(4, (error / spread) ** 2);
  const pairMisfit = ([one, other]) => {
    const line = bearing(one, other);
    const wrongness = isOpposed(one, other)
      ? Math.min(line, Math.abs(line - DIAGONAL))
      : line - Math.PI / 2;
    const ratio = Math.log(one.size / other.size);
    return misfit(ratio, 0.12) + misfit(twist(one, other), 0.1) + misfit(wrongness, 0.1);
  };
  return best(TILTS, (tilt) => {
    const pairs = cards.flatMap((corners) => pairsOf(corners.map((each) => fromAbove(each, tilt))));
    return -sum(pairs, pairMisfit) - misfit(tilt - USUAL_TILT, 30 * DEGREE);
  });
}

// A card's middle, its angle, and how far its corners are from its middle. Without two corners that
// are diagonally apart, that is taken to be `radius` index lengths.
function outline(card, tilt, radius = USUAL_RADIUS) {
  const corners = card.corners.map((corner) => fromAbove(corner, tilt));
  const size = mean(corners, (corner) => corner.size);
  const diagonal = best(
    pairsOf(corners).filter((pair) => isOpposed(...pair) && bearing(...pair) > DIAGONAL / 2),
    (pair) => distance(...pair),
  );
  const reach = diagonal ? distance(...diagonal) / 2 : radius * size;
  const middles =
    diagonal ??
    corners.map(({ x, y, angle, side }) => {
      const [across, down] = [-side * Math.sin(DIAGONAL) * reach, Math.cos(DIAGONAL) * reach];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return { x: x + across * cos - down * sin, y: y + across * sin + down * cos };
    });
  const [x, y] = [mean(middles, (middle) => middle.x), mean(middles, (middle) => middle.y)];
  const angle = corners[0].angle + mean(corners, (corner) => twist(corners[0], corner));
  return { x, y, angle, reach, radius: reach / size };
}

/** How far a card's middle is from that of a `known` one, in card lengths. */
export function gap(known, card) {
  const place = outline(known, card.tilt);
  return (distance(place, outline(card, card.tilt, place.radius)) / place.reach) * RADIUS_OF_A_CARD;
}

/** Whether a corner of `other` shows where `card` would hide it, if `card` lay on top. */
export function isUnder(card, other) {
  const place = outline(card, card.tilt);
  return other.corners.some((corner) => {
    const { across, down } = seenFrom(place, fromAbove(corner, card.tilt));
    const [width, length] = [Math.sin(DIAGONAL) * place.reach, Math.cos(DIAGONAL) * place.reach];
    return Math.abs(across) < width * 1.05 && Math.abs(down) < length * 1.1;
  });
}

export const isInThePlaceOf = (one, other, within) =>
  distance(one, other) < within * one.size && !isOpposed(one, other);
