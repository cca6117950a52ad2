// Animations of the latest move. They are drawn over a table that is already up to date, and taps
// pass through them.

const FLIGHT = { duration: 550, easing: "ease-in-out" };
const COUNTING = 900;
const CONFETTI = ["#ffd772", "#c2407f", "#6b4fc2", "#d9741f", "#2b7fc4", "#1f9e8f", "#fff"];

const byId = (id) => document.getElementById(id);
const between = (low, high) => low + Math.random() * (high - low);
let lay = []; // each card of the open piles, as the last move left it

function overlay(element, styles, keyframes, timing) {
  const fixed = { position: "fixed", zIndex: 5, margin: 0, pointerEvents: "none" };
  Object.assign(element.style, fixed, styles);
  element.setAttribute("aria-hidden", "true");
  element.dataset.ornament = "";
  document.body.append(element);
  element.animate(keyframes, { fill: "both", ...timing }).onfinish = () => element.remove();
}

function fly(card, from, to, { vanishes = false } = {}) {
  const copy = Object.assign(document.createElement("span"), { className: card.className });
  copy.classList.remove("dim");
  copy.append(card.firstChild?.cloneNode() ?? "");
  const x = to.x + (to.width - from.width) / 2 - from.x;
  const y = to.y + (to.height - from.height) / 2 - from.y;
  const [left, top, width, height] = [from.x, from.y, from.width, from.height].map((n) => `${n}px`);
  const path = [
    { transform: "none" },
    { transform: `translate(${x / 2}px, ${y / 2}px) rotate(-10deg) scale(1.35)`, opacity: 1 },
    { transform: `translate(${x}px, ${y}px) scale(${vanishes ? 0.3 : 1})`, opacity: +!vanishes },
  ];
  const { fontSize } = getComputedStyle(card);
  overlay(copy, { display: "flex", left, top, width, height, fontSize }, path, FLIGHT);
}

function cardsInPiles() {
  const inSight = [...document.querySelectorAll("[data-pile] > .card")].filter(
    (card) => card.offsetParent,
  );
  return inSight.map((card) => ({
    card,
    pile: card.parentElement.dataset.pile,
    rank: card.firstChild.textContent,
    copies: Number(card.dataset.held),
    box: card.getBoundingClientRect(),
    scrolled: byId("stage").scrollTop,
  }));
}

// Animates each card that has gone from one pile to another, as in a steal, a removal or an undo.
function followCards() {
  const [before, now] = [lay, cardsInPiles()];
  const exceeding = (others) => (one) => {
    const same = others.find(({ pile, rank }) => pile === one.pile && rank === one.rank);
    return one.copies > (same?.copies ?? 0);
  };
  const gone = before.filter(exceeding(now));
  for (const arrived of now.filter(exceeding(before))) {
    const left = gone.find(({ rank }) => rank === arrived.rank);
    if (!left) continue;
    left.box.y += left.scrolled - arrived.scrolled;
    fly(arrived.card, left.box, arrived.box);
  }
  lay = now;
}

function followDraw({ before, now }) {
  const [deck, seat] = [byId("deck"), byId(`seat-${now.mover}`)];
  const hasDrawn = now.drawPile - before.drawPile < 0 && now.kind === "move";
  if (!(hasDrawn && deck?.offsetParent && seat)) return;
  fly(deck, deck.getBoundingClientRect(), seat.getBoundingClientRect(), { vanishes: true });
}

function countUp() {
  const cells = [...document.querySelectorAll(".scores tbody td")];
  const began = performance.now();
  (function step() {
    const share = Math.min((performance.now() - began) / COUNTING, 1);
    for (const cell of cells) {
      // A total counts up from its value before this round.
      const [score, end] = [cell.parentElement.dataset.score, cell.textContent].map(Number);
      if (share < 1) cell.dataset.counting = Math.round(end - score * (1 - share) ** 2);
      else delete cell.dataset.counting;
    }
    if (share < 1) requestAnimationFrame(step);
  })();
}

function celebrate(pieces) {
  const { x, y, width, height } = byId("stage").getBoundingClientRect();
  for (let piece = 0; piece < pieces; piece += 1) {
    const [across, spin] = [between(-0.45, 0.45) * width, between(-900, 900)];
    const at = (part, down) => `translate(${across * part}px, ${down}px) rotate(${spin * part}deg)`;
    const styles = { left: `${x + width / 2}px`, top: `${y + height / 4}px`, width: "0.5rem" };
    overlay(
      document.createElement("i"),
      { ...styles, height: "0.8rem", background: CONFETTI[piece % CONFETTI.length] },
      [
        { transform: at(0, 0), easing: "ease-out" },
        { transform: at(0.6, -between(0.05, 0.3) * height), offset: 0.25, easing: "ease-in" },
        { opacity: 1, offset: 0.8 },
        { transform: at(1, between(0.4, 0.75) * height), opacity: 0 },
      ],
      { duration: between(1300, 2200) },
    );
  }
}

export function show(change) {
  followCards();
  if (!change) return;
  followDraw(change);
  if (change.ends === "round") countUp();
  if (change.ends) celebrate(change.ends === "match" ? 60 : 24);
}
