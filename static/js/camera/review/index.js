// Scan and Photo at the table. load.js imports this when either is first tapped.

import { app } from "../../table/board.js";
import { showDoubtsInTray } from "./captions.js";
import { Composer } from "./composer.js";
import { Review } from "./review.js";

export { fetchVision } from "../reading.js";

let review; // a page has one at a time

// Doubtful cards stay marked in the tray after the picture is closed.
app.addEventListener("painted", ({ target: form }) => {
  if (form.querySelector(".photo")) showDoubtsInTray(new Composer(form));
});

// Opens the form's review, unless it is open already. `parts` is templates/camera/review.html.
export function reviewOf(form, parts) {
  if (!review?.isOpenFor(form)) {
    review?.close();
    const element = document.importNode(parts.querySelector(".review"), true);
    review = new Review(new Composer(form), element);
  }
  return review;
}
