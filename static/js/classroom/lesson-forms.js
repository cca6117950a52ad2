// The teacher's forms for the next lesson and for a table's level.

import { text } from "../shared/texts.js";
import { offerVariations } from "./levels.js";

offerVariations();

// After a refusal, select the levels again. The server can't, if one is a variation on this device.
for (const [index, select] of document.querySelectorAll("[data-asked] select").entries()) {
  select.value = JSON.parse(select.form.dataset.asked)[index];
}

// Choosing a game reloads the form, with that game's house rules.
for (const game of document.querySelectorAll("[name=game]")) {
  game.addEventListener("change", () => game.form.submit());
}

// A regrouping is previewed before the lesson starts, and the button says so.
const goOn = document.getElementById("go-on");
if (goOn) {
  const start = goOn.textContent;
  const relabel = () => {
    const chosen = new FormData(goOn.form);
    const regroups = chosen.get("regroup") !== "keep" || chosen.has("finding");
    goOn.textContent = regroups ? text("preview") : start;
  };
  goOn.form.addEventListener("change", relabel);
  addEventListener("pageshow", relabel);
}
