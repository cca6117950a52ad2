// Draws the podium that is on the page as a picture, and saves it.

import { saveFile } from "../../shared/saving.js";

const WIDTH = 1080;
const MARGIN = 60;
const FACE = 170;
const STEP = { width: 310, gap: 12, heights: { 1: 280, 2: 220, 3: 170 } };

const style = getComputedStyle(document.body);
const [felt, edge] = ["--felt", "--felt-edge"].map((name) => style.getPropertyValue(name));
const COLOURS = { felt, edge, gold: "#ffd772", quiet: "#d5e5e0" };
const MEDALS = { 1: COLOURS.gold, 2: "#d8dee2", 3: "#e0aa7c" };
const serif = (size) => ({ size, font: `700 ${size}px ${style.getPropertyValue("--display")}` });
const plain = (size, weight = 400) => ({ size, font: `${weight} ${size}px ${style.fontFamily}` });

function newPen(height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  return Object.assign(canvas.getContext("2d"), {
    direction: document.dir,
    textAlign: "center",
    textBaseline: "top",
  });
}

function linesOf(pen, words, width) {
  const lines = [];
  for (const word of words.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

// Writes centred, wrapped text, and returns the y at which it ends.
function write(pen, words, top, { size, font }, colour, x = WIDTH / 2, width = WIDTH - 2 * MARGIN) {
  Object.assign(pen, { font, fillStyle: colour });
  let y = top;
  for (const line of linesOf(pen, words, width)) {
    pen.fillText(line, x, y, width);
    y += size * 1.25;
  }
  return y;
}

// Each face on the page is a square of its background picture, which may be a strip of them.
async function faceOf(element) {
  const { backgroundImage, backgroundPositionX } = getComputedStyle(element);
  const image = Object.assign(new Image(), { src: backgroundImage.match(/"(.*)"/)[1] });
  await image.decode();
  const along = (parseFloat(backgroundPositionX) / 100) * (image.width / image.height - 1);
  return { image, along, isRound: element.matches(".portrait") };
}

function drawFaces(pen, faces, middle, bottom) {
  const size = Math.min(FACE, STEP.width / faces.length);
  faces.forEach(({ image, along, isRound }, at) => {
    const [x, y] = [middle + (at - faces.length / 2) * size, bottom - size];
    pen.save();
    pen.beginPath();
    pen.arc(x + size / 2, y + size / 2, isRound ? size / 2 : size, 0, 2 * Math.PI);
    pen.clip();
    pen.drawImage(image, x - along * size, y, (size * image.width) / image.height, size);
    pen.restore();
  });
}

function drawSteps(pen, items, top) {
  const [type, room] = [plain(44, 700), STEP.width - 20];
  const ruler = newPen(1);
  const steps = items.map(({ item, faces }) => {
    const { place } = item.dataset;
    const [names, total] = ["b", "span"].map((tag) => item.querySelector(tag).textContent);
    const above = write(ruler, names, 0, type, "#fff", 0, room) + 10;
    return { place, names, total, faces, above, height: STEP.heights[place] };
  });
  const tall = ({ faces, above, height }) => (faces.length ? FACE : 0) + above + height;
  const floor = top + Math.max(...steps.map(tall));
  const across = (document.dir === "rtl" ? -1 : 1) * (STEP.width + STEP.gap);
  const [first, second, third] = steps;
  [second, first, third].filter(Boolean).forEach((step, at) => {
    const x = WIDTH / 2 + (at - (steps.length - 1) / 2) * across;
    const y = floor - step.height;
    drawFaces(pen, step.faces, x, y - step.above - 10);
    write(pen, step.names, y - step.above, type, "#fff", x, room);
    pen.fillStyle = MEDALS[step.place];
    pen.fillRect(x - STEP.width / 2, y, STEP.width, step.height);
    const under = write(pen, step.place, y + step.height / 2 - 60, serif(72), "#1d1805", x);
    write(pen, step.total, under - 6, plain(36), "#1d1805", x, room);
  });
  return floor;
}

function draw(pen, podium, steps) {
  const all = (selector) => [...podium.querySelectorAll(selector)];
  const words = (selector, within = podium) => within.querySelector(selector).textContent;
  let y = write(pen, podium.dataset.title, MARGIN, serif(44), "#fff");
  y = write(pen, words("h2"), y + 20, serif(84), COLOURS.gold);
  y = write(pen, words("header p"), y, plain(36), COLOURS.quiet);
  y = drawSteps(pen, steps, y + 50) + 30;
  for (const other of all(".others li")) y = write(pen, other.textContent, y, plain(36), "#fff");
  for (const highlight of all(".highlights div")) {
    y = write(pen, words("dt", highlight), y + 30, plain(38, 700), COLOURS.gold);
    y = write(pen, words("dd", highlight), y, plain(38), "#fff");
  }
  const today = new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  return write(pen, `${today} · Referee`, y + 50, plain(30), COLOURS.quiet) + MARGIN;
}

function layFelt(pen) {
  const [x, y] = [WIDTH / 2, pen.canvas.height / 2];
  pen.fillStyle = pen.createRadialGradient(x, y, x / 2, x, y, Math.hypot(x, y));
  pen.fillStyle.addColorStop(0, COLOURS.felt);
  pen.fillStyle.addColorStop(1, COLOURS.edge);
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);
}

async function withFaces(item) {
  const faces = [...item.querySelectorAll(".portrait, .mascot")].map(faceOf);
  return { item, faces: await Promise.all(faces).catch(() => []) }; // no faces if offline
}

export function save() {
  return saveFile(document.querySelector("[data-picture]"), picture);
}

async function picture() {
  const podium = document.getElementById("podium");
  const steps = await Promise.all([...podium.querySelectorAll(".steps li")].map(withFaces));
  const height = draw(newPen(1), podium, steps); // a dry run, since the words decide the height
  const pen = newPen(height);
  layFelt(pen);
  draw(pen, podium, steps);
  const image = await new Promise((resolve) => pen.canvas.toBlob(resolve));
  return new File([image], `${podium.dataset.file}.png`, { type: image.type });
}
