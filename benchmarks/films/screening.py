"""Plays a film to a table that is hands-free, in a browser of its own on one core."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.async_api import Page

from benchmarks import LOOPBACK
from benchmarks.driver.browser import phone_browser
from benchmarks.driver.server import Server
from benchmarks.machine import on_one_core, scratch_folder
from benchmarks.subjects.referee import create_table

STILL_SECONDS = 20
START_OF_A_JPEG = b"\xff\xd8\xff"


@dataclass(frozen=True)
class Moment:
    kind: str  # deal, discard, miss, or the verdict that laid cards are right
    cards: list[str]
    seconds: float  # into the film


async def watch(server: Server, film: Path, seconds: float) -> list[Moment]:
    async with _hands_free(server, film) as page:
        # The film starts again when it ends.
        await page.wait_for_function(f"() => filmSeconds() > {seconds - 1}", polling=250, timeout=0)
        return [Moment(**moment) for moment in await page.evaluate("moments")]


async def cost_while_still(server: Server, film: Path) -> tuple[float, float]:
    """The share of a core that the page takes, and the whole browser, as the film begins."""
    others = set(psutil.Process().children(recursive=True))
    with scratch_folder() as folder, film.open("rb") as source:
        frames = source.read(5_000_000)
        (folder / "still.mjpeg").write_bytes(frames[: frames.rindex(START_OF_A_JPEG)])
        async with _hands_free(server, folder / "still.mjpeg") as page:
            await page.wait_for_function("() => moments.length", polling=250)
            await asyncio.sleep(3)
            browser = set(psutil.Process().children(recursive=True)) - others
            before, started = {each: _used(each) for each in browser}, time.monotonic()
            await asyncio.sleep(STILL_SECONDS)
            lasted = time.monotonic() - started
            shares = {each: (_used(each) - before[each]) / lasted for each in browser}
            pages = [each for each in browser if "--type=renderer" in " ".join(each.cmdline())]
    return sum(shares[each] for each in pages), sum(shares.values())


def _used(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@asynccontextmanager
async def _hands_free(server: Server, film: Path) -> AsyncIterator[Page]:
    code, token = await create_table(server, "zero-out")
    origin = f"http://{LOOPBACK}:{server.port}"
    camera = (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film.resolve()}",
    )
    async with AsyncExitStack() as stack:
        with on_one_core():
            page = await stack.enter_async_context(phone_browser(flags=camera))
        await page.context.add_cookies([{"name": "referee", "value": token, "url": origin}])
        await page.add_init_script(path=Path(__file__).with_name("notes.js"))
        await page.goto(f"{origin}/t/{code}")
        await page.get_by_role("button", name="Hands-free").click()
        yield page
