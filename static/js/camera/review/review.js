// The marked picture above a form: a photo, or the live camera. The cards themselves are in the
// form's own tray, where its keys add to them and its button sends them.

import { text, write } from "../../shared/texts.js";
import { app } from "../../table/board.js";
import { dismiss } from "../../table/notices.js";
import { upright } from "../facing.js";
import { Scanner } from "../live/scanner.js";
import { Picture } from "../picture.js";
import { chooseSavedPicture, hasCamera, read, scanProblem } from "../reading.js";
import * as captions from "./captions.js";
import { RunningTally } from "./running-tally.js";
import { bringBack, tally } from "./tally.js";

const CLOSE_UP = { closeUp: true };

const beforeAPhoto = () => ({
  found: [], // the latest photo's cards, as `tally` gives them, each with its label
  spareLeftOut: false,
  changing: null, // the item that the next key replaces
  asksForTop: false,
  top: null, // the item that was said to land on top
  isScanning: false,
  advice: null, // what would help the live camera to see
});

export class Review {
  #composer;
  #element;
  #picture;
  #trayBefore;
  #state = beforeAPhoto();
  #file = null; // the one being read
  #scanner = null; // while the camera is on
  #runningTally;
  #hasCards = false; // whether any photo has shown some
  #enteredSeen = new Map(); // see `tally`
  #seat = app.dataset.actor;
  #listening = new AbortController();
  #watcher = new MutationObserver(() => this.#closeIfOutOfDate());

