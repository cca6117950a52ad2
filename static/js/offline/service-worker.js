// Pages come from the network whenever there is one, so an upgrade needs no cache cleared.
// Tables are cached by offline.js, without their secrets, and never from a response.

const here = new URL(location);
const assets = new URL("../..", here).href;
const build = assets.split("/").at(-2);
const root = registration.scope;
const CACHE = `referee-${build}`;
const offlinePage = `${root}offline`;
const tables = `${root}t/`;
let hasSwept = false; // since the browser last woke this worker

// Milliseconds to wait for a page, with and without a cached page to show instead. A server that is
// waking up may need more than a few seconds.
const PATIENCE_WITH_STAND_IN = 3000;
const PATIENCE_WITHOUT = 15000;
const SERVER_DOWN = [502, 503, 504];

// Asking about a deleted table counts towards the server's limit on wrong codes, which a whole
// school shares. After this many, older copies are dropped without asking.
const MOST_DELETED_ASKED = 3;

const games = here.searchParams.get("games").split(" ");
const guides = games.map((game) => `${root}rules/${game}`);

// What the offline page and the guides need. Any other file is kept only once it has been fetched,
// so a phone never downloads js/camera/vision/ unasked.
const shell = [
  "css/base.css",
  "css/pages.css",
  "css/examples.css",
  "art/characters.svg",
  "art/zero-out.svg",
  "icons/icon.svg",
  "js/shared/app.js",
  "js/offline/offline-page.js",
  "js/rules/examples.js",
  "js/shared/storage.js",
  "js/shared/texts.js",
  "js/shared/too-old.js",
  "js/shared/untranslated.js",
  "vendor/htmx-4.0.1.min.js",
];

addEventListener("install", (event) => {
  // A game needn't have a style sheet.
  const looks = games.map((game) => keepAll([`${assets}css/games/${game}.css`]).catch(() => {}));
  event.waitUntil(
    Promise.all([keepPages(), keepAll(shell.map((file) => assets + file)), ...looks]),
  );
  skipWaiting();
});

addEventListener("activate", (event) => {
  event.waitUntil(dropOlderCaches().then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.url.startsWith(`${root}api/`)) return;
  if (request.url.startsWith(assets)) event.respondWith(cacheFirst(event));
  else if (request.mode === "navigate") event.respondWith(networkFirst(event));
});

// A table's page sends the address of its How to play page, to be cached. It does so on opening,
// and whenever the house rules change.
addEventListener("message", (event) => {
  event.waitUntil(keepAll([event.data]).catch(() => {}));
});

const keepAll = (urls) => caches.open(CACHE).then((cache) => cache.addAll(urls));
const keepPages = () => keepAll([offlinePage, ...guides]);

async function dropOlderCaches() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith("referee-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function cacheFirst(event) {
  const { request } = event;
  const kept = await keptCopy(request);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) event.waitUntil(keepCopy(request, response.clone()));
  return response;
}

async function networkFirst(event) {
  const { request } = event;
  // The offline page stands in for the start page, since it leads to the last table.
  const standIn = await keptCopy(request.url === root ? offlinePage : request);
  const patience = standIn ? PATIENCE_WITH_STAND_IN : PATIENCE_WITHOUT;
  const response = await Promise.race([fetchPage(event), nothingAfter(patience)]);
  const isDown = !response || SERVER_DOWN.includes(response.status);
  if (!isDown) return response;
  return standIn ?? response ?? lastResort(request);
}

async function fetchPage(event) {
  const { request } = event;
  const response = await fetch(request).catch(() => null);
  const worksOffline = /\/(rules(\/[\w-]+)?|camera)$/.test(new URL(request.url).pathname);
  if (response?.ok && worksOffline) event.waitUntil(keepCopy(request, response.clone()));
  const changesLanguage = /[?&](lang|courts)=/.test(request.url);
  if (response?.ok && changesLanguage) event.waitUntil(keepPages().catch(() => {}));
  if (response?.status === 404) await dropCopy(request);
  // Deleting a class leads its teacher to the start page, and its open tables to a 404.
  const mayFollowDeletion = request.url === root || response?.status === 404;
  if (response && (mayFollowDeletion || !hasSwept)) event.waitUntil(dropDeletedTables());
  return response;
}

async function dropDeletedTables() {
  hasSwept = true;
  const cache = await caches.open(CACHE);
  const ofTables = (await cache.keys()).filter(({ url }) => url.startsWith(tables));
  const codeOf = ({ url }) => url.slice(tables.length).split(/[/?]/)[0];
  const newestFirst = new Set(ofTables.map(codeOf).reverse());
  let deleted = 0;
  for (const code of newestFirst) {
    if (deleted < MOST_DELETED_ASKED && !(await isDeleted(code))) continue;
    deleted += 1;
    await Promise.all(ofTables.filter((copy) => codeOf(copy) === code).map(dropCopy));
  }
}

async function isDeleted(code) {
  const answer = await fetch(`${root}api/tables/${code}`, { method: "HEAD" }).catch(() => null);
  return answer?.status === 404;
}

// With no copy of a table's own rules, show its game's general guide, or else the offline page.
async function lastResort(request) {
  const game = new URL(request.url).searchParams.get("game");
  return (await keptCopy(`${root}rules/${game}`)) ?? keptCopy(offlinePage);
}

function nothingAfter(delay) {
  return new Promise((resolve) => setTimeout(resolve, delay, null));
}

function keptCopy(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

async function keepCopy(request, response) {
  const cache = await caches.open(CACHE);
  await cache.put(request, response);
}

async function dropCopy(request) {
  const cache = await caches.open(CACHE);
  await cache.delete(request, { ignoreVary: true });
}
