"""The card reader, on scenes that `python -m training samples` drew."""

import base64
import io
import json
import math
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageFilter, ImageOps

pytestmark = pytest.mark.long

SCENES = Path(__file__).parents[2] / "data" / "scenes"
TRUTH = json.loads((SCENES / "truth.json").read_text())
SLANTED = [name for name in TRUTH if name.startswith("slanted")]

READ = """async ([folder, encoded, padding]) => {
  const { readPhoto, MOST_BYTES } = await import(`${folder}index.js`);
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const file = new Blob([bytes, new Uint8Array(padding ? MOST_BYTES : 0)]);
  const progress = [];
  try {
    const { picture, cards, advice } = await readPhoto(file, (share) => progress.push(share));
    return { size: [picture.width, picture.height], cards, advice, progress };
  } catch (error) {
    return { code: error.code };
  }
}"""


class Reader:
    """The reader's modules, called from a page on plain HTTP."""

    def __init__(self, phone):
        self.phone = phone
        script = phone.page.locator("script[src*='/js/']").first.get_attribute("src")
        self.folder = script.split("/js/")[0] + "/js/camera/vision/"

    def read(self, photo, padded=False):
        encoded = base64.b64encode(photo).decode()
        return self.phone.page.evaluate(READ, [self.folder, encoded, padded])

    def exported(self, module, name):
        script = "async ([address, name]) => (await import(address))[name]"
        return self.phone.page.evaluate(script, [self.folder + module, name])


@pytest.fixture
def reader(phone, lan):
    return Reader(phone().open(lan.lan_url))


def scene(name):
    return (SCENES / name).read_bytes()


def encoded(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def names(reading):
    return [card["rank"].replace("10", "T") + (card["suit"] or "") for card in reading["cards"]]


@pytest.mark.parametrize("name", [name for name in TRUTH if TRUTH[name] and name not in SLANTED])
def test_each_card_is_read_once_and_in_reading_order(reader, name):
    reading = reader.read(scene(name))
    assert names(reading) == TRUTH[name]
    assert reading["advice"] is None


@pytest.mark.parametrize("name", SLANTED)
def test_a_card_at_a_steep_slant_counts_once(reader, name):
    assert sorted(names(reader.read(scene(name)))) == sorted(TRUTH[name])


@pytest.mark.parametrize("name", ["fan.jpg", "two-decks.jpg", "slanted-1.jpg"])
def test_a_mirrored_photo_gives_the_same_cards_marked_where_it_shows_them(reader, name):
    plain = reader.read(scene(name))
    mirrored = reader.read(encoded(ImageOps.mirror(Image.open(SCENES / name)), quality=90))
    assert sorted(names(mirrored)) == sorted(TRUTH[name])
    marks = [mark for card in plain["cards"] for mark in card["marks"]]
    for card in mirrored["cards"]:
        mark = card["marks"][0]
        assert min(math.dist((1 - mark["x"], mark["y"]), (m["x"], m["y"])) for m in marks) < 0.01


@pytest.mark.parametrize(
    ("name", "radius"), [("spread.jpg", 9), ("joker.jpg", 9), ("hand.jpg", 20)]
)
def test_a_badly_blurred_photo_gets_advice_and_no_jokers(reader, name, radius):
    blurred = Image.open(SCENES / name).filter(ImageFilter.GaussianBlur(radius))
    reading = reader.read(encoded(blurred))
    assert (reading["cards"], reading["advice"]) == ([], "blurred")


@pytest.mark.parametrize(
    ("name", "advice"), [("dark.jpg", "dark"), ("blurred.jpg", "blurred"), ("backs.jpg", "empty")]
)
def test_a_picture_with_nothing_to_read_gets_advice_and_no_cards(reader, name, advice):
    reading = reader.read(scene(name))
    assert (reading["cards"], reading["advice"]) == ([], advice)


@pytest.mark.parametrize("size", [(800, 600), (1, 1), (3000, 2)])
def test_a_blank_picture_of_any_shape_is_empty(reader, size):
    reading = reader.read(encoded(Image.new("RGB", size, "tan"), "PNG"))
    assert (reading["cards"], reading["advice"]) == ([], "empty")


def test_a_large_photo_turned_by_exif_is_read_and_marked_upright(reader):
    upright = reader.read(scene("spread.jpg"))
    large = Image.open(SCENES / "spread.jpg").resize((4000, 3000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be turned clockwise
    turned = reader.read(encoded(large.rotate(90, expand=True), exif=exif))

    assert turned["size"] == [1600, 1200]
    assert names(turned) == TRUTH["spread.jpg"]
    for ours, theirs in zip(turned["cards"], upright["cards"], strict=True):
        mark = ours["marks"][0]
        gaps = [math.dist((mark["x"], mark["y"]), (m["x"], m["y"])) for m in theirs["marks"]]
        assert min(gaps) < 0.01
        assert 0.02 < mark["size"] < 0.15
        assert abs(math.sin(mark["angle"])) < 0.3


def test_progress_rises_to_the_end(reader):
    progress = reader.read(scene("hand.jpg"))["progress"]
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] == 1


@pytest.mark.parametrize("file", [b"", b"9s Th Qd", scene("fan.jpg")[:100]], ids=len)
def test_a_file_that_is_no_picture_is_refused(reader, file):
    assert reader.read(file) == {"code": "not_a_picture"}


def test_a_file_past_the_limit_is_refused(reader):
    assert reader.read(scene("hand.jpg"), padded=True) == {"code": "too_large"}


@pytest.mark.parametrize("lost", ["worker.js", "*.wasm", "weights.bin"])
def test_a_file_that_cannot_be_fetched_is_reported_and_the_next_try_works(reader, lost):
    reader.phone.context.route(f"**/{lost}", lambda route: route.abort())
    assert reader.read(scene("hand.jpg")) == {"code": "unavailable"}
    reader.phone.context.unroute_all()
    assert names(reader.read(scene("hand.jpg"))) == TRUTH["hand.jpg"]


def test_reading_fetches_only_static_files_and_sends_nothing(reader):
    reader.phone.page.wait_for_load_state("networkidle")
    requests = []
    reader.phone.context.on("request", lambda request: requests.append(request))
    assert reader.exported("supported.js", "supported") is True
    assert len(requests) == 1

    reader.read(scene("hand.jpg"))
    static = reader.folder.split("/js/")[0]
    assert all(static in request.url for request in requests)
    assert {request.method for request in requests} == {"GET"}


FRAMES = """async ([folder, encoded, optionsOfEach]) => {
  const { openReader } = await import(`${folder}index.js`);
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const frames = await Promise.all(optionsOfEach.map(() => createImageBitmap(new Blob([bytes]))));
  const reader = await openReader();
  const asked = frames.map((frame, at) => reader.read(frame, optionsOfEach[at]));
  const readings = await Promise.all(asked);
  reader.close();
  return readings;
}"""


def test_a_warm_reader_searches_the_sizes_that_it_is_asked_to(reader):
    def read(*options):
        frame = base64.b64encode(scene("spread.jpg")).decode()
        return reader.phone.page.evaluate(FRAMES, [reader.folder, frame, options])

    [whole] = read({})
    assert names(whole) == TRUTH["spread.jpg"]
    assert all(0.9 < card["sureness"] <= 1 for card in whole["cards"])

    size = whole["cards"][0]["marks"][0]["size"]
    sized, too_large = read(
        {"sizes": [size * 0.9, size * 1.1]},
        {"sizes": [size * 4, size * 5]},
    )
    assert names(sized) == TRUTH["spread.jpg"]
    assert too_large == {"cards": [], "advice": "empty"}
