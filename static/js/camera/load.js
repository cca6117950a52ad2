// Loads the camera's features when they are first wanted, since they are too large for a table's
// first load. If loading fails, the next tap tries again.

import { text } from "../shared/texts.js";
import { notifyPlainly } from "../table/notices.js";

const address = (path, base = import.meta.url) => new URL(path, base).href;
const PARTS = address(`../../photo.html?lang=${document.documentElement.lang}`);
const STYLES = address("../../css/photo.css");
const loading = {}; // by the module's path
let parts;

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

// Browsers remember a failed import until a reload, so a module and all that it imports are
// downloaded before the first try.
async function downloadModule(url, visited = new Set()) {
  if (visited.has(url) || !url.startsWith(address("."))) return;
  visited.add(url);
  const imports = [...(await download(url)).matchAll(/from ?"(\..+?)"/g)];
  await Promise.all(imports.map(([, path]) => downloadModule(address(path, url), visited)));
}

async function addToPage(html) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLES });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(link, { onload, onerror }));
  });
  const parsed = new DOMParser().parseFromString(html, "text/html");
  document.getElementById("texts").content.append(...parsed.querySelectorAll("[data-text]"));
  return parsed;
}

async function loadAnew(url) {
  const [html] = await Promise.all([download(PARTS), download(STYLES), downloadModule(url)]);
  parts ??= await addToPage(html);
  return { parts, module: await import(url) };
}

// Resolves to `{module, parts}`: the module at that path, and templates/camera/review.html as a
// document. Without a connection it says so, and resolves to nothing.
export function load(path) {
  loading[path] ??= loadAnew(address(path)).catch(() => {
    delete loading[path];
    notifyPlainly(text("needs-connection"));
  });
  return loading[path];
}

// Resolves to the form's review, unless the form was hidden while that loaded.
async function reviewOf(form) {
  const { module, parts } = (await load("review/index.js")) ?? {};
  return form.offsetParent && module?.reviewOf(form, parts);
}

export async function prepareForPhoto() {
  (await load("review/index.js"))?.module.fetchVision();
}

export async function readPhotoIn(input) {
  const [file] = input.files;
  input.value = ""; // so that it keeps no secret, and the same file can be chosen again
  if (file) (await reviewOf(input.form))?.add(file);
}

export async function scan(button) {
  (await reviewOf(button.form))?.toggleScan();
}