  // `element` is a copy of the .review of templates/camera/review.html.
  constructor(composer, element) {
    const { form, isInSheet } = composer;
    this.#composer = composer;
    this.#element = element;
    this.#picture = new Picture(this.#part(".picture"));
    this.#trayBefore = composer.trayWithoutPhotos;
    (isInSheet ? form : document.getElementById("review")).prepend(element);
    app.classList.toggle("reviewing", !isInSheet);

    const { signal } = this.#listening;
    element.addEventListener("click", (event) => this.#tapped(event), { signal });
    form.addEventListener("click", (event) => this.#keyTapped(event), { signal });
    form.addEventListener("painted", () => this.#show(), { signal });
    form.addEventListener("cleared", () => this.close(), { signal });
    app.addEventListener("click", () => this.#runningTally?.touch(), { signal, capture: true });
    app.addEventListener("submit", () => this.#stopScan(), { signal });
    const attributeFilter = ["data-actor", "open"];
    this.#watcher.observe(app, { subtree: true, childList: true, attributeFilter });
  }

  isOpenFor(form) {
    return form === this.#composer.form && !this.#listening.signal.aborted;
  }

  async add(file) {
    const composer = this.#composer;
    this.#startAfresh();
    this.#file = file;
    composer.paint();

    const { picture, cards, problem } = await read(file, this.#part("progress"));
    if (file !== this.#file) return; // closed meanwhile, or a later photo has come
    this.#file = null;
    this.#showProblem(problem);
    if (picture) this.#take(upright(picture, cards));
    composer.paint();
    this.#scrollToCards();
  }

  async toggleScan() {
    if (this.#scanner) return this.#stopScan();
    this.#startAfresh();
    const scanner = new Scanner(this.#picture.video);
    this.#scanner = scanner;
    this.#state.isScanning = true;
    this.#runningTally = new RunningTally(this.#enteredSeen);
    this.#picture.showVideo();
    this.#composer.paint();
    this.#scrollToCards();
    const problem = await scanner.run((frame) => this.#takeFrame(frame)).catch(scanProblem);
    if (scanner !== this.#scanner) return;
    this.#showProblem(problem);
    this.#stopScan();
  }

  // The picture goes, and the cards stay in the tray.
  close() {
    if (this.#listening.signal.aborted) return;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#stopScan();
    this.#listening.abort();
    this.#watcher.disconnect();
    this.#file = null;
    this.#picture.forget();
    this.#element.remove();
    app.classList.remove("reviewing");
    this.#composer.paint();
    if (hadFocus) this.#composer.way.focus();
  }

  #part(selector) {
    return this.#element.querySelector(selector);
  }

  // Closes the picture when its form is gone or hidden, or when the phone passes to another seat.
  #closeIfOutOfDate() {
    const { form, isInSheet } = this.#composer;
    const isGone = !form.isConnected || !this.#element.isConnected;
    const isFoldedAway = Boolean(form.closest("details:not([open]), dialog:not([open])"));
    const seatChanged = !isInSheet && app.dataset.actor !== this.#seat;
    if (isGone || isFoldedAway || seatChanged) this.close();
  }

  #startAfresh() {
    dismiss();
    this.#stopScan();
    this.#file = null;
    this.#state = beforeAPhoto();
    this.#picture.forget();
    this.#showProblem(null);
  }

  #take({ photo, cards }) {
    const count = (tray, wants) => tally(tray, cards, wants, this.#enteredSeen);
    if (cards.length) this.#count(count);
    const labels = this.#state.found.map(({ label }) => label);
    this.#picture.show(photo, cards, labels, CLOSE_UP);
  }

  #takeFrame({ cards, isNews, inView, advice }) {
    const state = this.#state;
    state.advice = advice;
    // The tray is painted only on news, or a button might be replaced under a finger.
    if (isNews) {
      this.#count((tray, wants) => this.#runningTally.update(tray, cards, wants));
      this.#composer.paint();
      this.#scrollToCards();
    }
    this.#showCaptions();
    this.#picture.markVideo(inView, this.#labelsOf(inView));
    if (cards.length && this.#composer.wants.rows.length) this.#endScanWithHand();
  }

  // In a deal each hand has a scan of its own, so that no card strays into the next player's row.
  #endScanWithHand() {
    const { found } = this.#state;
    const { count, wanted } = this.#progress();
    if (count !== wanted) return;
    const arrivals = found.filter(({ fate }) => fate === "new");
    if (!arrivals.length) {
      // The camera is still on the last hand.
      this.#scanner.forget();
      this.#runningTally = new RunningTally(this.#enteredSeen);
    } else if (!arrivals.some(({ item }) => item.doubtful)) this.#stopScan();
  }

  // The best frame stays as a photo, so that its marks can be tapped at leisure.
  #stopScan() {
    if (!this.#scanner) return;
    const best = this.#scanner.stop();
    this.#scanner = null;
    this.#state.isScanning = false;
    this.#picture.forget();
    if (best) this.#picture.show(best.photo, best.inView, this.#labelsOf(best.inView), CLOSE_UP);
    this.#composer.paint();
  }

  #labelsOf(inView) {
    return inView.map(({ id }) => this.#state.found.find(({ read }) => read.id === id)?.label);
  }

  // `count` puts cards into a tray, and returns as `tally` does.
  #count(count) {
    const composer = this.#composer;
    const { tray, wants } = composer;
    const state = this.#state;
    // The picture replaces any cards that the server filled in, since it shows what is really there.
    if (composer.holdsServersCards && !state.found.length) tray.length = 0;
    Object.assign(state, count(tray, wants));
    const blankLabel = this.#part("template").content.firstElementChild;
    for (const sighting of state.found) sighting.label ??= blankLabel.cloneNode(true);
    this.#hasCards = true;
    this.#element.classList.add("has-cards");

    const { items } = composer;
    const doubtful = items.filter((item) => item.doubtful);
    // If the tray is full and one card is doubtful, the next key tapped replaces that card.
    const isOneToCheck = items.length === wants.count && doubtful.length === 1;
    if (isOneToCheck && !items.includes(state.changing)) state.changing = doubtful[0];
    if (items.includes(state.top)) composer.move(state.top, tray.length);
    else state.asksForTop = composer.hasTopCard && items.length > 1;
  }

  // Taps

  #tapped(event) {
    const tool = event.target.closest("[data-tool]")?.dataset.tool;
    if (tool) this.#useTool(tool);
    if (!event.target.closest(".picture")) return;
    // Only a keyboard or a screen reader reaches a label itself.
    const label = event.target.closest(".mark") ?? this.#picture.labelNear(event);
    const sighting = this.#state.found.find((each) => each.label === label);
    if (sighting?.item.card) this.#markTapped(sighting.item);
  }

  #useTool(tool) {
    const composer = this.#composer;
    const { changing } = this.#state;
    const at = composer.tray.indexOf(changing);
    if (tool === "clear") composer.tray.splice(0, Infinity, ...this.#trayBefore);
    if (tool === "saved") this.#stopScan();
    if (tool === "saved") chooseSavedPicture(composer.input);
    if (tool === "top") this.#putOnTop(changing);
    if (tool === "earlier") composer.move(changing, at - 1);
    if (tool === "later") composer.move(changing, at + 1);
    if (tool === "clear" || tool === "close") this.close();
    else composer.paint();
  }

  #markTapped(item) {
    const { tray, wants } = this.#composer;
    const state = this.#state;
    if (!tray.includes(item)) {
      bringBack(tray, item, wants);
      this.#enteredSeen.delete(item.seen);
    } else if (state.asksForTop) {
      this.#putOnTop(item);
    } else if (item === state.changing) {
      Object.assign(item, { doubtful: false, checked: true });
      state.changing = null;
    } else {
      state.changing = item;
    }
    this.#composer.paint();
  }

  #putOnTop(item) {
    this.#composer.move(item, this.#composer.tray.length);
    Object.assign(this.#state, { top: item, asksForTop: false, changing: null });
  }

  #keyTapped(event) {
    // Whoever takes a card out means the next key to fill its place.
    if (event.target.closest("[data-remove]")) this.#state.changing = null;
    const card = event.target.closest("[data-card]")?.dataset.card;
    if (!card || !this.#state.changing) return;
    event.stopPropagation(); // or the table would add the card as well
    Object.assign(this.#state.changing, { card, doubtful: false, checked: true, changed: true });
    this.#state.changing = null;
    this.#composer.paint();
  }

  // Showing

  #progress() {
    return this.#composer.progress(this.#state.found.map(({ item }) => item));
  }

  #scrollToCards() {
    const { isInSheet, way } = this.#composer;
    this.#progress().row?.scrollIntoView({ block: "nearest" });
    if (isInSheet) way.scrollIntoView({ block: "nearest" });
  }

  #showProblem(problem) {
    this.#part(".problem").textContent = problem ?? "";
    this.#part(".problem").hidden = !problem;
  }

  #show() {
    const composer = this.#composer;
    const state = this.#state;
    if (!composer.items.includes(state.changing)) state.changing = null;
    composer.cardButtons[composer.items.indexOf(state.changing)]?.classList.add("changing");
    for (const sighting of state.found) captions.showLabel(composer, state, sighting);
    this.#part(".reading").hidden = !this.#file;
    composer.scanButton.setAttribute("aria-pressed", state.isScanning);
    this.#showTools();
    this.#showCaptions();
  }

  #showTools() {
    const isChanging = Boolean(this.#state.changing);
    const top = isChanging && this.#composer.hasTopCard;
    const moves = isChanging && this.#composer.isInOrder;
    const clear = this.#hasCards && !top && !moves;
    const saved = hasCamera() && !this.#hasCards;
    const tools = { top, earlier: moves, later: moves, clear, saved };
    for (const [tool, isShown] of Object.entries(tools)) {
      this.#part(`[data-tool=${tool}]`).hidden = !isShown;
    }
  }

  #showCaptions() {
    const [composer, state, progress] = [this.#composer, this.#state, this.#progress()];
    const title = text(state.isScanning ? "scan-title" : "photo-title");
    write(this.#part("h2"), this.#hasCards ? captions.heading(progress) : title);
    captions.showNotes(this.#part(".notes"), composer, state, progress);
  }
}
