"""What is particular to a site. Its whole games are in test_whole_games.py."""

import gzip
import json
import shutil
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ARGUMENTS, BROWSERS, LAN_NAME
from tests.support.camera import Camera
from tests.support.phone import Phone
from tests.support.photos import SCENES
from tests.support.server import eventually
from tests.support.site import PATH, as_next_release

pytestmark = pytest.mark.long

NEWER_ONE_WAITS = "navigator.serviceWorker.getRegistrations().then(([found]) => !!found.waiting)"
COPY_SHOWS = "async (text) => (await (await caches.match(location.href))?.text())?.includes(text)"


def install(phone, site):
    phone.open(site.url).sees("Ready to use offline")
    return phone


def deal(phone):
    phone.follow("Zero Out")
    phone.tap("Start the table")
    phone.is_live()
    phone.key("5b")
    phone.reaches(2)
    return phone


def draw(phone):
    version = phone.version
    phone.tap("Draw")
    phone.reaches(version + 1)


def download(phone, link, folder):
    phone.menu("Standings")
    with phone.page.expect_download() as started:
        phone.follow(link)
    phone.tap("Close")
    started.value.save_as(saved := folder / started.value.suggested_filename)
    return saved


def import_record(phone, url, record):
    phone.open(url).unfold("Import a record")
    phone.page.get_by_label("A record exported").set_input_files(record)
    phone.tap("Import")
    phone.is_live()


def devtools(phone):
    return phone.context.new_cdp_session(phone.page)


def stop_worker(phone):
    """As a browser does when a phone has slept."""
    session = devtools(phone)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def test_after_one_visit_everything_works_with_no_host(site, phone, lan, tmp_path):
    shared, asked = phone(), []
    shared.context.on("request", lambda request: asked.append(request.url))
    install(shared, site).look("site-start")
    shared.sees("hasn't agreed to keep your tables")
    assert all(path.startswith(PATH) for path in site.asked)
    site.stop()
    stop_worker(shared)

    shared.open(site.url).follow("Zero Out")
    shared.unfold("House rules")
    shared.tap("Beginner")
    shared.sees("A round takes about", "#forecast")
    shared.tap("Start the table")
    shared.key("5b")
    shared.reaches(2)
    shared.key("9b", "4b")
    shared.tap("Discard")
    shared.sees("13", ".verdict")
    shared.tap("Undo")
    shared.reaches(4)
    Camera(shared).show(SCENES / "hand.jpg")
    shared.tap("Scan")
    shared.sees("3 cards found")
    shared.tap("Clear")
    shared.follow("How to play")
    shared.follow("Back to the table")
    shared.menu("People")
    shared.look("site-people")
    shared.tap("Close")
    assert download(shared, "Scores as CSV", tmp_path).read_text("utf-8-sig").startswith("round,")
    assert all(url.startswith((site.url, "blob:")) for url in asked)

    served = phone()
    import_record(served, lan.url, download(shared, "Export", tmp_path))
    draw(served)
    import_record(shared, site.url, download(served, "Export", tmp_path))
    shared.sees("Player 3's turn")
    shared.menu("Delete this table")
    shared.tap("Delete for good")
    expect(shared.page.locator("[href*='/t/']")).to_have_count(1)


def test_a_tap_outlives_a_killed_browser(site, browser, tmp_path):
    def launch():
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        profile = tmp_path / "profile"
        return Phone(
            browser.browser_type.launch_persistent_context(
                profile, executable_path=program, args=ARGUMENTS
            )
        )

    others = set(psutil.Process().children(recursive=True))
    first = deal(install(launch(), site))
    eventually(lambda: first.page.evaluate(COPY_SHOWS, 'data-version="2"'))
    draw(first)
    processes = set(psutil.Process().children(recursive=True)) - others
    for process in processes:
        process.kill()
    site.stop()

    second = launch()
    for stray in second.context.pages[:-1]:
        stray.close()
    second.page.goto(site.url)
    second.is_live()
    second.reaches(3)
    draw(second)
    second.context.close()


def test_two_tabs_follow_each_other_and_a_stopped_worker_loses_nothing(site, phone):
    one = deal(install(phone(), site))
    other = Phone(one.context).open(one.page.url)
    draw(other)
    one.reaches(3)
    stop_worker(one)
    for tab in (one, other):
        tab.tap("Draw")

    # Unless it had heard of the first tap already, the second is refused as out of date.
    def both_agree():
        refused = sum(tab.page.locator(".notice").count() for tab in (one, other))
        return one.version == other.version == 5 - refused

    eventually(both_agree)
    version = one.version
    assert one.open(one.page.url).version == version >= 4


