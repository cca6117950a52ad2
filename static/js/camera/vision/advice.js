// Why a picture shows no cards. Brightness runs from 0 to 255.

const TOO_DARK = 24;
const DIM = 70;
// A sharp edge makes most of its rise within a few pixels of a picture this long.
const JUDGED_LENGTH = 800;
const LEAST_SHARPNESS = 0.45;
const LEAST_EDGE = 25;

/** The brightness of the brightest things in the picture, which cards usually are. */
export function highlight(levels) {
  return percentile(brightness(levels.at(-1)), 0.995);
}

export function isTooDark(levels) {
  return highlight(levels) < TOO_DARK;
}

export function fault(levels) {
  if (highlight(levels) < DIM) return "dark";
  return isBlurred(levels) ? "blurred" : "empty";
}

function isBlurred(levels) {
  const level =
    levels.find(({ width, height }) => Math.max(width, height) <= JUDGED_LENGTH) ?? levels.at(-1);
  const values = brightness(level);
  // A shaken photo is blurred in one direction only.
  return [1, level.width].some((stride) => {
    const [steep, wide] = [2, 12].map((pixels) => strongEdge(values, level.width, stride * pixels));
    return wide > LEAST_EDGE && steep < wide * LEAST_SHARPNESS;
  });
}

/** How much the brightness changes, where it changes most, between pixels `apart` in the list. */
function strongEdge(values, width, apart) {
  const changes = new Uint8Array(values.length);
  const end = width - (apart % width);
  for (let at = 0; at + apart < values.length; at++) {
    if (at % width < end) changes[at] = Math.abs(values[at + apart] - values[at]);
  }
  return percentile(changes, 0.998);
}

function brightness({ data }) {
  const values = new Uint8Array(data.length / 4);
  for (let at = 0; at < values.length; at++) {
    values[at] = Math.max(data[at * 4], data[at * 4 + 1], data[at * 4 + 2]);
  }
  return values;
}

/** Counting the bytes is many times quicker than sorting them. */
function percentile(bytes, share) {
  const counts = new Uint32Array(256);
  for (let at = 0; at < bytes.length; at++) counts[bytes[at]]++;
  let below = 0;
  return counts.findIndex((count) => {
    below += count;
    return below > bytes.length * share;
  });
}
