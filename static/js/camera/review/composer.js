// Wraps a card-entry form that has Scan and Photo: its keys, its tray, and the cards that it
// expects.

import { paint, selection, slotRows } from "../../table/input/keypad.js";
import { hasCamera } from "../reading.js";
import { placesByRow } from "./tally.js";

const nameOf = (row) => row.previousElementSibling.textContent;

export class Composer {
  constructor(form) {
    this.form = form;
    this.control = form.querySelector("label.photo");
    this.input = this.control.querySelector("input");
    this.scanButton = form.querySelector(".scan");
    this.isInSheet = Boolean(form.closest("dialog"));
    this.hasTopCard = "lastOnTop" in form.dataset;
    this.isInOrder = "inOrder" in this.control.dataset;
  }

  // Of Scan and Photo, the one that is shown.
  get way() {
    return hasCamera() ? this.scanButton : this.input;
  }

  // The keypad's own list, with null for a gap. After changing it, call `paint`.
  get tray() {
    return selection(this.form);
  }

  get items() {
    return this.tray.filter(Boolean);
  }

  // The attributes are described in templates/camera/control.html.
  get wants() {
    const { decks = 1, jokers = 0, count = 0, spare } = this.control.dataset;
    const entered = this.control.querySelector("[data-entered]")?.textContent ?? "";
    const keys = [...this.form.querySelectorAll("[data-card]")].filter((key) => key.offsetParent);
    return {
      keys: keys.map((key) => key.dataset.card),
      decks: Number(decks),
      jokers: Number(jokers),
      count: Number(count),
      spare,
      entered: entered.split(" ").filter(Boolean),
      rows: slotRows(this.form).map((row) => Number(row.dataset.slots)),
    };
  }

  // Whether the tray still holds what the server put there, with nothing from a photo.
  get holdsServersCards() {
    const cameFilled = Boolean(this.form.querySelector("[data-tray]")?.dataset.tray);
    return cameFilled && !this.items.some((item) => item.seen);
  }

  // The tray without the cards that came from photos. In a tray that has rows, they leave gaps.
  get trayWithoutPhotos() {
    if (this.wants.rows.length) return this.tray.map((item) => (item?.seen ? null : item));
    return this.tray.filter((item) => !item?.seen);
  }

  // The tray's buttons, in the same order as `items`.
  get cardButtons() {
    const holders = "slotsIn" in this.form.dataset ? slotRows(this.form) : [this.form];
    return holders.flatMap((holder) => [...holder.querySelectorAll("[data-remove]")]);
  }

  // The name of the first row that isn't full, in a tray that has rows.
  get nextRow() {
    const hasRoom = (places) => places.some((place) => !this.tray[place]);
    const at = placesByRow(this.wants.rows).findIndex(hasRoom);
    return at < 0 ? null : nameOf(slotRows(this.form)[at]);
  }

  key(card) {
    return this.form.querySelector(`[data-card="${card}"]`);
  }

  paint() {
    paint(this.form);
  }

  move(item, to) {
    this.tray.splice(this.tray.indexOf(item), 1);
    this.tray.splice(Math.max(to, 0), 0, item);
  }

  // How full the tray is. If these items are all in one row of it, how full that row is.
  progress(items) {
    const { count, rows } = this.wants;
    const byRow = placesByRow(rows).map((places, at) => ({
      row: slotRows(this.form)[at],
      held: places.map((place) => this.tray[place]),
    }));
    const touched = byRow.filter(({ held }) => held.some((item) => items.includes(item)));
    if (touched.length === 1) {
      const [{ row, held }] = touched;
      return { count: held.filter(Boolean).length, wanted: held.length, row, name: nameOf(row) };
    }
    return { count: this.items.length, wanted: count || placesByRow(rows).flat().length };
  }
}
