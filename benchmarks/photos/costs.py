"""The bytes, time and memory that reading a picture takes. Pinning to one core needs Linux."""

import asyncio
import base64
import statistics
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from PIL import Image

from benchmarks import HERE, LOOPBACK
from benchmarks.driver.browser import phone_browser
from benchmarks.driver.wiretap import Wiretap
from benchmarks.machine import on_one_core, scratch_folder
from benchmarks.photos.accuracy import Photo
from benchmarks.photos.camera import open_camera

TWELVE_CARDS = HERE.parent / "tests" / "data" / "scenes" / "fan.jpg"
FRAME = TWELVE_CARDS.with_name("slanted-2.jpg")
PIXELS = 12_000_000
TURNS = 5
WARM_TURNS = 40
SAMPLE_SECONDS = 0.02


async def measure(port: int, fullest: Photo) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for count, file in ((12, TWELVE_CARDS), (len(fullest.cards), fullest.file)):
        with scratch_folder() as folder:
            _enlarge(file, folder / "large.jpg")
            turns = [await _first_reading(port, folder / "large.jpg") for _ in range(TURNS)]
        seconds, megabytes = map(statistics.median, zip(*turns, strict=True))
        label = f"a 12-megapixel photo of {count} cards, on one core"
        rows.append((label, f"{seconds:.1f} s, {megabytes:.0f} MB"))
    unaided, sized = await _warm_readings(port)
    rows.append(("a 1280 × 720 frame of 5 cards, warm, on one core", f"{unaided:.0f} ms"))
    rows.append(("the same, when the size of the indices is known", f"{sized:.0f} ms"))
    fetched = f"{await _bytes_fetched(port) / 1e6:.2f} MB"
    return [*rows, ("fetched at first use, compressed", fetched)]


def _enlarge(file: Path, to: Path) -> None:
    """Grain makes the file as large, and as slow to decode, as a phone's."""
    photo = Image.open(file).convert("RGB")
    scale = (PIXELS / (photo.width * photo.height)) ** 0.5
    photo = photo.resize((round(photo.width * scale), round(photo.height * scale)))
    grain = Image.effect_noise(photo.size, 80).convert("RGB")
    Image.blend(photo, grain, 0.05).save(to, quality=92)


async def _first_reading(port: int, file: Path) -> tuple[float, float]:
    """Seconds in a new browser with nothing cached, and the most that its memory grew, in MB."""
    others = set(psutil.Process().children(recursive=True))
    async with AsyncExitStack() as stack:
        with on_one_core():
            camera = await stack.enter_async_context(open_camera(port))
        await camera.visit()
        await asyncio.sleep(2)  # A browser is busy for a while after it starts.
        browser = set(psutil.Process().children(recursive=True)) - others
        before = most = _resident_bytes(browser)
        reading = asyncio.create_task(camera.choose(file))
        while not reading.done():
            most = max(most, _resident_bytes(browser))
            await asyncio.sleep(SAMPLE_SECONDS)
        return reading.result().seconds, (most - before) / 1e6


async def _warm_readings(port: int) -> list[float]:
    """The median milliseconds of each series in frames.js."""
    script = Path(__file__).with_name("frames.js").read_text()
    task = {"jpeg": base64.b64encode(FRAME.read_bytes()).decode(), "turns": WARM_TURNS}
    async with AsyncExitStack() as stack:
        with on_one_core():
            page = await stack.enter_async_context(phone_browser())
        await page.goto(f"http://{LOOPBACK}:{port}/camera")
        series = await page.evaluate(script, task)
    return [statistics.median(times) for times in series]


def _resident_bytes(processes: set[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


async def _bytes_fetched(port: int) -> int:
    """Everything on the wire from opening the page to the first result."""
    wiretap = Wiretap(port)
    async with wiretap.listening() as origin, open_camera(urlsplit(origin).port or 80) as camera:
        await camera.read(TWELVE_CARDS)
        return sum(fetch.response_bytes for fetch in await wiretap.take_when_quiet())
