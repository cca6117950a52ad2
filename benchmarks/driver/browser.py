"""Chromium at the size of a phone, able to reach only this machine."""

import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright

from benchmarks import LOOPBACK

CHROMIUM_FLAGS = (
    "--disable-background-networking",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
)


@asynccontextmanager
async def phone_browser(locale: str = "en", flags: Sequence[str] = ()) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*CHROMIUM_FLAGS, *flags]
        )
        async with browser:
            yield await browser.new_page(
                viewport={"width": 390, "height": 844}, has_touch=True, locale=locale
            )
