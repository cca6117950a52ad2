"""Scan, from the camera to the tray and the table. Most tests have a stand-in for the reader."""

import pytest
from playwright.sync_api import expect

from tests.support.api import NAMES
from tests.support.camera import Camera
from tests.support.photos import (
    SCENES,
    TRUTH,
    frames_pass,
    point_at,
    shoot,
    tap_mark,
    tray_holds,
    with_stand_in,
)

pytestmark = pytest.mark.long

ELEVEN = "As 7h Kc 3d Ts 5c 9d 2s Jd 8c 6h"


@pytest.fixture
def with_camera(lan, host_phone):
    """The host's phone at that table, at an address where a browser offers its camera."""

    def make(table, *size):
        # A service worker would fetch the real reader, past the stand-in.
        shared = host_phone(table, *size, url=f"{lan.url}/t/{table.code}", service_workers="block")
        shared.camera = Camera(shared)
        return shared

    return make


@pytest.fixture
def drafting(new_table, with_camera):
    """A shared phone in the hands of Ana, who is a Queen Boss."""

    def make(*size):
        table = new_table("cards-were-dealt")
        for seat, character in enumerate("QKJA"):
            table.act("character", seat=seat, card=character)
        shared = with_stand_in(with_camera(table, *size))
        shared.act_for("Ana")
        return table, shared

    return make


@pytest.fixture
def playing(new_table, with_camera):
    def make(*size, **rules):
        table = new_table(**rules)
        table.act("deal", top="5b")
        return table, with_stand_in(with_camera(table, *size))

    return make


def scan(phone, cards):
    point_at(phone, cards)
    phone.tap("Scan")


def test_a_round_costs_each_player_three_taps_and_no_picture_is_sent(new_table, with_camera):
    table, sent = new_table("cards-were-dealt"), []
    shared = with_camera(table)
    shared.context.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    shared.key(*"QKJA")
    shared.sees("A · ", "#seat-3")
    for seat, name in enumerate(NAMES[:4]):
        shared.sees(f"{name}'s cards", "#controls")
        shared.camera.show(SCENES / f"picks-{seat + 1}.jpg")
        shared.tap("Scan")
        shared.sees("12 of 12 found")
        shared.moves_are_in_reach()
        shared.tap("Add")
        shared.camera.is_off()
        expect(shared.page.locator(f"#seat-{seat}")).not_to_contain_text("0/12")

    for number, player in enumerate(table.view()["players"], 1):
        ranks = [card[0].replace("T", "10") for card in TRUTH[f"picks-{number}.jpg"]]
        assert sorted(player["hand"] + player["discards"]) == sorted(ranks)
    assert shared.taps == 3 * 4
    assert max(map(len, sent)) < 1000


def test_what_was_mended_stays_so_as_more_cards_come(drafting):
    _, shared = drafting()
    scan(shared, "As 7h Kc 3d")
    shared.sees("your discards too")
    shared.tap("Remove 7")
    tap_mark(shared, "In the picture: 3 of diamonds")
    shared.key("2", "9")
    point_at(shared, "As 7h Kc 3d Ts 9d 3s")
    tray_holds(shared, "A 9 K 2 10 3")
    expect(shared.button("In the picture, left out: 7 of hearts")).to_be_visible()
    shared.look("scan-picks")


def test_the_character_is_asked_about_until_another_pick_is_seen(drafting):
    _, shared = drafting()
    scan(shared, f"Qh {ELEVEN}")
    shared.sees("Is the queen your character?")
    point_at(shared, f"Qh {ELEVEN} 4h")
    shared.sees("One Q is left out: it is the character.")
    tray_holds(shared, "A 7 K 3 10 5 9 2 J 8 6 4")

    shared.tap("Clear")
    shared.camera.is_off()
    tray_holds(shared, "")


def test_the_next_player_finds_no_camera_and_no_cards(drafting):
    _, shared = drafting()
    scan(shared, ELEVEN)
    shared.sees("11 of 12 found")
    shared.act_for("Ben")
    shared.camera.is_off()
    expect(shared.page.locator(".picture")).to_have_count(0)
    tray_holds(shared, "")
    scan(shared, "2c")
    tray_holds(shared, "2")


