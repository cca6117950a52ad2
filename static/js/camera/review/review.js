// The marked picture above a form. The cards themselves are in the form's own tray, where its keys
// add to them and its button sends them.

import { text } from "../../shared/texts.js";
import { app } from "../../table/board.js";
import { dismiss } from "../../table/notices.js";
import { upright } from "../facing.js";
import { Picture } from "../picture.js";
import { read } from "../reading.js";
import * as captions from "./captions.js";
import { bringBack, tally } from "./tally.js";

const beforeAPhoto = () => ({
  found: [], // the latest photo's cards, as `tally` gives them, each with its label
  spareLeftOut: false,
  changing: null, // the item that the next key replaces
  asksForTop: false,
});

function paragraph(textContent, className = "") {
  return Object.assign(document.createElement("p"), { textContent, className });
}

export class Review {
  #composer;
  #element;
  #picture;
  #trayBefore;
  #state = beforeAPhoto();
  #file = null; // the one being read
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
    const attributeFilter = ["data-actor", "open"];
    this.#watcher.observe(app, { subtree: true, childList: true, attributeFilter });
  }

  isOpenFor(form) {
    return form === this.#composer.form && !this.#listening.signal.aborted;
  }

  async add(file) {
    const composer = this.#composer;
    dismiss();
    this.#file = file;
    this.#state = beforeAPhoto();
    this.#picture.forget();
    this.#showProblem(null);
    composer.paint();

    const { picture, cards, problem } = await read(file, this.#part("progress"));
    if (file !== this.#file) return; // closed meanwhile, or a later photo has come
    this.#file = null;
    this.#showProblem(problem);
    if (picture) this.#take(upright(picture, cards));
    composer.paint();
    this.#progress().row?.scrollIntoView({ block: "nearest" });
    if (composer.isInSheet) composer.control.scrollIntoView({ block: "nearest" });
  }

  // The picture goes, and the cards stay in the tray.
  close() {
    if (this.#listening.signal.aborted) return;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#listening.abort();
    this.#watcher.disconnect();
    this.#file = null;
    this.#picture.forget();
    this.#element.remove();
    app.classList.remove("reviewing");
    this.#composer.paint();
    if (hadFocus) this.#composer.control.querySelector("input").focus();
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

  #take({ photo, cards }) {
    if (cards.length) this.#count(cards);
    const labels = this.#state.found.map(({ label }) => label);
    this.#picture.show(photo, cards, labels, { closeUp: true });
  }

  #count(cards) {
    const composer = this.#composer;
    const { tray, wants } = composer;
    // The photo replaces any cards that the server filled in, since it shows what is really there.
    if (composer.holdsServersCards) tray.length = 0;
    const { found, spareLeftOut } = tally(tray, cards, wants, this.#enteredSeen);
    const blankLabel = this.#part("template").content.firstElementChild;
    const doubtful = composer.items.filter((item) => item.doubtful);
    // If the tray is full and one card is doubtful, the next key tapped replaces that card.
    const isOneToCheck = composer.items.length === wants.count && doubtful.length === 1;
    this.#hasCards = true;
    this.#state = {
      found: found.map((sighting) => ({ ...sighting, label: blankLabel.cloneNode(true) })),
      spareLeftOut,
      changing: isOneToCheck ? doubtful[0] : null,
      asksForTop: composer.hasTopCard && composer.items.length > 1,
    };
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
      item.doubtful = false;
      state.changing = null;
    } else {
      state.changing = item;
    }
    this.#composer.paint();
  }

  #putOnTop(item) {
    this.#composer.move(item, this.#composer.tray.length);
    this.#state.asksForTop = false;
    this.#state.changing = null;
  }

  #keyTapped(event) {
    const card = event.target.closest("[data-card]")?.dataset.card;
    if (!card || !this.#state.changing) return;
    event.stopPropagation(); // or the table would add the card as well
    Object.assign(this.#state.changing, { card, doubtful: false, changed: true });
    this.#state.changing = null;
    this.#composer.paint();
  }

  // Showing

  #progress() {
    return this.#composer.progress(this.#state.found.map(({ item }) => item));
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
    this.#showTools();
    this.#showCaptions();
  }

  #showTools() {
    const isChanging = Boolean(this.#state.changing);
    const top = isChanging && this.#composer.hasTopCard;
    const moves = isChanging && this.#composer.isInOrder;
    const tools = { top, earlier: moves, later: moves, clear: this.#hasCards && !top && !moves };
    for (const [tool, isShown] of Object.entries(tools)) {
      this.#part(`[data-tool=${tool}]`).hidden = !isShown;
    }
  }

  #showCaptions() {
    const progress = this.#progress();
    const heading = this.#hasCards ? captions.heading(progress) : text("photo-title");
    const lines = [];
    if (this.#state.found.length) {
      const notes = captions.notes(this.#composer, this.#state, progress);
      const prompt = captions.prompt(this.#composer, this.#state, progress);
      lines.push(...notes.map((note) => paragraph(note)));
      lines.push(prompt ? paragraph(prompt, "prompt") : paragraph(text("photo-mend"), "quiet"));
    }
    this.#part("h2").textContent = heading;
    this.#part(".notes").replaceChildren(...lines);
  }
}
