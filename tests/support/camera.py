"""A camera for browser tests. Open the page at 127.0.0.1: plain HTTP elsewhere is offered none."""

import base64
from pathlib import Path

# Like a real camera, it keeps sending frames while its picture stays the same.
CANVAS_CAMERA = """
const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
const context = canvas.getContext("2d");
window.camera = { canvas, streams: [], fault: null };
context.fillRect(0, 0, canvas.width, canvas.height);
setInterval(() => camera.streams.some((s) => s.active) && context.drawImage(canvas, 0, 0), 100);
if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => {
  if (camera.fault) throw new DOMException("", camera.fault);
  camera.streams.push(canvas.captureStream());
  return camera.streams.at(-1);
};
"""
SHOW = """async (encoded) => {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  Object.assign(camera.canvas, { width: picture.width, height: picture.height });
  camera.canvas.getContext("2d").drawImage(picture, 0, 0);
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def film_arguments(film):
    """Chromium's arguments for a camera that plays an .mjpeg or .y4m file, again and again."""
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]


class Camera:
    """Gives a phone a camera whose picture the test chooses. It starts black on every page."""

    def __init__(self, phone):
        self.page = phone.page
        script = f"{{{CANVAS_CAMERA}}}"
        self.page.add_init_script(script)
        self.page.evaluate(f"() => {script}")

    def show(self, picture):
        """Point it at a picture: a path, or the bytes of a JPEG or PNG."""
        content = picture.read_bytes() if isinstance(picture, Path) else picture
        self.page.evaluate(SHOW, base64.b64encode(content).decode())

    def fail_with(self, name):
        """Refuse to open, with the DOMException of that name. With None, open again."""
        self.page.evaluate("(name) => { camera.fault = name; }", name)

    def hide_page(self, hidden=True):
        self.page.evaluate(HIDE, hidden)

    def is_on(self):
        self.page.wait_for_function("() => camera.streams.some((stream) => stream.active)")

    def is_off(self):
        self.page.wait_for_function("() => !camera.streams.some((stream) => stream.active)")
