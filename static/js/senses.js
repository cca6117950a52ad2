// The table for ears and hands: announcements, speech, sounds, a buzz, and a screen that stays on.

import { keep, recall } from "./storage.js";
import { text } from "./texts.js";

const available = {
  speech: "speechSynthesis" in window,
  sound: "AudioContext" in window,
  vibration: "vibrate" in navigator,
};
const DEFAULTS = { speak: false, sound: false, buzz: true };
const prefers = (name) => recall(name, DEFAULTS[name]);

export function showPreferences(scope) {
  for (const row of scope.querySelectorAll("[data-needs]")) {
    const box = row.querySelector("[data-preference]");
    row.hidden = !available[row.dataset.needs];
    box.checked = prefers(box.dataset.preference);
    box.onchange = () => {
      keep(box.dataset.preference, box.checked);
      wake();
    };
  }
}

const withSounds = (use) => prefers("sound") && import("./sounds.js").then(use, () => {});
withSounds(() => {}); // now, so that it can wake within the first tap

export function sound(tune) {
  withSounds((sounds) => sounds.play(tune));
}

// An iPhone stays silent until the page has once begun to speak or sound during a tap.
function wake() {
  withSounds((sounds) => sounds.wake());
  if (available.speech && prefers("speak")) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

document.addEventListener("click", wake, { once: true });

const aloud = (words) => words.replace(/−(\d+)/g, (_, number) => text("negative", { number }));

export function announce(said, { turned, missed }) {
  document.getElementById("announcer").textContent = said.textContent;
  if (!available.speech || !prefers("speak")) return;
  const { spoken } = said.dataset;
  const working = spoken ? `${spoken}. ${missed ? text("miss") : ""}` : "";
  const turn = turned ? aloud(said.querySelector("span")?.textContent ?? "") : "";
  if (!(working + turn).trim()) return;
  const utterance = new SpeechSynthesisUtterance(`${working} ${turn}`.trim());
  utterance.lang = document.documentElement.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function buzz() {
  // Browsers log an error for a buzz before the first tap.
  if (prefers("buzz") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

export function stayAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request, { once: true });
  request();
}
