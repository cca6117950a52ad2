"""Photos for browser tests: generated scenes, and a stand-in for the reader."""

import json
from pathlib import Path

from playwright.sync_api import expect

SCENES = Path(__file__).parent.parent / "data" / "scenes"
TRUTH = json.loads((SCENES / "truth.json").read_text())
TAPS_FOR_A_PHOTO = 3  # Photo, the shutter, and the camera's own OK

# It "reads" a file that lists its cards, and in every frame of the camera it sees `window.inView`.
# So no test of the review hangs on the model's luck.
STAND_IN = """
export const MOST_BYTES = 30_000_000;
const cardsOf = (words) => words.split(" ").flatMap((word, at) => {
  const [, rank, suit = null, doubtful] = word.match(/^(Joker|.?)([shdc])?(\\?)?$/);
  const mark = { x: (1 + (at % 7)) / 8, y: (1 + Math.floor(at / 7)) / 5, size: 0.05, angle: 0 };
  Object.assign(mark, window.placeOfCard?.(at));
  const card = { rank: rank.replace("T", "10"), suit, doubtful: Boolean(doubtful), marks: [mark] };
  return rank ? { ...card, sureness: doubtful ? 0.7 : 0.99 } : [];
});
export const openReader = async () => ({
  async read() {
    window.framesRead = (window.framesRead ?? 0) + 1;
    return { cards: cardsOf(window.inView ?? ""), advice: window.inView ? null : "dark" };
  },
  close() {},
});
export async function readPhoto(file, onProgress) {
  const words = await file.text();
  onProgress(0.5);
  await window.readerHeldUp;
  const picture = new OffscreenCanvas(800, 600);
  picture.getContext("2d").fillStyle = "white";
  picture.getContext("2d").fillRect(0, 0, 800, 600);
  return { picture, cards: cardsOf(words), advice: null };
}"""


def with_stand_in(phone):
    """From now on a photo is its cards, as `9s Th? Joker`. A question mark is doubt."""
    phone.page.route(
        "**/vision/index.js",
        lambda route: route.fulfill(body=STAND_IN, content_type="text/javascript"),
    )
    return phone


def photo_control(phone):
    return phone.button("Photo")


def shoot(phone, photo):
    """Tap Photo and answer with a file, or with cards for the stand-in."""
    if isinstance(photo, str):
        photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo.encode()}
    with phone.page.expect_file_chooser() as camera:
        photo_control(phone).click()
    camera.value.set_files(photo)
    phone.taps += TAPS_FOR_A_PHOTO


def point_at(phone, cards):
    """Hold these cards before the camera of a phone with the stand-in."""
    phone.page.evaluate("(cards) => { window.inView = cards; }", cards)


def frames_pass(phone, count=4):
    until = phone.page.evaluate("window.framesRead ?? 0") + count
    phone.page.wait_for_function("(until) => window.framesRead >= until", arg=until)


def tap_mark(phone, name):
    """A finger on the picture, where that card's label is."""
    box = phone.button(name).bounding_box()
    phone.taps += 1
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def tray_holds(phone, faces):
    expect(phone.page.locator("[data-remove]:visible")).to_have_text(faces.split())
