// The Web Worker that reads pictures, so that the page stays responsive. It answers once when it is
// ready, and then once for each picture.

import { fault, isTooDark } from "./advice.js";
import { gatherCards } from "./cards.js";
import { findCandidates } from "./finder.js";
import { nameCandidates } from "./namer.js";
import { loadNets } from "./nets.js";
import { decode, isHeic, pyramid } from "./picture.js";

// The longest side that is searched, the step down from one size to the next, and the least score
// from the finder that earns a look. A photo is read once, but a camera's frames keep coming.
const THOROUGH = { longest: 1280, step: 1.6, leastHunch: 0.12 };
const QUICK = { longest: 1120, step: 1.8, leastHunch: 0.3 };
const LONGEST_IF_ASKED = 1800; // a frame is enlarged for a caller who expects small indices

let nets;
let queue = answer(async () => {
  nets = await loadNets();
  return {};
});

self.onmessage = ({ data: { source, options } }) => {
  const read = source instanceof Blob ? readFile : readFrame;
  queue = queue.then(() => answer(() => read(source, options)));
};

async function answer(work) {
  try {
    const message = await work();
    self.postMessage(message, message.picture ? [message.picture] : []);
  } catch (error) {
    self.postMessage({ code: "unavailable", cause: String(error) });
  }
}

async function readFile(file) {
  const picture = await decode(file).catch(() => null);
  if (!picture) return { code: (await isHeic(file).catch(() => false)) ? "heic" : "not_a_picture" };
  return { picture, ...read(picture, THOROUGH, {}, (progress) => self.postMessage({ progress })) };
}

function readFrame(frame, options) {
  try {
    return read(frame, options.sizes ? { ...QUICK, longest: LONGEST_IF_ASKED } : QUICK, options);
  } finally {
    frame.close();
  }
}

function read(picture, search, { sizes }, onProgress = () => {}) {
  const { width, height } = picture;
  onProgress(0.4);
  const lengths = sizes?.map((size) => size * width);
  const levels = pyramid(picture, search, lengths);
  const candidates = isTooDark(levels)
    ? []
    : findCandidates(nets.finder, levels, search.leastHunch);
  onProgress(0.7);
  const cards = gatherCards(nameCandidates(nets.namer, levels, candidates));
  onProgress(1);
  const mark = ({ x, y, size, angle, onRight, mirrored }) => ({
    x: x / width,
    y: y / height,
    size: size / width,
    angle,
    onRight: mirrored ? 1 - onRight : onRight,
  });
  return {
    cards: cards.map(({ indices, ...card }) => ({ ...card, marks: indices.map(mark) })),
    advice: cards.every((card) => card.doubtful) ? fault(levels) : null,
  };
}
