// Keeps a tray up to date with a scan. A scan is tallied like one photo, afresh whenever its cards
// change. Once a person has had a hand in the tray, what they saw there is settled: later frames
// only add to it, so a card that they changed or removed stays so.

import { tally } from "./tally.js";

export class RunningTally {
  #enteredSeen;
  #trayBefore;
  #settled = { found: [], spareLeftOut: false };
  #latest = this.#settled;
  #isTouched = true;

  constructor(enteredSeen) {
    this.#enteredSeen = enteredSeen;
  }

  touch() {
    this.#isTouched = true;
  }

  // Returns as `tally` does. `cards` are all that the scan has seen, each with a lasting `id`.
  update(tray, cards, wants) {
    if (this.#isTouched) {
      this.#isTouched = false;
      this.#trayBefore = [...tray];
      this.#settled = this.#latest;
    }
    const settled = this.#settled.found;
    const others = cards.filter(({ id }) => !settled.some(({ read }) => read.id === id));
    tray.splice(0, Infinity, ...this.#trayBefore);
    const elsewhere = settled.map(({ item }) => item);
    const { found, spareLeftOut } = tally(tray, others, wants, this.#enteredSeen, elsewhere);
    this.#latest = {
      found: [...settled, ...found],
      spareLeftOut: spareLeftOut || this.#settled.spareLeftOut,
    };
    return this.#latest;
  }
}
