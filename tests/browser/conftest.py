import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.api import Api
from tests.support.phone import GIVE_UP_MS, Phone
from tests.support.server import Server, missing
from tests.support.site import StaticHost, build_once

# A name that isn't localhost is not a secure context, just as an address on a LAN isn't.
LAN_NAME = "referee.test"
ARGUMENTS = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=GIVE_UP_MS)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, BROWSERS)), None)
        if not found:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        try:
            chromium = playwright.chromium.launch(executable_path=found, args=ARGUMENTS)
        except Error as error:
            missing(f"No browser. Install Chromium and put it on PATH. ({error.message[:200]})")
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    """Makes phones. Whatever goes wrong in a page fails the test."""
    made = []

    def make(width=360, height=640, **options):
        touch = width < 800
        options = {"has_touch": touch, "is_mobile": touch, "reduced_motion": "reduce", **options}
        made.append(
            Phone(browser.new_context(viewport={"width": width, "height": height}, **options))
        )
        return made[-1]

    yield make
    for one in made:
        one.context.close()
    assert [error for one in made for error in one.errors] == []


@pytest.fixture
def laptop(phone):
    return partial(phone, 1280, 720)


def on_lan(folder):
    server = Server(folder)
    server.lan_url = server.environment["REFEREE_PUBLIC_URL"] = f"http://{LAN_NAME}:{server.port}"
    server.api = Api(server.url, server.lan_url)
    return server


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with on_lan(tmp_path_factory.mktemp("lan")) as server:
        yield server


@pytest.fixture
def own_lan(tmp_path):
    """A server that the test may kill."""
    with on_lan(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    return build_once((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site")


@pytest.fixture
def site(site_folder):
    host = StaticHost(site_folder)
    yield host
    host.stop()


@pytest.fixture
def api(lan):
    return lan.api


@pytest.fixture
def new_table(lan):
    return lambda *arguments, server=lan, **rules: server.api.table(*arguments, **rules)


@pytest.fixture
def host_phone(phone):
    """Makes a phone with the host's cookie, which holds every seat that nobody has taken."""

    def make(table, *size, url=None, **options):
        return phone(*size, **options).open(url or table.url, token=table.host)

    return make


@pytest.fixture
def table(api):
    """Zero Out for Ana, Ben, Cy and Dee. A black 5 is on top, and Ben is to play."""
    return api.table().deal()


@pytest.fixture
def shared(table, host_phone):
    return host_phone(table)


@pytest.fixture
def ben(table, phone):
    return phone().open(table.url).sit("Ben")
