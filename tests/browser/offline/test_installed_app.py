"""The PWA. Loopback by number is a secure context, so here there is a service worker."""

import io
import re
import shutil
import signal
from urllib.parse import urljoin, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.server import ROOT, Server, eventually

pytestmark = pytest.mark.long

CACHED = """async () => {
  const texts = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) texts[key.url] = await (await cache.match(key)).text();
  }
  return texts;
}"""
LAST_TABLE = "localStorage.getItem('last table') ?? ''"
CODE = r"""performance.getEntriesByType("resource")
  .map(({ name }) => name).filter((name) => /\.(js|css)$/.test(name))"""


def has_its_code_cached(phone):
    return set(phone.page.evaluate(CODE)) <= set(phone.page.evaluate(CACHED))


def install(phone, url):
    phone.open(url)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    eventually(lambda: phone.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    eventually(lambda: has_its_code_cached(phone))
    return phone


def test_the_manifest_has_real_icons(api, lan, phone):
    page = phone().open(lan.url).page
    address = page.locator("link[rel=manifest]").get_attribute("href")
    manifest = api.get(address).json
    assert urljoin(address, manifest["start_url"]) == "/"
    icons = {(icon["sizes"], icon.get("purpose")): icon["src"] for icon in manifest["icons"]}
    icons["180x180", "apple"] = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert {("192x192", None), ("512x512", None), ("512x512", "maskable")} < set(icons)
    for (size, _), source in icons.items():
        image = Image.open(io.BytesIO(api.get(urljoin(address, source)).data))
        assert f"{image.width}x{image.height}" == size


def test_offline_shows_the_last_table_and_the_rules_but_keeps_no_secret(own_lan, new_table, phone):
    table = new_table("cards-were-dealt", server=own_lan)
    url = f"{own_lan.url}/t/{table.code}"
    ben = install(phone(), url).sit("Ben")
    ben.key("Q")
    ben.sees("0 of 12 picked")
    ben.key("8")
    ben.sees("Ben kept")
    eventually(lambda: "1 of 12 picked" in ben.page.evaluate(CACHED).get(url, ""))
    kept = ben.page.evaluate(CACHED)[url]
    assert "Ben kept" not in kept
    assert 'role="img" aria-label="8"' not in kept

    own_lan.kill()
    ben.page.reload()
    ben.sees("Offline: last known table")
    ben.sees("1 of 12 picked")
    ben.look("offline-table")
    ben.follow("How to play")
    ben.sees("The referee's rulings")
    ben.open(own_lan.url)
    ben.sees("You're offline")
    ben.sees("Back to the last table")
    ben.look("offline")
    ben.follow("How to play Zero Out")
    ben.sees("The referee's rulings")


def test_offline_how_to_play_has_the_tables_latest_house_rules(own_lan, new_table, phone):
    table = new_table(server=own_lan, target="opposite")
    ana = install(phone(), f"{own_lan.url}/t/{table.code}")
    table.act("rules", rules={"subtract": True})
    eventually(lambda: "You may subtract" in str(ana.page.evaluate(CACHED)))
    own_lan.kill()
    ana.follow("How to play")
    ana.sees("You may subtract")
    ana.open(f"{own_lan.url}/rules/zero-out")
    ana.sees("These are the classic rules")


def test_with_a_server_that_hangs_the_app_leads_to_the_last_table(own_lan, new_table, phone):
    earlier, last = (f"{own_lan.url}/t/{new_table(server=own_lan).code}" for _ in range(2))
    ana = phone()
    for url in (last, earlier, last):
        install(ana, url)
        eventually(lambda url=url: urlsplit(url).path in ana.page.evaluate(LAST_TABLE))

    own_lan.process.send_signal(signal.SIGSTOP)
    try:
        ana.open(own_lan.url)
        ana.follow("Back to the last table")
        ana.sees("Offline: last known table")
        assert ana.page.url == last
    finally:
        own_lan.process.send_signal(signal.SIGCONT)
    ana.is_live()


def test_try_again_leads_from_the_offline_page_to_the_start_page(own_lan, phone):
    ana = phone().open(own_lan.url)
    eventually(lambda: ana.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    own_lan.kill()
    ana.open(own_lan.url)
    ana.sees("You're offline")
    expect(ana.page.get_by_role("link", name="last table")).to_have_count(0)
    own_lan.start()
    ana.follow("Try again")
    expect(ana.page.locator(".shelf")).to_be_visible()


def test_a_file_is_kept_only_once_it_has_been_fetched(own_lan, new_table, phone):
    ana = install(phone(), f"{own_lan.url}/t/{new_table(server=own_lan).code}")
    kept = ana.page.evaluate(CACHED)
    assert not [url for url in kept if re.search("/model/|/vision/|/vendor/(?!htmx-4)", url)]

    unused = next(url for url in kept if "/vendor/" in url).replace("4.0.1.min.js", "LICENSE.txt")
    fetch = "(url) => fetch(url, {cache: 'no-store'}).then((response) => response.text())"
    online = ana.page.evaluate(fetch, unused)
    eventually(lambda: unused in ana.page.evaluate(CACHED))
    own_lan.kill()
    assert ana.page.evaluate(fetch, unused) == online


def test_an_upgrade_reaches_an_open_page_with_no_cache_cleared(tmp_path, phone):
    release = tmp_path / "release"
    for folder in ("referee", "static", "templates"):
        shutil.copytree(ROOT / folder, release / folder)
    server = Server(tmp_path)
    server.root = release
    with server:
        ana = install(phone(), f"{server.url}/t/{Api(server.url).table().code}")
        old = ana.page.evaluate("caches.keys()")
        server.stop()
        with (release / "static" / "css" / "base.css").open("a") as styles:
            styles.write("body { --release: 2; }")
        server.start()
        expect(ana.page.locator("body")).to_have_css("--release", "2")
        eventually(lambda: not set(old) & set(ana.page.evaluate("caches.keys()")))
        eventually(lambda: has_its_code_cached(ana))
        server.kill()
        ana.page.reload()
        ana.sees("Offline: last known table")
        expect(ana.page.locator("body")).to_have_css("--release", "2")


def test_a_deleted_class_leaves_no_offline_copy(api, lan, new_table, phone):
    classroom = Classroom.of(api, *["Ximena Yusuf"] * 5)
    urls = [f"{lan.url}/t/{classroom.table(number).code}" for number in range(1, 6)]
    at_home = f"{lan.url}/t/{new_table().code}"
    device = install(phone(), urls[0])
    for url in (*urls, at_home):
        device.open(url)
        eventually(lambda url=url: url in device.page.evaluate(CACHED))
    device.open(f"{lan.url}/class/{classroom.code}")
    device.page.get_by_label("The teacher's key").fill(classroom.key)
    device.tap("Open the class")
    device.unfold("Delete this class")
    device.tap("Delete for good")
    device.sees("Set up a class")
    eventually(lambda: not re.search("Ximena|Yusuf", str(device.page.evaluate(CACHED))))
    assert at_home in device.page.evaluate(CACHED)
