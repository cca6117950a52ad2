// A photo or the live camera, with a mark on each card: a ring round its corner index, and a label
// just above that.

import { cornersToMark } from "./facing.js";

const MARGIN = 2; // round the cards, in lengths of an index
const LABEL_GAP = 11; // pixels from a ring to the middle of its label
const LABEL_ROOM = 15; // pixels from the middle of a label to the frame, at the least
const LABEL = { width: 27, height: 17 }; // in pixels, about
const STEPS = [0, 1, 2]; // distances tried between a label and its ring, to avoid others
const SIDES = [1, -1]; // above the index, or failing that below it
const REACH = 44; // pixels from a mark within which a tap means it

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const pixels = (length) => `${length}px`;

function overlap(one, other) {
  return Math.abs(one.x - other.x) < LABEL.width && Math.abs(one.y - other.y) < LABEL.height;
}

// The part of the photo that holds these corners, in the photo's own pixels.
function extentOf({ width, height }, corners) {
  const margin = MARGIN * width * Math.max(...corners.map(({ size }) => size));
  const xs = corners.map(({ x }) => x * width);
  const ys = corners.map(({ y }) => y * height);
  return {
    left: Math.max(Math.min(...xs) - margin, 0),
    right: Math.min(Math.max(...xs) + margin, width),
    top: Math.max(Math.min(...ys) - margin, 0),
    bottom: Math.min(Math.max(...ys) + margin, height),
  };
}

// The middle of the live picture: as much as has ever been needed to show every card that was read.
// It only grows, so that the picture doesn't pump in and out.
function widened(extent, photo, corners) {
  const { left, right, top, bottom } = extentOf(photo, corners);
  const x = Math.min(extent?.left ?? photo.width / 2, left, photo.width - right);
  const y = Math.min(extent?.top ?? photo.height / 2, top, photo.height - bottom);
  return { left: x, right: photo.width - x, top: y, bottom: photo.height - y };
}

// Where the photo starts along one axis: centred on `middle`, with no more blank frame than needed.
function offset(frameLength, photoLength, middle) {
  if (photoLength <= frameLength) return (frameLength - photoLength) / 2;
  return clamp(frameLength / 2 - middle, frameLength - photoLength, 0);
}

export class Picture {
  #frame;
  #canvas;
  #photo = null;
  #extent;
  #marks = [];
  #resizes = new ResizeObserver(() => this.#draw());

  // `frame` is the .picture of templates/camera/reading.html.
  constructor(frame) {
    this.#frame = frame;
    this.#canvas = frame.querySelector("canvas");
    this.video = frame.appendChild(document.createElement("video"));
    this.video.setAttribute("aria-hidden", "true");
  }

  // `labels` has an element for each card. With `closeUp`, the cards fill the frame.
  show(photo, cards, labels, { closeUp }) {
    this.forget();
    const whole = { left: 0, top: 0, right: photo.width, bottom: photo.height };
    const corners = cornersToMark(cards);
    this.#photo = photo;
    this.#extent = closeUp && cards.length ? extentOf(photo, corners) : whole;
    this.#frame.style.setProperty("--shape", photo.width / photo.height);
    this.#mark(corners, labels);
  }

  showVideo() {
    this.forget();
    this.#frame.classList.add("live");
    this.#frame.hidden = false;
  }

  // As `show`, for the video's latest frame. A card with no label gets only a faint ring.
  markVideo(cards, labels) {
    const photo = { width: this.video.videoWidth, height: this.video.videoHeight };
    if (photo.width !== this.#photo?.width) this.#extent = null; // the phone was turned
    const corners = cornersToMark(cards);
    this.#photo = photo;
    if (cards.length) this.#extent = widened(this.#extent, photo, corners);
    this.#mark(corners, labels);
  }

  forget() {
    this.#resizes.disconnect();
    this.#photo?.close?.();
    this.#photo = null;
    this.#marks = [];
    this.#canvas.width = 0;
    this.video.removeAttribute("style");
    this.#frame.replaceChildren(this.#canvas, this.video);
    this.#frame.classList.remove("live");
    this.#frame.hidden = true;
  }

  // A label that is there already stays where it is in the page, and so keeps the focus.
  #mark(corners, labels) {
    for (const { label, ring } of this.#marks) {
      ring.remove();
      if (!labels.includes(label)) label?.remove();
    }
    this.#marks = corners.map((corner, at) => {
      const label = labels[at];
      const ring = document.createElement("i");
      ring.className = label ? "ring" : "ring faint";
      if (!label?.isConnected) this.#frame.append(label ?? ring);
      label?.after(ring);
      return { corner, label, ring };
    });
    this.#frame.hidden = false;
    this.#resizes.observe(this.#frame);
    this.#draw();
  }

  // In a fan the marks are closer together than a finger is wide, so a tap goes to the nearest.
  labelNear({ clientX, clientY }) {
    const distanceTo = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const inReach = this.#marks
      .filter(({ label }) => label)
      .map(({ label, ring }) => ({ label, gap: Math.min(distanceTo(label), distanceTo(ring)) }))
      .filter(({ gap }) => gap <= REACH);
    return inReach.sort((one, other) => one.gap - other.gap)[0]?.label;
  }

  #draw() {
    if (!this.#extent) return;
    const { clientWidth, clientHeight } = this.#frame;
    const isLive = this.#frame.matches(".live");
    const { left, right, top, bottom } = this.#extent;
    const filling = Math.max(clientWidth / this.#photo.width, clientHeight / this.#photo.height);
    const fitting = Math.min(clientWidth / (right - left), clientHeight / (bottom - top));
    const scale = isLive ? Math.min(filling, fitting) : fitting;
    const width = this.#photo.width * scale;
    const height = this.#photo.height * scale;
    const x = offset(clientWidth, width, ((left + right) / 2) * scale);
    const y = offset(clientHeight, height, ((top + bottom) / 2) * scale);

    if (isLive) {
      const [left, top] = [x, y].map(pixels);
      Object.assign(this.video.style, { left, top, width: pixels(width), height: pixels(height) });
    } else {
      this.#canvas.width = clientWidth * devicePixelRatio;
      this.#canvas.height = clientHeight * devicePixelRatio;
      const context = this.#canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      context.imageSmoothingQuality = "high";
      context.drawImage(this.#photo, x, y, width, height);
    }
    const taken = [];
    for (const mark of this.#marks) this.#place(mark, { x, y, width, height }, taken);
  }

  // The label avoids the spots that are `taken` if it can, and its own is added to them.
  #place({ corner, label, ring }, drawn, taken) {
    const x = drawn.x + corner.x * drawn.width;
    const y = drawn.y + corner.y * drawn.height;
    const length = corner.size * drawn.width;
    ring.style.left = pixels(x);
    ring.style.top = pixels(y);
    ring.style.setProperty("--length", pixels(length));
    ring.style.setProperty("--angle", `${corner.angle}rad`);
    if (!label) return;

    const within = (place, frameLength) => clamp(place, LABEL_ROOM, frameLength - LABEL_ROOM);
    const gaps = STEPS.map((step) => length / 2 + LABEL_GAP + step * (LABEL.height + 2));
    const spots = SIDES.flatMap((side) => gaps.map((gap) => side * gap)).map((away) => ({
      x: within(x + away * Math.sin(corner.angle), this.#frame.clientWidth),
      y: within(y - away * Math.cos(corner.angle), this.#frame.clientHeight),
    }));
    const spot = spots.find((each) => !taken.some((other) => overlap(each, other))) ?? spots[0];
    label.style.left = pixels(spot.x);
    label.style.top = pixels(spot.y);
    taken.push(spot);
  }
}
