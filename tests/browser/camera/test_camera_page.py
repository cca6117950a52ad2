"""/camera, with the real reader, on plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.support.photos import SCENES, TRUTH, photo_control, shoot, with_stand_in

pytestmark = pytest.mark.long


def result(phone):
    return phone.page.locator("[data-read]")


def test_the_start_page_leads_to_a_deck_read_on_the_phone(lan, phone):
    ana, requests = phone().open(lan.lan_url), []
    ana.context.on("request", lambda request: requests.append(request))
    ana.follow("Try your deck")
    ana.sees("No picture leaves this phone.")
    expect(ana.page.locator("input[type=file]")).to_have_count(1)
    shoot(ana, SCENES / "hand.jpg")
    expect(result(ana)).to_have_attribute("data-read", " ".join(TRUTH["hand.jpg"]))
    expect(ana.page.locator(".picture .mark")).to_have_count(5)
    assert {request.method for request in requests} == {"GET"}

    shoot(ana, SCENES / "dark.jpg")
    ana.sees("too dark")
    expect(result(ana)).to_have_attribute("data-read", "")


@pytest.mark.parametrize(("name", "kind"), [("IMG_1.HEIC", "image/heic"), ("1.jpg", "image/jpeg")])
def test_a_heic_photo_is_named_with_what_to_do(lan, phone, name, kind):
    ana = phone().open(f"{lan.lan_url}/camera")
    shoot(ana, {"name": name, "mimeType": kind, "buffer": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"})
    ana.sees("This browser can't open HEIC photos. Choose JPEG")
    ana.look("heic")


def test_a_file_that_is_no_picture_or_too_large_is_refused(lan, phone, tmp_path):
    ana = phone().open(f"{lan.lan_url}/camera")
    shoot(ana, "a shopping list")
    ana.sees("That file isn't a picture")
    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(30_000_001)
    shoot(ana, tmp_path / "huge.jpg")
    ana.sees("30 MB at most")
    expect(result(ana)).to_have_count(0)


def test_doubtful_cards_are_listed_and_named(lan, phone):
    ana = with_stand_in(phone()).open(f"{lan.lan_url}/camera")
    shoot(ana, "9s Th? Joker")
    expect(result(ana)).to_have_attribute("data-read", "9s Th Joker")
    expect(result(ana)).to_have_attribute("data-doubtful", "Th")
    expect(ana.page.get_by_role("img", name="10 of hearts (doubtful)")).to_be_visible()
    ana.look("camera")


def test_a_browser_that_cannot_run_the_reader_has_no_photo(lan, new_table, phone):
    old, table = phone(), new_table()
    table.act("deal", top="5b")
    old.page.add_init_script("delete window.OffscreenCanvas")
    old.open(f"{lan.lan_url}/camera").sees("This browser can't read photos")
    expect(photo_control(old)).to_have_count(0)
    old.open(table.url).sit("Ben")
    expect(old.button("Discard")).to_be_visible()
    expect(photo_control(old)).to_have_count(0)
