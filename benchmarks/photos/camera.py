"""The /camera page, in a browser of its own."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Page

from benchmarks import LOOPBACK
from benchmarks.driver.browser import phone_browser


@dataclass(frozen=True)
class Reading:
    cards: list[str]
    doubtful: list[str]
    seconds: float


class Camera:
    def __init__(self, page: Page, origin: str) -> None:
        self._page = page
        self._origin = origin

    async def visit(self) -> None:
        await self._page.goto(f"{self._origin}/camera")

    async def read(self, file: Path) -> Reading:
        """Read a photo on a fresh page."""
        await self.visit()
        return await self.choose(file)

    async def choose(self, file: Path) -> Reading:
        started = time.perf_counter()
        await self._page.locator("input[type=file]").set_input_files(file)
        # Unlike a locator, this looks on every frame, so it adds nothing to the time.
        await self._page.wait_for_function("() => document.querySelector('[data-read]')")
        seconds = time.perf_counter() - started
        result = self._page.locator("[data-read]")
        cards = await result.get_attribute("data-read") or ""
        doubtful = await result.get_attribute("data-doubtful") or ""
        return Reading(cards.split(), doubtful.split(), seconds)

    async def sweep(self, photos: list[str], share: float) -> Reading:
        """Scan JPEGs in base 64, laid end to end, with that share of their length in view."""
        await self.visit()
        started = time.perf_counter()
        script = Path(__file__).with_name("sweep.js").read_text()
        cards, doubtful = await self._page.evaluate(script, {"photos": photos, "share": share})
        return Reading(cards, doubtful, time.perf_counter() - started)


@asynccontextmanager
async def open_camera(port: int) -> AsyncIterator[Camera]:
    async with phone_browser() as page:
        yield Camera(page, f"http://{LOOPBACK}:{port}")
