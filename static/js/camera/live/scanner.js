// Scan: reads frame after frame from the camera, and says which cards have been seen so far.

import { openReader } from "../vision/index.js";
import { Evidence } from "./evidence.js";
import { Viewfinder } from "./viewfinder.js";

const FRAME_MS = 150; // at the least, so that a fast phone doesn't run hot
const ADVICE_AFTER = 8; // frames, since a camera takes a moment to find its light and focus
const IDLE_MS = 60_000; // with nothing new, after which the phone has probably been put down

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const summary = (cards) => String(cards.map((card) => JSON.stringify(card)).sort());

export class Scanner {
  #viewfinder;
  #evidence = new Evidence();
  #isStopped = false;
  #reader;
  #best = null;

  constructor(video) {
    this.#viewfinder = new Viewfinder(video);
  }

  /**
   * Calls `onFrame` with `{cards, isNews, inView, advice}` for each frame. `cards` are all that have
   * been seen, as evidence.js gives them, and `isNews` says that they have changed. `inView` are the
   * reader's cards in this frame, each with its `id`.
   *
   * Resolves when nothing new has come for a while. Rejects as the viewfinder and the reader do.
   */
  run(onFrame) {
    return this.#readFrames(onFrame).finally(() => this.#turnOff());
  }

  async #readFrames(onFrame) {
    this.#reader = openReader();
    this.#reader.catch(() => {}); // it is reported below, once the camera has opened
    let [known, lastNews, framesWithAdvice] = ["", 0, 0];
    for (let count = 0; (count - lastNews) * FRAME_MS < IDLE_MS; count++) {
      const [reading] = await Promise.all([this.#readFrame(), pause(FRAME_MS)]);
      if (this.#isStopped) return;
      const { cards } = this.#evidence;
      const isNews = summary(cards) !== known;
      if (isNews) [known, lastNews] = [summary(cards), count];
      framesWithAdvice = reading.advice ? framesWithAdvice + 1 : 0;
      const advice = framesWithAdvice >= ADVICE_AFTER ? reading.advice : null;
      onFrame({ cards, isNews, inView: reading.inView, advice });
    }
  }

  forget() {
    this.#evidence = new Evidence();
    this.#best?.photo.close();
    this.#best = null;
  }

  // Returns the frame that showed the most cards as `{photo, inView}`, if any showed one.
  stop() {
    this.#isStopped = true;
    this.#turnOff();
    return this.#best;
  }

  #turnOff() {
    this.#viewfinder.close();
    this.#reader.then((reader) => reader.close()).catch(() => {});
  }

  async #readFrame() {
    const photo = await this.#viewfinder.frame();
    if (!photo) return null;
    const { cards, advice } = await (await this.#reader).read(await createImageBitmap(photo));
    if (this.#isStopped) return null;
    const ids = this.#evidence.add(cards, photo.height / photo.width);
    const inView = cards.map((card, at) => ({ ...card, id: ids[at] }));
    const count = this.#evidence.cards.filter(({ id }) => ids.includes(id)).length;
    const isBest = count >= (this.#best?.count ?? 1);
    (isBest ? this.#best?.photo : photo)?.close();
    if (isBest) this.#best = { photo, inView, count };
    return { inView, advice };
  }
}