def test_the_camera_is_off_while_the_page_is_hidden_and_once_scan_is_tapped_again(playing):
    _, shared = playing()
    scan(shared, "")
    shared.sees("It's too dark.")
    shared.camera.hide_page()
    shared.camera.is_off()
    point_at(shared, "9s")
    shared.camera.hide_page(False)
    shared.sees("1 card found")

    shared.tap("Scan")
    shared.camera.is_off()
    tap_mark(shared, "In the picture: 9 of spades")
    shared.key("8b")
    tray_holds(shared, "8top")


def test_the_chosen_card_stays_on_top_and_a_twin_counts(playing):
    table, shared = playing(decks=2)
    scan(shared, "9s 2h")
    shared.sees("Which card lands on top?")
    tap_mark(shared, "In the picture: 9 of spades")
    point_at(shared, "9s 2h 2h")
    tray_holds(shared, "2 2 9top")
    shared.tap("Discard")
    shared.sees("Ben is right")
    assert table.view()["top"] == "9b"


def test_a_face_up_deal_takes_a_scan_of_each_hand(new_table, with_camera):
    table = new_table("zero-out", 3, version="face_up", hand_size=3, decks=2)
    shared = with_stand_in(with_camera(table))
    scan(shared, "As 2s 3h")
    shared.sees("Next: Ben. Scan, or tap.")
    shared.camera.is_off()
    shared.tap("Scan")
    frames_pass(shared)  # still on Ana's hand
    point_at(shared, "")
    frames_pass(shared)
    point_at(shared, "5d As 7c")
    shared.sees("Ben: 3 of 3 found")
    tray_holds(shared, "A 2 3 5 A 7")


def test_the_camera_stops_when_a_sheet_is_sent(playing):
    _, shared = playing()
    shared.tap("Hint")
    point_at(shared, "9s 4h Kd")
    shared.page.locator("#sheet").get_by_role("button", name="Scan").click()
    shared.sees("3 cards found")
    shared.tap("Can I discard?")
    shared.camera.is_off()


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [("NotAllowedError", "The live camera is blocked."), ("NotFoundError", "No camera was found.")],
)
def test_without_the_camera_photo_is_the_way(playing, fault, sentence):
    _, shared = playing()
    shared.camera.fail_with(fault)
    shared.tap("Scan")
    shared.sees(sentence)
    expect(shared.button("Scan")).to_have_count(0)
    shoot(shared, "9s")
    shared.sees("1 card found")


def test_a_busy_camera_can_be_tried_again_or_a_saved_picture_chosen(playing):
    _, shared = playing()
    shared.camera.fail_with("NotReadableError")
    shared.tap("Scan")
    shared.sees("The camera didn't start.")
    shared.camera.fail_with(None)
    shared.tap("Scan")
    shared.camera.is_on()
    with shared.page.expect_file_chooser() as chooser:
        shared.tap("Saved picture")
    shared.camera.is_off()
    assert chooser.value.element.get_attribute("capture") is None
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"9s 4h"})
    shared.sees("2 cards found")


@pytest.mark.parametrize("game", ["drafting", "playing"])
def test_the_smallest_phone_has_room_for_the_picture(request, game):
    _, shared = request.getfixturevalue(game)(320, 568)
    scan(shared, ELEVEN if game == "drafting" else "9s 4h")
    shared.sees("found")
    expect(shared.page.locator(".picture")).to_be_in_viewport(ratio=0.99)
    assert shared.page.locator(".picture").bounding_box()["height"] >= 150
    shared.moves_are_in_reach()


def test_a_deck_can_be_tried_with_scan_except_on_plain_http(lan, phone):
    ana = phone().open(f"{lan.lan_url}/camera")
    ana.sees("The live camera needs an https address")
    expect(ana.button("Scan")).to_have_count(0)

    camera = Camera(ana.open(f"{lan.url}/camera"))
    camera.show(SCENES / "two-decks-fan.jpg")
    ana.tap("Scan")
    cards = " ".join(TRUTH["two-decks-fan.jpg"])
    expect(ana.page.locator("[data-read]")).to_have_attribute("data-read", cards)
    ana.tap("Scan")
    camera.is_off()
    expect(ana.page.locator(".picture .mark")).to_have_count(5)
    ana.look("scan-camera")
