"""Hands-free, shown the still tables that `python -m training.films.stills` drew."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.shared.test_languages import SPILLING
from tests.support.camera import Camera

pytestmark = pytest.mark.long

STILLS = Path(__file__).parents[2] / "data" / "stills"
NOTE_SPEECH = "() => { window.said = []; speechSynthesis.speak = ({ text }) => said.push(text); }"


@pytest.fixture
def watcher(lan, new_table, host_phone):
    table = new_table()
    phone = host_phone(table, url=f"{lan.url}/t/{table.code}")
    return table, phone, Camera(phone)


def history(table):
    return [entry["text"] for entry in reversed(table.get("/history").json["entries"])]


def test_a_round(watcher):
    table, phone, camera = watcher
    phone.page.evaluate(NOTE_SPEECH)

    def show(still, words):
        camera.show(STILLS / f"{still}.jpg")
        phone.sees(words)

    phone.tap("Hands-free")
    phone.sees("It's too dark")
    show("5s", "Watching.")
    show("5s+9c-4h", "That's it!")
    phone.sees("9 + (−4) = 5", ".watching")
    assert "9, plus negative 4, is 5. That's it! Put them on the pile." in phone.page.evaluate(
        "said"
    )
    assert (table.view()["top"], table.view()["counting"]) == ("5b", False)
    phone.look("hands-free")
    show("5s-9c-4h", "Someone discarded 9 + (−4) = 5.")

    # A wrong sum is told gently, and is a miss only once it goes on the pile.
    show("4h+7s-2d", "That doesn't work yet.")
    assert table.view()["recent"][0]["kind"] != "miss"
    show("4h-7s-2d", "Take the cards back, or tap Overrule.")
    assert table.view()["recent"][0]["kind"] == "miss"
    phone.tap("Overrule")
    phone.sees("Overruled.")

    # Other cards may be under a card that comes alone, so it asks, and goes on if nobody answers.
    show("2d-Kc", "That doesn't work. Was that all?")
    phone.look("hands-free-asking")
    show("5s+9c-4h", "9 + (−4) = 5")
    assert table.view()["top"] == "5b"

    # What was tapped in isn't entered again.
    phone.key("4r", "9b")
    phone.tap("Discard")
    phone.sees("Someone discarded −4 + 9 = 5.")
    show("5s-9c-4h", "the top card is a red 4")
    assert sum("discarded" in line for line in history(table)) == 3

    camera.hide_page()
    camera.is_off()
    camera.hide_page(False)
    camera.is_on()
    table.act("end", winners=[0])
    camera.is_off()
    phone.tap("Next round")
    phone.sees("Clear the old pile away")
    show("5s", "Watching.")
    phone.sees("Target 5")
    assert (table.view()["round"], table.view()["top"]) == (2, "5b")
    table.act("abandon")
    phone.sees("Clear the old pile away")
    phone.key("5b")
    phone.sees("Watching.")
    assert not table.view()["counting"]
    phone.tap("Stop")
    camera.is_off()
    expect(phone.button("Hands-free")).to_be_visible()


def test_what_was_played_while_the_page_was_hidden_is_no_miss(watcher):
    table, phone, camera = watcher
    table.deal("4r")
    camera.show(STILLS / "4h+7s-2d.jpg")
    phone.tap("Hands-free")
    phone.sees("That doesn't work yet.")
    camera.hide_page()
    camera.is_off()
    # Meanwhile a third card may have put the sum right.
    camera.show(STILLS / "4h-7s-2d.jpg")
    camera.hide_page(False)
    phone.sees("Lost track.")
    assert table.view()["top"] == "2r"
    assert "miss" not in [entry["kind"] for entry in table.view()["recent"]]


def test_it_says_when_it_has_no_connection(watcher):
    _, phone, camera = watcher
    camera.show(STILLS / "5s.jpg")
    phone.tap("Hands-free")
    phone.sees("Target 5")
    phone.context.set_offline(True)
    phone.sees("No connection. Tap discards in until it is back.")
    phone.context.set_offline(False)
    phone.sees("Watching.")


def test_undo_and_calling_time(watcher):
    table, phone, camera = watcher
    camera.show(STILLS / "5s.jpg")
    phone.tap("Hands-free")
    phone.sees("Target 5")
    camera.show(STILLS / "5s+9c-4h.jpg")
    phone.sees("That's it!")
    camera.show(STILLS / "5s-9c-4h.jpg")
    phone.sees("Someone discarded")
    phone.tap("Undo")
    phone.sees("Target 5")
    undone = phone.version
    camera.show(STILLS / "5s+9c-4h.jpg")
    phone.sees("That's it!")
    assert table.view()["version"] == undone

    # The players now show and count their hands.
    table.act("time_up")
    camera.is_off()
    phone.tap("Undo")
    phone.sees("That's it!")

    # Back past the deal, and then past Sums only.
    phone.reaches(table.act("undo")["version"])
    phone.sees("deals 5 each")
    table.act("undo")
    camera.is_off()
    phone.sees("stops counting cards")


@pytest.mark.parametrize("language", ["es", "fr", "de"])
def test_the_smallest_phone_shows_everything_at_once(lan, new_table, host_phone, language):
    table = new_table().deal("4r")
    url = f"{lan.url}/t/{table.code}"
    phone = host_phone(table, 320, 568, url=url)
    camera, page = Camera(phone), phone.page
    page.goto(f"{url}?lang={language}")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#hands-free")).to_be_in_viewport(ratio=1)
    assert not page.evaluate(SPILLING)

    camera.show(STILLS / "4h+7s-2d.jpg")
    page.locator("#hands-free").click()
    expect(page.locator(".watching .card")).to_have_count(2)
    camera.show(STILLS / "4h-7s-2d.jpg")
    expect(page.locator(".watching")).to_have_attribute("data-state", "missed")
    for part in (".target", ".watching video", ".watching .doing"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    phone.moves_are_in_reach()


def test_a_round_keeps_its_counts_without_a_camera(watcher, host_phone):
    table, phone, camera = watcher
    camera.fail_with("NotFoundError")
    phone.tap("Hands-free")
    phone.sees("No camera was found.")
    assert table.view()["counting"]

    on_plain_http = host_phone(table)
    expect(on_plain_http.button("Hands-free")).to_have_count(0)
    on_plain_http.tap("Menu")
    on_plain_http.sees("It needs a camera and an https address.")


def test_in_the_site_offline(phone, site):
    shared = phone().open(site.url)
    shared.sees("Ready to use offline")
    site.stop()
    shared.follow("Zero Out")
    shared.tap("Start the table")
    shared.is_live()
    camera = Camera(shared)
    shared.tap("Hands-free")
    for still, words in [
        ("5s", "Watching."),
        ("5s+9c-4h", "That's it!"),
        ("5s-9c-4h", "discarded"),
    ]:
        camera.show(STILLS / f"{still}.jpg")
        shared.sees(words)
