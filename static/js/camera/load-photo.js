import { app } from "../table/board.js";
import { scan } from "./load.js";

export * from "./load.js";

app.addEventListener("click", ({ target }) => {
  if (target.closest(".scan")) scan(target.closest(".scan"));
});
