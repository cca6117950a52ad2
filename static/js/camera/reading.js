// What /camera and the table share: reading a chosen file, and a message for each failure.

import { text } from "../shared/texts.js";
import { MOST_BYTES, openReader, readPhoto } from "./vision/index.js";
import { supported } from "./vision/supported.js";

let fetching;

// Whether Scan is the way to show cards. If not, Photo is.
export const hasCamera = () => document.body.classList.contains("has-camera");

// The message for a scan that failed. If trying again won't help, Photo takes Scan's place.
export function scanProblem(error) {
  if (!error.code) throw error;
  if (error.code === "unavailable") return text("photo-unavailable");
  if (error.code === "busy") return text("camera-busy");
  document.body.classList.remove("has-camera");
  return text(`scan-${error.code}`);
}

// Opens a Photo input at the saved pictures. With `capture`, a phone would go straight to its camera.
export function chooseSavedPicture(input) {
  input.removeAttribute("capture");
  input.click();
}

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
