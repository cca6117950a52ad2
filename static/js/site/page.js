// What every page of a site does.

import { keep } from "../storage.js";

const { serviceWorker } = navigator;
const { build } = document.body.dataset;
export const root = new URL(document.body.dataset.root, location).href;
const CALL_EVERY = 15_000;

const isStartPage = location.href.split(/[?#]/)[0] === root;
const isTable = Boolean(document.getElementById("table"));

// Opening the site leads to the table that was on the screen, if one was.
async function noteWhereToResume() {
  const copies = await caches.open(`referee-${build}`);
  if (isTable) await copies.put(`${root}resume`, new Response(location.origin + location.pathname));
  if (isStartPage) await copies.delete(`${root}resume`);
}

// For the first screen, which shows before Python can say what was chosen.
export function noteLanguage() {
  if (!document.getElementById("loading")) keep("language", document.documentElement.lang);
}

export async function askToKeepTables() {
  const note = document.getElementById("not-kept");
  if (!note) return;
  note.hidden = await (navigator.storage.persist?.().catch(() => false) ?? false);
}

// Some browsers take a download past the service worker.
async function download(link) {
  const response = await fetch(link.href);
  if (!response.ok) return location.assign(link.href);
  const href = URL.createObjectURL(await response.blob());
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Never on leaving the page: waking the worker then would hold up a newer one.
function callWorker() {
  serviceWorker.controller?.postMessage("stay");
}

if (serviceWorker?.controller) {
  serviceWorker.ready.then((registration) => registration.update()).catch(() => {});
  addEventListener("pageshow", () => noteWhereToResume().catch(() => {}));
  noteLanguage();
  askToKeepTables();
}

if (serviceWorker) {
  serviceWorker.startMessages();
  callWorker();
  setInterval(callWorker, CALL_EVERY);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link?.href.startsWith(root)) return;
  event.preventDefault();
  download(link);
});
