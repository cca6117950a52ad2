"""Phones in Firefox and WebKit, as Debian ships them. Playwright drives only its own builds."""

import os
import shutil
import time
import warnings
from contextlib import contextmanager
from itertools import pairwise

from marionette_driver import errors as firefox_errors
from marionette_driver.marionette import Marionette
from pyvirtualdisplay import Display
from selenium.common import exceptions as webkit_errors
from selenium.webdriver import Proxy, Remote, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.remote.client_config import ClientConfig

from referee.cards import card_name
from tests.support.phone import BOUNCE_SECONDS
from tests.support.server import eventually, free_port, missing

# Marionette's own profile turns off updates, telemetry and the like. With no proxy and no name
# look-ups either, Firefox can reach only an address that a test gives it by number.
FIREFOX_PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True}

SECONDS_TO_ANSWER = 20

# A control may be replaced by a push, or covered for a moment to keep off a bouncing thumb.
NOT_READY = (
    firefox_errors.StaleElementException,
    firefox_errors.ElementClickInterceptedException,
    firefox_errors.ElementNotInteractableException,
    webkit_errors.StaleElementReferenceException,
    webkit_errors.ElementClickInterceptedException,
    webkit_errors.ElementNotInteractableException,
)

FIND = """
const [selector, name, exact, groupName] = arguments;
const nameOf = (control) => (control.ariaLabel ?? control.textContent).trim();
const matches = (control) => (exact ? nameOf(control) === name : nameOf(control).startsWith(name));
const groups = [...document.querySelectorAll("[role=group]")];
const scopes = groupName ? groups.filter((group) => nameOf(group) === groupName) : [document];
return scopes
  .flatMap((scope) => [...scope.querySelectorAll(selector)])
  .find((control) => matches(control) && control.checkVisibility({ visibilityProperty: true }));
"""
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)"
VERSION = "return document.getElementById('table').dataset.version"


class WebDriverPhone:
    """As much of `Phone` as it takes to play a game."""

    def __init__(self, driver, navigate):
        self.driver = driver
        self.navigate = navigate
        self._last_tap = None

    def run(self, script, *arguments):
        if isinstance(self.driver, Marionette):
            return self.driver.execute_script(script, arguments)
        return self.driver.execute_script(script, *arguments)

    def open(self, url):
        self.navigate(url)
        eventually(lambda: self.texts("#link") == ["Live"])
        return self

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def has(self, selector):
        return bool(self.texts(selector))

    def sees(self, text):
        """A tap has been seen to go unanswered in Firefox on a busy machine. It is made again."""
        patience = time.monotonic() + SECONDS_TO_ANSWER
        eventually(lambda: text in self.texts("body")[0] or time.monotonic() > patience)
        if text not in self.texts("body")[0] and self._last_tap:
            warnings.warn(f"tapped {self._last_tap} again: {self.texts('body')}", stacklevel=2)
            self.tap(self._last_tap)
        eventually(lambda: text in self.texts("body")[0])

    def reaches(self, version):
        eventually(lambda: self.run(VERSION) == str(version))

    def tap(self, name):
        self._last_tap = name
        self.tap_in_group(None, name)

    def tap_in_group(self, group, name):
        eventually(lambda: self._click("button", name, False, group))

    def key(self, *cards):
        for last, name in pairwise([None, *map(card_name, cards)]):
            if last in (None, name):
                time.sleep(BOUNCE_SECONDS)  # or the page could take this tap for a bounce
            eventually(lambda name=name: self._click("button", name, True, None))

    def choose_if_offered(self, name):
        if self.run(FIND, "label", name, True, None):
            eventually(lambda: self._click("label", name, True, None))

    def _click(self, *description):
        control = self.run(FIND, *description)
        if not control:
            return False
        try:
            control.click()
        except NOT_READY:
            return False
        return True


@contextmanager
def firefox(folder):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        missing("No Firefox. Install it and put it on PATH.")
    driver = Marionette(
        app="fxdesktop",
        bin=binary,
        port=free_port(),
        headless=True,
        prefs=FIREFOX_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=800)
        yield WebDriverPhone(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("No WebKit. Install webkit2gtk-driver and xvfb.")
    with Display(size=(500, 800), manage_global_env=False) as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display.new_display_var,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = WebKitGTKService(env=environment)
        service.start()
        address = f"http://127.0.0.1:{service.port}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": "direct"}))
        try:
            with Remote(address, options=WebKitGTKOptions(), client_config=direct) as driver:
                driver.set_window_size(500, 800)
                yield WebDriverPhone(driver, driver.get)
        finally:
            service.stop()
