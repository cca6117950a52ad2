// Watches the camera, and reads the cards whenever the table has come to rest after a change.

import { openReader } from "../vision/index.js";
import { cardsIn } from "./sight.js";
import { COLUMNS, changedCells, isMotion, near, ROWS } from "./stillness.js";

// In seconds.
const GLANCE = { busy: 0.1, idle: 0.25 }; // between frames
const AT_REST = 0.35;
const IDLE = 1.5;
const FIDGETING = 1; // if only things far from the cards move, they are read after this long
const LOOK_AGAIN = 5; // while the pile can't be seen

// Each reading of a table is made differently, so that they don't all make the same mistake.
// Stretching the picture undoes the camera's slant. `sizes` are multiples of the top card's index.
const LOOKS = [
  { stretch: 1.3, sizes: [0.6, 1.8] },
  { stretch: 1, sizes: [0.72, 1.44] },
  { stretch: 1.6, sizes: [0.85, 1.7] },
];
const LEAST_LOOKS = 2;
const SMALLEST_INDEX = 15; // pixels
const STEEPEST = 1.1; // radians from overhead

const clock = () => performance.now() / 1000;
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export class Lookout {
  #viewfinder;
  #tracker;
  #thumbnail = new OffscreenCanvas(COLUMNS, ROWS).getContext("2d", { willReadFrequently: true });
  #previous = null;
  #quietNearCardsSince = 0;
  #rest = null; // `{since, readAt, picture, readings, cards, isAmidFidgets}`, while the cards lie still
  #marks = []; // of the latest reading
  #advice = null;
  #indexSize = null;

  constructor(viewfinder, tracker) {
    this.#viewfinder = viewfinder;
    this.#tracker = tracker;
  }

  /**
   * Yields `{events, trouble, stillFor}` for each frame, until the viewfinder is closed. `events` are
   * the tracker's, and `trouble` is why the table can't be followed well, if it can't. It fails as
   * the viewfinder and the reader do.
   */
  async *watch() {
    const first = await this.#viewfinder.frame();
    if (!first) return;
    first.close();
    const reader = await openReader();
    try {
      let frame = await this.#viewfinder.frame();
      while (frame) {
        const now = clock();
        this.#glance(frame, now);
        const rest = this.#rest;
        // Only a later frame shows that the table stayed still while it was read.
        const events = rest ? this.#track(rest, now) : [];
        const stillFor = rest ? now - rest.since : 0;
        yield { events, trouble: this.#trouble(frame), stillFor };
        if (rest && this.#wantsReading(rest)) await this.#read(reader, frame, rest);
        await pause(now + GLANCE[stillFor > IDLE ? "idle" : "busy"] - clock());
        frame.close();
        frame = await this.#viewfinder.frame();
      }
    } finally {
      reader.close();
    }
  }

  #glance(frame, now) {
    this.#thumbnail.imageSmoothingQuality = "medium";
    this.#thumbnail.drawImage(frame, 0, 0, COLUMNS, ROWS);
    const picture = this.#thumbnail.getImageData(0, 0, COLUMNS, ROWS).data;
    const touchesCards = (cells) => isMotion(near(cells, this.#marks, frame.width / frame.height));
    const moved = changedCells(this.#previous ?? picture, picture);
    const isMoving = isMotion(moved);
    this.#previous = picture;

    if (this.#rest) {
      const changed = changedCells(this.#rest.picture, picture);
      const isOld = now - this.#rest.readAt > LOOK_AGAIN;
      const isIgnored = this.#rest.isAmidFidgets && isMoving && !touchesCards(changed) && !isOld;
      if ((isMotion(changed) && !isIgnored) || (isOld && this.#tracker.trouble)) this.#rest = null;
    }
    if (this.#rest || touchesCards(moved) || !isMoving) this.#quietNearCardsSince = now;
    if (!this.#rest && (!isMoving || now - this.#quietNearCardsSince > FIDGETING)) {
      this.#rest = { since: now, readAt: now, picture, readings: [], isAmidFidgets: isMoving };
    }
  }

  #wantsReading({ readings }) {
    const isWorthIt = this.#tracker.isUnsure && readings.some((cards) => cards.length);
    return readings.length < (isWorthIt ? LOOKS.length : LEAST_LOOKS);
  }

  async #read(reader, frame, rest) {
    const { stretch, sizes } = LOOKS[rest.readings.length];
    const { width, height } = frame;
    const stretched = await createImageBitmap(frame, {
      resizeWidth: width,
      resizeHeight: Math.round(height * stretch),
      resizeQuality: "medium",
    });
    // Without the pile in sight, the camera may have been moved nearer or further.
    const size = !this.#tracker.trouble && this.#indexSize;
    const options = size ? { sizes: sizes.map((times) => times * size) } : {};
    const { cards, advice } = await reader.read(stretched, options);
    for (const card of cards) card.marks = card.marks.map((mark) => unstretched(mark, stretch));
    rest.readings.push(cards);
    rest.readAt = clock();
    rest.cards = cardsIn(rest.readings, width / height);
    this.#advice = advice;
    this.#marks = cards.filter((card) => !card.doubtful).flatMap((card) => card.marks);
    const lengths = this.#marks.map((mark) => mark.size).sort((one, other) => one - other);
    if (!size) this.#indexSize = lengths[lengths.length >> 1] ?? this.#indexSize;
  }

  #track({ since, readings, cards }, now) {
    if (readings.length < LEAST_LOOKS || now - since < AT_REST) return [];
    const isLast = readings.length === LOOKS.length || !cards.length;
    return this.#tracker.see(cards, { since, now, isLast });
  }

  #trouble({ width }) {
    const { trouble, top } = this.#tracker;
    if (trouble) return ["dark", "blurred"].includes(this.#advice) ? this.#advice : trouble;
    if (this.#indexSize * width < SMALLEST_INDEX) return "far";
    return top.tilt > STEEPEST ? "low" : null;
  }
}

function unstretched(mark, stretch) {
  const [across, up] = [Math.sin(mark.angle), Math.cos(mark.angle) / stretch];
  return { ...mark, size: mark.size * Math.hypot(across, up), angle: Math.atan2(across, up) };
}
