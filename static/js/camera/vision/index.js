// Reads the playing cards in a photo or in a camera's frames, on this device. See docs/camera.md.

export const MOST_BYTES = 30_000_000;

/**
 * Starts the reader, and resolves to `{read, close}`. It keeps its memory until it is closed.
 *
 * `read(frame, options)` takes over an ImageBitmap, and resolves to `{cards, advice}`.
 *
 * - `cards` are in reading order, each `{rank, suit, sureness, doubtful, marks}`. A joker's suit is
 *   null. `sureness`, from 0 to 1, is how likely the card is to be there, of that rank and colour.
 * - `marks` are a card's corner indices, clearest first, each as the frame shows them, even if it is
 *   mirrored. Each has `x` and `y`, its middle as fractions of the frame's width and height; `size`,
 *   its length as a fraction of the frame's width; `angle`, clockwise from upright in radians;
 *   and `onRight`, the probability that it is in a right-hand corner of its card.
 * - `advice` is "dark", "blurred" or "empty" when no card is sure, and otherwise null.
 *
 * The option `sizes` saves time: it is the `[least, most]` length of the indices to look for, as a
 * mark gives it.
 *
 * Opening and reading reject with an Error whose `code` is "unavailable". A reading that is under
 * way when the reader is closed never settles.
 */
export async function openReader(onProgress = () => {}) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // The worker answers in the order in which it was asked.
  const waiting = [];
  const answer = () => new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  worker.onerror = (event) => waiting.shift()?.reject(failure("unavailable", event.message));
  worker.onmessage = ({ data }) => {
    if (data.progress) onProgress(data.progress);
    else if (data.code) waiting.shift().reject(failure(data.code, data.cause));
    else waiting.shift().resolve(data);
  };
  await answer().catch((error) => {
    worker.terminate();
    throw error;
  });
  return {
    read(source, options = {}) {
      worker.postMessage({ source, options }, source instanceof Blob ? [] : [source]);
      return answer();
    },
    close: () => worker.terminate(),
  };
}

/**
 * Reads one file as `read` does a frame, and reports progress from 0 to 1 on the way. The reading
 * also has `picture`: the photo as an upright ImageBitmap, 1600 pixels long at most. If it has
 * advice it has no cards, since all that were seen are doubtful, and probably misreadings.
 *
 * Rejects with an Error whose `code` is "not_a_picture", "heic", "too_large" or "unavailable".
 */
export async function readPhoto(file, onProgress) {
  if (file.size > MOST_BYTES) throw failure("too_large");
  const reader = await openReader(onProgress);
  try {
    const reading = await reader.read(file);
    return reading.advice ? { ...reading, cards: [] } : reading;
  } finally {
    reader.close();
  }
}

function failure(code, cause) {
  return Object.assign(new Error(code, { cause }), { code });
}
