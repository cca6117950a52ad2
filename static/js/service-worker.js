// Pages come from the network whenever there is one, so an upgrade needs no cache cleared.
// Tables are cached by offline.js, without their secrets, and never from a response.

const here = new URL(location);
const assets = new URL("..", here).href;
const build = assets.split("/").at(-2);
const root = registration.scope;
const CACHE = `referee-${build}`;

const guides = here.searchParams
  .get("games")
  .split(" ")
  .map((game) => `${root}rules/${game}`);
const shell = ["css/base.css", "css/pages.css", "js/app.js", "icons/icon.svg"];

addEventListener("install", (event) => {
  const urls = [`${root}offline`, ...guides, ...shell.map((file) => assets + file)];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(urls)));
  skipWaiting();
});

addEventListener("activate", (event) => {
  event.waitUntil(dropOlderCaches().then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.url.startsWith(`${root}api/`)) return;
  if (request.url.startsWith(assets)) event.respondWith(cacheFirst(request));
  else if (request.mode === "navigate") event.respondWith(networkFirst(request));
});

async function dropOlderCaches() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith("referee-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function cacheFirst(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) cache.put(request, response.clone());
  return response;
}

async function networkFirst(request) {
  const cache = await caches.open(CACHE);
  const url = new URL(request.url);
  const kept = (address) => cache.match(address, { ignoreVary: true });
  try {
    const response = await fetch(request);
    if (response.status === 404) cache.delete(request);
    if (response.ok && url.pathname.endsWith("/rules")) cache.put(request, response.clone());
    return response.status > 501 ? ((await kept(request)) ?? response) : response;
  } catch {
    const guide = `${root}rules/${url.searchParams.get("game")}`;
    return (await kept(request)) ?? (await kept(guide)) ?? kept(`${root}offline`);
  }
}
