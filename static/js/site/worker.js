// The static site's service worker does a server's job: pages send it requests, and it passes them
// to Python. All tabs share one worker, so each table's log has a single writer.

import { hasStalled } from "./database.js";
import { dropOlderFiles, fetchFiles, otherFile, ownFile } from "./files.js";
import { hasNoPages } from "./pages.js";
import { createReferee } from "./referee.js";

const root = registration.scope;

// A browser stops an idle worker within 30 seconds, and Python then has to start again. So an open
// page calls now and then, and each call lasts long enough for a photo or a glance elsewhere.
const STAYS_FOR = 4 * 60_000;
const HAND_OVER_AGAIN_AFTER = 60_000;

export function serve(pyodide, site) {
  const referee = createReferee(pyodide, site);
  const copies = { cacheName: `referee-${site.build}` }; // table pages saved by offline.js
  const ownFolder = `static/${site.build}/`;
  const ownPaths = new Set(site.files.map(({ path }) => path));
  let letGo = () => {};

  addEventListener("install", (event) => event.waitUntil(fetchFiles(site)));
  addEventListener("activate", (event) => event.waitUntil(dropOlderFiles(site)));

  addEventListener("fetch", (event) => {
    const { request } = event;
    const path = request.url.slice(root.length).split(/[?#]/)[0];
    const isOurs = path === "index.html" || site.sections.includes(path.split("/")[0]);
    if (!(request.url.startsWith(root) && isOurs)) return;
    const isPage = request.mode === "navigate" && request.method === "GET";
    event.respondWith(isPage ? page(request, path) : fileOrAnswer(request, path));
  });

  const MESSAGES = { claim: () => clients.claim(), stay, "take over": () => skipWaiting() };
  addEventListener("message", (event) => event.waitUntil(MESSAGES[event.data]?.()));

  function fileOrAnswer(request, path) {
    if (ownPaths.has(path)) return ownFile(site, path);
    const isAnotherReleases = path.startsWith("static/") && !path.startsWith(ownFolder);
    return isAnotherReleases ? otherFile(request) : referee.answer(request);
  }

  // If this release's files can no longer be had, use the host's first screen, which installs the
  // newer release.
  function firstScreen() {
    return ownFile(site, `${ownFolder}first-screen.html`).catch(() => otherFile(new Request(root)));
  }

  async function page(request, path) {
    // A static host's addresses may end in "/" or "/index.html". The application's routes don't.
    const bare = path.replace(/\/?(index\.html)?$/, "");
    if (bare !== path) return Response.redirect(root + bare + new URL(request.url).search);
    const isOpening = !path && !request.referrer && (await hasNoPages());
    const lastTable = isOpening && (await (await caches.match(`${root}resume`, copies))?.text());
    if (lastTable) return Response.redirect(lastTable);
    if (/^(t\/\w+)?$/.test(path) && (await mayHandOver())) return handOver();
    if (!referee.isReady()) {
      const standIn = path ? await caches.match(request.url, copies) : await firstScreen();
      if (standIn) return standIn;
    }
    const response = await fileOrAnswer(request, path);
    if (!response.ok) await (await caches.open(copies.cacheName)).delete(request.url);
    // If Python or storage has failed, show the first screen, which explains it.
    if (response.headers.has("Referee-Trouble"))
      return path ? Response.redirect(root) : firstScreen();
    return response;
  }

  function stay() {
    letGo();
    if (registration.waiting) return; // a newer worker takes over only from an idle one
    if (hasStalled()) return; // only a fresh worker can reach the database again
    return new Promise((resolve) => {
      letGo = resolve;
      setTimeout(resolve, STAYS_FOR);
    });
  }

  // Whether to switch to a newer release now. A try that failed isn't repeated for a while.
  async function mayHandOver() {
    if (!registration.waiting) return false;
    const lastTry = await (await caches.match(`${root}handed-over`, copies))?.text();
    return Date.now() - (lastTry ?? 0) > HAND_OVER_AGAIN_AFTER;
  }

  // Switches to the newer release between two pages, when no move is half entered. Any request
  // would delay the switch, so the page shown meanwhile fetches nothing, and then reloads.
  async function handOver() {
    const cache = await caches.open(copies.cacheName);
    await cache.put(`${root}handed-over`, new Response(Date.now())).catch(() => {});
    const interval = await ownFile(site, `${ownFolder}updating.html`).catch(firstScreen);
    letGo();
    registration.waiting?.postMessage("take over");
    return new Response(interval.body, { headers: [...interval.headers, ["Refresh", "2"]] });
  }
}
