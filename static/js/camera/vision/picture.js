// A photo's pixels, at several sizes.

const LONGEST = 1600;
// The finder is at its best on indices of these lengths, in pixels.
const SMALLEST_INDEX = 19;
const LARGEST_INDEX = 40;
const SHORTEST_SEARCHED = 150;

/** The photo, upright and no larger than is of use. Rejects if the file is no picture. */
export async function decode(file) {
  const photo = await createImageBitmap(file);
  const canvas = resized(photo, Math.min(1, LONGEST / longSide(photo)));
  photo.close();
  return canvas.transferToImageBitmap();
}

/** By the brand in its first bytes, since a file's name and type are often lost on the way. */
export async function isHeic(file) {
  const start = await file.slice(4, 12).text();
  return /^ftyp(hei[cmsx]|hev[cmsx]|m[is]f1)$/.test(start);
}

/**
 * The picture at falling sizes, each `{data, width, height, scale, searched}`. The searched ones
 * suit indices of the given lengths in pixels, or of any. The picture's own size is there too, for
 * the sharpest crops.
 */
export function pyramid(picture, { longest, step }, [least, most] = [0, Infinity]) {
  const own = level(resized(picture, 1), 1);
  const searched = [];
  let scale = Math.min(step, longest / longSide(picture), SMALLEST_INDEX / least);
  do {
    const source = searched.findLast((larger) => larger.scale < 1) ?? own;
    searched.push(scale === 1 ? own : level(resized(source.canvas, scale / source.scale), scale));
    if (most * scale < LARGEST_INDEX) break;
    scale /= step;
  } while (longSide(picture) * scale >= SHORTEST_SEARCHED);
  return [...new Set([own, ...searched])]
    .map((each) => ({ ...each, searched: searched.includes(each) }))
    .sort((one, other) => other.scale - one.scale);
}

function longSide({ width, height }) {
  return Math.max(width, height);
}

function resized(source, scale) {
  const side = (pixels) => Math.max(1, Math.round(pixels * scale));
  const canvas = new OffscreenCanvas(side(source.width), side(source.height));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  // Down to half size, the quick way skips no pixel.
  context.imageSmoothingQuality = scale >= 0.5 && scale <= 1 ? "low" : "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function level(canvas, scale) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  return { canvas, data, width, height, scale };
}
