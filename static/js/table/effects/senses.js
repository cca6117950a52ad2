// Screen reader announcements, speech, sounds and vibration, and keeping the screen on.

import { keep, recall } from "../../shared/storage.js";
import { text } from "../../shared/texts.js";

const DEFAULTS = { speak: false, sound: false, buzz: true };
const prefers = (name) => recall(name, DEFAULTS[name]);

// A few notes for each kind of move. They are made here, so there is nothing to download.
const NOTE = 0.11; // seconds
const TUNES = {
  move: [440],
  miss: [330, 262],
  round: [523, 659, 784],
  match: [523, 659, 784, 1047, 784, 1047],
};

let audio;

export function sound(tune) {
  if (!prefers("sound") || audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE);
  });
}

// An iPhone stays silent until the page has once begun to speak or sound during a tap.
function wake() {
  if (prefers("sound")) {
    audio ??= new AudioContext();
    audio.resume();
  }
  if (prefers("speak")) say("", { waits: true });
}

document.addEventListener("click", wake, { once: true });

const aloud = (words) => words.replace(/−(\d+)/g, (_, number) => text("negative", { number }));

const TIME_TO_READ = 15_000;
let clearing;

export function announce(said, { turned, missed }) {
  const announcer = document.getElementById("announcer");
  announcer.textContent = said.textContent;
  // Once it has been read out it goes, or it would keep the name of a pupil who is then removed.
  clearTimeout(clearing);
  clearing = setTimeout(() => announcer.replaceChildren(), TIME_TO_READ);
  if (!prefers("speak")) return;
  const { spoken } = said.dataset;
  const working = spoken ? `${spoken}. ${missed ? text("miss") : ""}` : "";
  const turn = turned ? (said.querySelector("span")?.textContent ?? "") : "";
  if ((working + turn).trim()) say(`${working} ${turn}`);
}

// Speaks, whatever the preference. It cuts short what is being said, unless it `waits`.
export function say(words, { waits } = {}) {
  if (!window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(aloud(words.trim()));
  utterance.lang = document.documentElement.lang;
  if (!waits) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function buzz() {
  // Browsers log an error for a buzz before the first tap.
  if (prefers("buzz") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

// Keeps the screen on. The wake lock ends when the page is hidden, and an iPhone may grant a new
// one only during a tap.
export function stayAwake() {
  let lock;
  async function request() {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => {});
  }
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request);
  request();
}

// The menu's switches. Each shows only where the device has what it needs.
const available = {
  speech: "speechSynthesis" in window,
  sound: "AudioContext" in window,
  vibration: "vibrate" in navigator,
};

export function wireSwitches() {
  for (const row of document.querySelectorAll("[data-needs]")) {
    const box = row.querySelector("[data-preference]");
    row.hidden = !available[row.dataset.needs];
    box.checked = prefers(box.dataset.preference);
    box.onchange = () => {
      keep(box.dataset.preference, box.checked);
      wake();
    };
  }
}
