// Keeps the last known table for the service worker to show offline. No secret is ever kept.

const page = document.documentElement.cloneNode(true);
const CACHE = `referee-${document.body.dataset.build}`;
let assetsKept = false;

export async function keepForOffline(snapshot) {
  if (!navigator.serviceWorker) return;
  page.querySelector("#table").outerHTML = snapshot;
  for (const secret of page.querySelectorAll("[data-secret]")) secret.replaceChildren();
  const link = page.querySelector("#link");
  link.dataset.state = "cut";
  link.textContent = "Offline: last known table";
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  const copy = new Response(`<!doctype html>${page.outerHTML}`, { headers });
  try {
    const cache = await caches.open(CACHE);
    await cache.put(location.pathname, copy);
    if (!assetsKept) await keepAssets(cache);
  } catch {
    // A full or forbidden cache costs only the offline copy.
  }
}

// On a first visit these were fetched before there was a worker to see them.
async function keepAssets(cache) {
  assetsKept = true;
  for (const { name } of performance.getEntriesByType("resource")) {
    const isCode = /\/static\/.*\.(js|css)$/.test(name);
    if (isCode && !(await cache.match(name, { ignoreVary: true }))) await cache.add(name);
  }
}