def test_a_tap_that_cant_be_stored_is_refused_and_leaves_no_trace(site, phone, tmp_path):
    shared = deal(install(phone(), site))
    [worker] = shared.context.service_workers
    worker.evaluate("""() => {
      self.add = IDBObjectStore.prototype.add;
      IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    shared.tap("Draw")
    shared.sees("storage is full")
    shared.look("site-full")
    assert len(json.loads(download(shared, "Export", tmp_path).read_text())["entries"]) == 2
    worker.evaluate("() => { IDBObjectStore.prototype.add = self.add; }")
    draw(shared)
    assert shared.version == 3


def opens_the_newer_site(phone, url):
    """On a busy machine the browser can miss the first chance to switch, and takes the next."""
    page = phone.open(url).page
    page.locator("body[data-build]").wait_for()
    if page.locator("body").get_attribute("data-build") == "newer":
        return True
    page.wait_for_timeout(3000)  # it switches only while the old worker is idle
    return False


def test_a_newer_site_waits_for_a_fresh_page_and_opens_the_stored_table(site, phone, tmp_path):
    shared = deal(install(phone(), site))
    site.folder, site.asked = as_next_release(site.folder, tmp_path / "newer"), []
    shared.open(shared.page.url).key("9b")
    eventually(lambda: shared.page.evaluate(NEWER_ONE_WAITS))
    assert not [path for path in site.asked if path.endswith(".packed")]
    shared.key("4r")
    shared.tap("Discard")
    shared.reaches(3)
    expect(shared.page.locator("body")).not_to_have_attribute("data-build", "newer")

    table = shared.page.url
    eventually(lambda: opens_the_newer_site(shared, table))
    shared.is_live()
    draw(shared)
    assert shared.version == 4
    assert all(name.endswith("newer") for name in shared.page.evaluate("caches.keys()"))


def test_a_newer_site_leaves_half_a_move_in_another_tab_alone(site, phone, tmp_path):
    shared = deal(install(phone(), site))
    site.folder = as_next_release(site.folder, tmp_path / "newer")
    shared.open(shared.page.url).key("9b")
    eventually(lambda: shared.page.evaluate(NEWER_ONE_WAITS))
    other = Phone(shared.context)
    eventually(lambda: opens_the_newer_site(other, site.url))
    other.page.close()
    shared.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    shared.key("4r")
    shared.tap("Discard")
    expect(shared.page.locator("body")).to_have_attribute("data-build", "newer")
    shared.sees("= 5", "#last")


def test_it_reopens_at_the_last_table_after_its_big_screen_and_an_update(site, phone, tmp_path):
    shared = deal(install(phone(), site))
    table = shared.page.url
    site.folder = as_next_release(site.folder, tmp_path / "newer")
    shared.menu("Big screen")
    expect(shared.page.get_by_role("link", name="Back to the table")).to_be_in_viewport(ratio=1)
    shared.look("site-big-screen")
    eventually(lambda: shared.page.evaluate(NEWER_ONE_WAITS))
    shared.page.goto(f"{site.origin}/elsewhere")

    def has_updated():
        names = shared.page.evaluate("caches.keys()")
        if shared.page.evaluate(NEWER_ONE_WAITS):
            stop_worker(shared)
        return all(name.endswith("newer") for name in names)

    eventually(has_updated)
    shared.open(site.url).is_live()
    assert shared.page.url == table
    expect(shared.page.locator("body")).to_have_attribute("data-build", "newer")


def test_files_that_were_cleared_are_fetched_again(site, phone):
    shared = deal(install(phone(), site))
    shared.page.evaluate("async () => { for (const n of await caches.keys()) caches.delete(n); }")
    stop_worker(shared)
    draw(shared.open(shared.page.url))


def test_a_shared_link_survives_a_download_that_fails_at_first(site, phone):
    site.fails = "stdlib"
    visitor = phone().open(f'{site.url}new/zero-out?rules={{"hand_size":3}}')
    visitor.sees("couldn't be downloaded")
    visitor.look("site-download-failed")
    site.fails, site.asked = None, []
    visitor.follow("Try again")
    visitor.tap("Start the table")
    visitor.sees("deals 3 each")


def test_a_browser_that_cant_run_it_is_told_why(site, phone):
    phone().open(f"http://{LAN_NAME}:{site.port}{PATH}").sees("only over HTTPS")
    old = phone()
    old.page.add_init_script("delete window.DecompressionStream")
    old.open(site.url).sees("too old to run Referee with no server")
    expect(old.page.get_by_role("link", name="Zero Out")).to_have_count(0)
    private = phone()
    private.page.add_init_script("delete Navigator.prototype.serviceWorker")
    private.open(site.url).sees("won't let Referee store anything")


def test_a_site_has_every_licence_and_no_trace_of_where_it_was_written(site_folder):
    [licences] = site_folder.glob("static/*/licences.txt")
    parts = licences.read_text().split("=" * 80)[1:]
    titled = {title.split()[0]: text for title, text in zip(parts[::2], parts[1::2], strict=True)}
    assert {"Referee", "htmx", "tfjs", "Pyodide", "Python", "Flask"} <= set(titled)
    assert min(map(len, titled.values())) > 500
    here = str(Path(__file__).parents[3]).encode()
    assert not [
        file for file in site_folder.rglob("*.*") if file.is_file() and here in unpacked(file)
    ]


def unpacked(file):
    return gzip.decompress(file.read_bytes()) if file.suffix == ".packed" else file.read_bytes()


def test_the_history_names_no_host_where_there_is_one_device(site, phone):
    ana = deal(install(phone(), site))
    ana.menu("History")
    ana.sees("Round 1", within="#sheet")
    expect(ana.page.locator("#sheet")).not_to_contain_text("entered by")
