// The menu's switches for speech, sounds and the buzz. Each shows only where the device has it.

import { keep } from "../../shared/storage.js";
import { app } from "../board.js";
import { prefers, wake } from "../effects/senses.js";

const available = {
  speech: "speechSynthesis" in window,
  sound: "AudioContext" in window,
  vibration: "vibrate" in navigator,
};

app.addEventListener("sheet", () => {
  for (const row of app.querySelectorAll("[data-needs]")) {
    const box = row.querySelector("[data-preference]");
    row.hidden = !available[row.dataset.needs];
    box.checked = prefers(box.dataset.preference);
    box.onchange = () => {
      keep(box.dataset.preference, box.checked);
      wake();
    };
  }
});
