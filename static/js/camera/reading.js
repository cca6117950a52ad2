// Reads the cards in a chosen file, shows progress, and turns any failure into a message.

import { text } from "../shared/texts.js";
import { MOST_BYTES, openReader, readPhoto } from "./vision/index.js";
import { supported } from "./vision/supported.js";

let fetching;

// Downloads the card reader while the camera is open. If that fails, `read` reports it later.
export function fetchVision() {
  fetching ??= openReader().then(
    (reader) => reader.close(),
    () => {},
  );
}

// Resolves to `{picture, cards, problem}`. With a problem there are no cards, and maybe no picture.
export async function read(file, progressBar) {
  if (!supported) return { cards: [], problem: text("photo-unsupported") };
  progressBar.removeAttribute("value");
  await fetching;
  try {
    const { picture, cards, advice } = await readPhoto(file, (share) => {
      progressBar.value = share;
    });
    return { picture, cards, problem: advice && text(`photo-${advice}`) };
  } catch (error) {
    if (!error.code) throw error;
    return { cards: [], problem: text(`photo-${error.code}`, { megabytes: MOST_BYTES / 1e6 }) };
  }
}

// The input is emptied, so that it keeps no secret and the same file can be chosen again.
export function takeFile(input) {
  const [file] = input.files;
  input.value = "";
  return file;
}
