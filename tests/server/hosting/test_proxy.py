"""Behind a real nginx, with TLS, under a path."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.web.http.links import qr_svg
from tests.server.watching import close_code, snapshot, version
from tests.support.api import Api
from tests.support.programs.nginx import PREFIX, Nginx
from tests.support.server import Server, missing

TWO_PLAYERS = {"game": "zero-out", "players": ["Ana", "Ben"]}
FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "elsewhere.test",
    "X-Forwarded-Prefix": "/other",
}


@pytest.fixture(scope="module")
def proxy(gunicorn, tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx"), gunicorn.port) as running:
        yield running


def test_links_qr_code_and_cookies_have_the_public_address(proxy):
    created = proxy.api.post("/api/tables", TWO_PLAYERS, headers=FORWARDED).json
    address = f"{proxy.url}/t/{created['code']}"
    assert created["join_url"] == address
    page = proxy.api.get(f"/t/{created['code']}")
    # An address on loopback gets no QR code, so this request gives the proxy a public name.
    named = proxy.api.get(f"/t/{created['code']}", headers={"Host": "referee.test"})
    assert qr_svg(f"https://referee.test{PREFIX}/t/{created['code']}") in named.text
    cookies = page.headers.get_all("Set-Cookie")
    assert len(cookies) == 2
    for cookie in cookies:
        assert {"Secure", "HttpOnly", f"Path={PREFIX}"} <= set(cookie.split("; "))

    links = set(re.findall(r'(?:href|src)="([^"#]+)', page.text + proxy.api.get("/").text))
    assert any("/static/" in link for link in links)
    for link in links:
        assert link.startswith(f"{PREFIX}/")
        assert proxy.api.get(link.removeprefix(PREFIX)).status == 200, link
    joined = proxy.api.get(f"/join?code={created['code']}")
    assert joined.headers["Location"] == f"{PREFIX}/t/{created['code']}"


def test_the_page_is_live_and_its_service_worker_keeps_to_the_path(proxy):
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or missing("Needs chromium: `apt install chromium`.")
    table = proxy.api.table().deal()
    flags = ["--disable-background-networking", "--ignore-certificate-errors", "--no-proxy-server"]

    def visit():
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
            page.goto(f"{proxy.url}/t/{table.code}")
            expect(page.locator("#link")).to_have_text("Live", timeout=30_000)
            reached = table.act("draw", seat=1)["version"]
            page.wait_for_selector(f'#table[data-version="{reached}"]')
            return page.evaluate("navigator.serviceWorker.getRegistration().then(r => r?.scope)")

    # A thread can have one Playwright at a time, and the browser tests may hold this one's.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(visit).result() == f"{proxy.url}/"


def test_pings_keep_a_silent_socket_past_the_idle_timeout(gunicorn, tmp_path_factory):
    with (
        Nginx(tmp_path_factory.mktemp("nginx"), gunicorn.port, idle_seconds=14) as patient,
        Nginx(tmp_path_factory.mktemp("nginx"), gunicorn.port, idle_seconds=3) as hasty,
    ):
        table = patient.api.table().deal()
        with (
            table.socket(ssl=patient.tls, ping_interval=None, origin=patient.origin) as phone,
            hasty.api.table().socket(ssl=hasty.tls, ping_interval=None) as control,
        ):
            snapshot(phone)
            time.sleep(15)
            assert close_code(control) is None
            reached = table.act("draw", seat=1)["version"]
            assert version(snapshot(phone, reached)) == reached


def test_forwarded_headers_count_only_with_referee_proxies(gunicorn, live_api):
    believed = Api(gunicorn.url).post("/api/tables", TWO_PLAYERS, headers=FORWARDED).json
    assert believed["join_url"] == f"https://elsewhere.test/other/t/{believed['code']}"
    assert_ignores_forwarded_headers(live_api)


def test_gunicorn_by_itself_believes_no_forwarded_header(tmp_path):
    with Server(tmp_path, gunicorn=True) as server:
        assert_ignores_forwarded_headers(Api(server.url))


def assert_ignores_forwarded_headers(api):
    created = api.post("/api/tables", TWO_PLAYERS, headers=FORWARDED).json
    assert created["join_url"] == f"{api.url}/t/{created['code']}"
    assert "Secure" not in api.get(f"/t/{created['code']}", headers=FORWARDED).headers["Set-Cookie"]
