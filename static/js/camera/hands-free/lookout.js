// Watches the camera, and reads the cards whenever the table comes to rest. Each rest keeps a frame
// and waits its turn, so a slow phone is late with a discard but doesn't lose it.

import { openReader } from "../vision/index.js";
import { cardsIn } from "./sight.js";
import { COLUMNS, ROWS, Stillness } from "./stillness.js";

// In seconds.
const GLANCE = { busy: 0.12, idle: 0.25 }; // between frames
const AT_REST = 0.2; // anything shorter is a hand that turns round
const IDLE = 3.5;
const LOOK_AGAIN = 5; // while the pile can't be seen, as the camera may yet find its focus

// Each reading of a table is made differently, so that they don't all make the same mistake.
// Stretching the picture undoes some of the camera's slant. `sizes` are multiples of the usual index.
const LOOKS = [
  { stretch: 1, sizes: [0.55, 1.9] },
  { stretch: 1, sizes: [0.72, 1.44] },
  { stretch: 1.3, sizes: [0.6, 1.8] },
];
const ANY_SIZE = [0.008, 1]; // slower than the reader's own search, which misses the smallest
const LEAST_LOOKS = 2;
const MOST_WAITING = 8;
const SMALLEST_INDEX = 15; // pixels
const STEEPEST = 1.1; // radians from overhead

const clock = () => performance.now() / 1000;
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export class Lookout {
  #viewfinder;
  #tracker;
  #stillness = new Stillness();
  #thumbnail = new OffscreenCanvas(COLUMNS, ROWS).getContext("2d", { willReadFrequently: true });
  #waiting = []; // `{rest, frame, readings, cards, readAt}`, oldest first
  #rest = null; // the one that is going on
  #advice = null;
  #index = null; // the usual `size`, and that in `pixels`

  constructor(viewfinder, tracker) {
    this.#viewfinder = viewfinder;
    this.#tracker = tracker;
  }

  /**
   * Yields `{events, trouble, stillFor}` several times a second, until the viewfinder is closed.
   * `events` are the tracker's, and `trouble` is why the table can't be followed well, if it can't.
   * It fails as the viewfinder and the reader do.
   */
  async *watch() {
    if (!(await this.#glance())) return;
    const reader = await openReader();
    let reading = null;
    let due = 0;
    try {
      while (true) {
        if (clock() >= due) {
          if (!(await this.#glance())) return;
          due = clock() + GLANCE[this.#stillFor() > IDLE ? "idle" : "busy"];
        }
        const events = this.#track();
        yield { events, trouble: this.#trouble(), stillFor: this.#stillFor() };
        const [next] = this.#waiting;
        if (!reading && next && this.#wantsReading(next)) reading = this.#read(reader, next);
        const isRead = await Promise.race([pause(due - clock()), ...(reading ? [reading] : [])]);
        if (isRead) reading = null;
      }
    } finally {
      reader.close();
      for (const { frame } of this.#waiting) frame.close();
    }
  }

  // Resolves to whether the viewfinder is still open.
  async #glance() {
    const frame = await this.#viewfinder.frame();
    if (!frame) return false;
    this.#thumbnail.imageSmoothingQuality = "medium";
    this.#thumbnail.drawImage(frame, 0, 0, COLUMNS, ROWS);
    const picture = this.#thumbnail.getImageData(0, 0, COLUMNS, ROWS).data;
    const last = this.#waiting.at(-1);
    if (
      this.#tracker.trouble &&
      last?.readings.length >= LEAST_LOOKS &&
      clock() - last.readAt > LOOK_AGAIN
    ) {
      this.#stillness.startAfresh();
    }
    const rest = this.#stillness.see(picture, clock(), frame.width / frame.height);
    const wasTooShort = last && last.rest !== rest && last.rest.until - last.rest.since < AT_REST;
    if (wasTooShort) this.#waiting.pop().frame.close();
    if (!rest) frame.close();
    else if (rest === last?.rest) {
      last.frame.close();
      last.frame = frame;
    } else this.#waiting.push({ rest, frame, readings: [] });
    if (this.#waiting.length > MOST_WAITING) this.#waiting.shift().frame.close();
    this.#rest = rest;
    return true;
  }

  #stillFor() {
    return this.#waiting[0]?.rest === this.#rest ? this.#rest.until - this.#rest.since : 0;
  }

  #wantsReading({ readings, cards }) {
    const isWorthIt = this.#tracker.isUnsure && cards?.length;
    return readings.length < (isWorthIt ? LOOKS.length : LEAST_LOOKS);
  }

  async #read(reader, still) {
    const { stretch, sizes } = LOOKS[still.readings.length];
    const { width, height } = still.frame;
    // Without the pile in sight, the camera may have been moved nearer or further.
    const isSizeKnown = this.#index && (!this.#tracker.trouble || still.cards?.length);
    const stretched = await createImageBitmap(still.frame, {
      resizeWidth: width,
      resizeHeight: Math.round(height * stretch),
      resizeQuality: "medium",
    });
    const options = still.readings.length ? { sizes: ANY_SIZE } : {};
    if (isSizeKnown) options.sizes = sizes.map((times) => times * this.#index.size);
    const { cards, advice } = await reader.read(stretched, options);
    for (const card of cards) card.marks = card.marks.map((mark) => unstretched(mark, stretch));
    still.readings.push(cards);
    Object.assign(still, { cards: cardsIn(still.readings, width / height), readAt: clock() });

    this.#advice = advice;
    const marks = cards.filter((card) => !card.doubtful).flatMap((card) => card.marks);
    this.#stillness.marks = marks;
    const size = marks.map((mark) => mark.size).sort((one, other) => one - other)[
      marks.length >> 1
    ];
    if (size && !isSizeKnown) this.#index = { size, pixels: size * width };
    return true;
  }

  #track() {
    const [still] = this.#waiting;
    if (!still) return [];
    const { rest, readings, cards } = still;
    if (readings.length < LEAST_LOOKS || rest.until - rest.since < AT_REST) return [];
    const isLast = readings.length === LOOKS.length || !cards.length;
    const events = this.#tracker.see(cards, { since: rest.since, now: rest.until, isLast });
    if (rest !== this.#rest && !this.#wantsReading(still)) this.#waiting.shift().frame.close();
    return events;
  }

  #trouble() {
    const { trouble, top } = this.#tracker;
    if (trouble) return ["dark", "blurred"].includes(this.#advice) ? this.#advice : trouble;
    if (this.#index?.pixels < SMALLEST_INDEX) return "far";
    return top.tilt > STEEPEST ? "low" : null;
  }
}

function unstretched(mark, stretch) {
  const [across, up] = [Math.sin(mark.angle), Math.cos(mark.angle) / stretch];
  return { ...mark, size: mark.size * Math.hypot(across, up), angle: Math.atan2(across, up) };
}
