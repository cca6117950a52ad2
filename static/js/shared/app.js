// Runs on every page. Plain HTTP allows no service worker, and everything else works without one.

const { root } = document.body.dataset;

// The service worker's address changes with each release, so it needs no checking for updates. The
// static site has no such tag, and registers a worker of its own.
const worker = document.querySelector("meta[name=service-worker]")?.content;

// Register after the page has loaded: a request that is under way while an old worker hands over
// leaves the new one waiting.
addEventListener("load", () => {
  if (!worker) return;
  navigator.serviceWorker?.register(worker, { scope: root, updateViaCache: "all" }).catch(() => {});
});

// The device has now stored the language or the court cards chosen in the address. Remove them from
// it, or Back or a bookmark would undo a later choice.
const address = new URL(location);
for (const choice of ["lang", "courts"]) {
  if (!address.searchParams.has(choice)) continue;
  address.searchParams.delete(choice);
  addEventListener("load", () => history.replaceState(null, "", address));
}

// Show the Photo button only if the browser can run the card reader. The full check, in
// camera/vision/supported.js, would be one more download.
const readsPhotos = ["OffscreenCanvas", "WebAssembly", "Worker"].every((name) => window[name]);
document.body.classList.toggle("reads-photos", readsPhotos);
// Browsers offer a live camera only on HTTPS and localhost.
document.body.classList.toggle("has-camera", readsPhotos && "mediaDevices" in navigator);

// An installed iPhone app can't download files, and some browsers send a download past the static
// site's service worker, which alone can answer it. In both cases a script saves the file.
const savesByScript = navigator.standalone || !worker;

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  const link = event.target.closest("a[download]");
  if (!(link && savesByScript)) return;
  event.preventDefault();
  import("./saving.js").then(({ saveLinked }) => saveLinked(link));
});
