"""A phone at the table: one browser context, used only as a person could use it."""

import io
import os
import re
import time
from pathlib import Path
from urllib.parse import urljoin

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from referee.cards import card_name

# It only ends a test that would hang. On a busy machine a site can take a minute to start.
GIVE_UP_MS = 1000 * int(os.environ.get("GIVE_UP_SECONDS", 150))
BOUNCE_SECONDS = 0.15
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("button, .button, input, select, summary")]
  .filter((e) => e.checkVisibility({visibilityProperty: true}) && !e.matches(".unseen"))
  .map((e) => [e.outerHTML.slice(0, 80), (e.closest("label") ?? e).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([html]) => html)"""
# A chart's text is as large as the chart is drawn.
SMALL_TEXT = """() => [...(document.querySelector("dialog[open]") ?? document.body)
    .querySelectorAll("*")]
  .filter((e) => e.checkVisibility({visibilityProperty: true}) && !e.closest(".unseen"))
  .filter((e) => [...e.childNodes].some((node) => node.nodeName === "#text" && node.data.trim()))
  .map((e) => [e, parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)])
  .filter(([, size]) => size > 0 && size < 11.95)
  .map(([e, size]) => `${size.toFixed(1)} px: ${e.outerHTML.slice(0, 80)}`)"""
# Axe won't judge contrast on a pattern, and the felt's is faint.
WEAVE = """(weave) => document.querySelectorAll("[data-game]")
  .forEach((element) => element.style.setProperty("--weave", weave))"""
WIDTHS = """() => {
  const root = document.documentElement;
  const size = root.style.fontSize;
  return ["200%", size].map((each) => {
    root.style.fontSize = each;
    return root.scrollWidth;
  });
}"""


class Phone:
    def __init__(self, context):
        self.context = context
        context.set_default_timeout(GIVE_UP_MS)
        self.page = context.new_page()
        self.taps = 0
        self._steady_at = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        # The browser logs each refusal's status. It and htmx log each connection that a test cuts.
        cut = "Failed to load resource|WebSocket connection|htmx:error: Failed to fetch"
        expected = re.search(cut, message.text)
        if message.type == "error" and not expected:
            self.errors.append(message.text)

    def hold(self, token, url):
        """Be the device with this token, at that address's server."""
        self.context.add_cookies([{"name": "referee", "value": token, "url": urljoin(url, "/")}])

    def open(self, url, token=None):
        if token:
            self.hold(token, url)
        self.page.goto(url)
        if "/t/" in url:
            self.is_live()
        return self

    def posts_its_taps(self):
        """As with no socket, so that a test can catch them. Snapshots still come on the socket."""
        script = "Object.defineProperty(navigator, 'onLine', {value: false}); 0"
        self.page.add_init_script(script)
        self.page.evaluate(script)

    def is_live(self):
        expect(self.page.locator("#link")).to_have_text("Live")

    def button(self, name):
        """The one visible button whose name begins so."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def tap(self, name):
        self.taps += 1
        self.page.wait_for_load_state("domcontentloaded")  # a page shows before its scripts run
        self.button(name).click()

    def key(self, *cards):
        for card in cards:
            self.taps += 1
            self.press(self.page.get_by_role("button", name=card_name(card), exact=True))

    def press(self, control):
        """Tap it. After a key that sends at once, pause as a thumb does that isn't bouncing."""
        time.sleep(max(self._steady_at - time.monotonic(), 0))
        sends_at_once = control.evaluate("(key) => key.matches('[data-send-at] [data-card]')")
        control.click()
        if sends_at_once:
            self._steady_at = time.monotonic() + BOUNCE_SECONDS

    def tap_twice(self, control, gap_ms, then=lambda: None):
        """Two touches on one spot, timed that far apart however slow the machine is."""
        control.hover()  # waits until it can be tapped
        box, browser = control.bounding_box(), self.context.new_cdp_session(self.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        time.sleep(max(self._steady_at - time.monotonic(), 0))
        first = time.time()
        for moment, afterwards in ((first, then), (first + gap_ms / 1000, lambda: None)):
            for kind in ("mousePressed", "mouseReleased"):
                touch = {"type": kind, "button": "left", "clickCount": 1, "timestamp": moment}
                browser.send("Input.dispatchMouseEvent", touch | spot)
            afterwards()
        browser.detach()
        self._steady_at = time.monotonic() + BOUNCE_SECONDS + gap_ms / 1000

    def tap_in_group(self, group, name):
        self.taps += 1
        self.page.get_by_role("group", name=group).get_by_role("button", name=name).click()

    def choose_if_offered(self, name):
        choice = self.page.get_by_role("radio", name=name)
        if choice.count():
            choice.check()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def unfold(self, name):
        self.page.locator("summary", has_text=name).click()

    def menu(self, item):
        """Open the menu and tap that item, first opening the fold that it is in, if any."""
        self.tap("Menu")
        found = self.page.locator(".menu").get_by_text(item, exact=True)
        found.wait_for(state="attached")
        if not found.is_visible():
            self.taps += 1
            found.locator("xpath=ancestor::details[@name='menu']/summary").click()
        found.click()

    def act_for(self, name):
        self.page.get_by_role("radio", name=re.compile(f"^{re.escape(name)}")).click()

    def sit(self, name):
        self.tap(name)
        expect(self.page.locator("#join")).to_have_count(0)
        return self

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def sees(self, text, within="body"):
        found = self.page.locator(within).get_by_text(text).filter(visible=True)
        expect(found.first).to_be_visible()

    def sees_totals(self, totals):
        """The scores show these totals, given by seat, with the best first."""
        for seat, total in enumerate(totals):
            expect(self.page.locator(f"#result-{seat} td:last-child")).to_have_text(str(total))
        shown = list(map(int, self.page.locator(".scores th + td").all_text_contents()))
        assert len(shown) == len(totals) and shown == sorted(shown, reverse=True)

    @property
    def version(self):
        return int(self.page.locator("#table").get_attribute("data-version"))

    def reaches(self, version):
        expect(self.page.locator("#table")).to_have_attribute("data-version", str(version))

    def scan(self, where="body"):
        """What a camera would read from the QR code on the screen."""
        picture = self.page.locator(f"{where} .qr").filter(visible=True).first.screenshot()
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
        return code.text

    def look(self, name):
        """Audit the screen, light and dark. With SCREENSHOTS set, keep pictures in that folder."""
        page = self.page
        for scheme, rules in (("dark", ["color-contrast"]), ("light", WCAG)):
            page.emulate_media(color_scheme=scheme)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{scheme}.png")
            page.evaluate(WEAVE, "none")
            only = {"type": "tag" if rules is WCAG else "rule", "values": rules}
            found = Axe().run(page, options={"runOnly": only, "resultTypes": ["violations"]})
            page.evaluate(WEAVE, "")
            assert not found.violations_count, f"{name}, {scheme}: {found.generate_report()}"
        assert not (small := page.evaluate(SMALL_TARGETS)), f"{name}: {small}"
        assert not (small := page.evaluate(SMALL_TEXT)), f"{name}: {small}"
        # Not innerWidth, which on a phone grows to fit a page that is too wide.
        assert max(page.evaluate(WIDTHS)) <= page.viewport_size["width"], name

    def moves_are_in_reach(self):
        assert self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        expect(self.page.locator("#controls")).to_be_in_viewport(ratio=0.99)
