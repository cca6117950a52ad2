"""What an iPhone or iPad is reported to do, acted out in Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.site.test_site import deal, draw, import_record, install, stop_worker
from tests.support.phone import Phone
from tests.support.server import eventually

pytestmark = pytest.mark.long

# It runs first in the service worker, and notes which of Pyodide's wasm-gc modules are compiled.
AS_A_DEVICE = """
for (const [name, value] of Object.entries(%s)) Object.defineProperty(navigator, name, { value });
self.shortcuts = [];
function note([bytes]) {
  const start = new TextDecoder().decode(bytes.slice(0, 2000));
  shortcuts.push(...(start.match(/Jsv_GetError_import|trampoline_call/) ?? []));
  return [bytes];
}
WebAssembly.compile = new Proxy(WebAssembly.compile, { apply: (f, _, given) => f(...note(given)) });
WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (F, all) => new F(...note(all)) });
"""
IN_SAFARI = "navigator.standalone = false"
INSTALLED = """
navigator.standalone = true;
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.tapIsOld) throw new DOMException("", "NotAllowedError");
  shared.push({ name: file.name, type: file.type, text: await file.text() });
};
"""
LOCKS_ONLY_IN_A_TAP = """
window.locks = [];
navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  locks.push({ released: false });
  return locks.at(-1);
};
"""
STALL = """(times) => {
  const { transaction } = IDBDatabase.prototype;
  const stalled = { objectStore: () => ({ add() {}, put() {}, getAll() {} }), abort() {} };
  IDBDatabase.prototype.transaction = function (...given) {
    return times-- > 0 ? stalled : transaction.apply(this, given);
  };
  const wait = setTimeout;
  self.setTimeout = (then, delay, ...rest) => wait(then, delay / 5, ...rest);
}"""


@pytest.mark.parametrize(
    ("navigator", "shortcuts"),
    [
        ({"userAgent": "Mozilla/5.0 (iPhone) Safari", "platform": "iPhone"}, 0),
        ({"userAgent": "Mozilla/5.0 (Macintosh) Safari", "platform": "MacIntel"}, 0),
        ({"userAgent": "Mozilla/5.0 (Android) Chrome", "platform": "Linux armv81"}, 2),
    ],
    ids=["iphone", "ipad", "android"],
)
def test_python_runs_without_what_crashes_ios_18(site, phone, tmp_path, navigator, shortcuts):
    site.folder = shutil.copytree(site.folder, tmp_path / "site")
    (site.folder / "device.js").write_text(AS_A_DEVICE % json.dumps(navigator))
    script = site.folder / "service-worker.js"
    script.write_text(f'import "./device.js";\n{script.read_text()}')
    shared = deal(install(phone(), site))
    [worker] = shared.context.service_workers
    assert len(worker.evaluate("shortcuts")) == shortcuts


def test_safari_advises_installing_first_and_later_leads_the_tables_across(site, phone, tmp_path):
    safari, app = phone(), phone()
    safari.page.add_init_script(IN_SAFARI)
    install(safari, site)
    expect(safari.page.get_by_text("before your first game")).to_be_in_viewport()
    expect(safari.page.get_by_text("hasn't agreed")).to_be_hidden()
    safari.look("safari-first")
    deal(safari).follow("Start page")
    safari.sees("which starts empty")
    safari.unfold("Export each one")
    safari.page.get_by_text("which starts empty").scroll_into_view_if_needed()
    safari.look("safari-later")
    with safari.page.expect_download() as started:
        safari.page.locator("a[download]").click()
    started.value.save_as(record := tmp_path / "record.json")

    app.page.add_init_script(INSTALLED)
    install(app, site).sees("Played in the browser before?")
    app.look("installed-empty")
    import_record(app, site.url, record)
    app.reaches(2)


def test_an_installed_app_hands_its_files_to_the_share_sheet(lan, new_table, host_phone):
    table = new_table(rounds=1).deal()
    table.act("end")
    app = host_phone(table, url=f"{lan.url}/t/{table.code}")
    app.page.add_init_script(INSTALLED)
    app.open(app.page.url)
    downloads = []
    app.page.on("download", downloads.append)
    app.tap("Save a picture")
    eventually(lambda: app.page.evaluate("shared.length"))
    app.tap("Standings")
    app.page.evaluate("window.tapIsOld = true")
    app.follow("Export")
    app.sees("Tap again to save")
    app.page.evaluate("window.tapIsOld = false")
    app.follow("Tap again to save")
    app.sees("Export")
    eventually(lambda: app.page.evaluate("shared.length") == 2)
    picture, record = app.page.evaluate("shared")
    assert (picture["type"], record["name"]) == ("image/png", f"referee-{table.code}.json")
    assert json.loads(record["text"]) == table.get("/record").json
    assert downloads == []


def test_the_screen_is_kept_on_again_by_the_first_tap_after_it_was_off(lan, new_table, phone):
    ana = phone()
    ana.page.add_init_script(LOCKS_ONLY_IN_A_TAP)
    ana.open(f"{lan.url}/t/{new_table().code}").sit("Ana")
    ana.page.evaluate("locks[0].released = true")
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ana.tap("Menu")
    ana.tap("Close")
    assert ana.page.evaluate("locks") == [{"released": True}, {"released": False}]


def test_a_database_that_stops_answering_is_tried_again_and_then_named(site, phone):
    shared = deal(install(phone(), site))
    table = shared.page.url
    [worker] = shared.context.service_workers
    worker.evaluate(STALL, 1)
    draw(shared)

    worker.evaluate(STALL, 1000)
    shared.tap("Draw")
    shared.sees("storage has stopped answering")
    shared.look("site-stalled")
    assert set(shared.errors) == {"TimeoutError: no answer"}  # the worker logs its trouble
    shared.errors.clear()
    stop_worker(shared)
    shared.page.close()
    Phone(shared.context).open(table).reaches(4)  # the tap has waited
