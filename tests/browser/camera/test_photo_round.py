"""Photo at the table with the real reader: what it costs in taps and bytes, and offline."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.offline.test_installed_app import CACHED, install
from tests.support.api import NAMES
from tests.support.camera import Camera
from tests.support.photos import SCENES, TRUTH, photo_control, shoot, tray_holds
from tests.support.server import eventually

pytestmark = pytest.mark.long

CHARACTERS = "QKJA"
TAPS_EACH = 5
FOR_THE_PHOTO = re.compile(r"/(photo|reader|model|tfjs)\b")


def ranks_in(scene):
    return sorted(card[0].replace("T", "10") for card in TRUTH[scene])


@pytest.mark.parametrize("shared", [True, False], ids=["one phone", "four phones"])
def test_a_round_costs_each_player_five_taps(new_table, host_phone, phone, shared):
    table, names = new_table("cards-were-dealt"), NAMES[:4]
    if shared:
        phones = [host_phone(table)] * 4
    else:
        phones = [phone().open(table.url).sit(name) for name in names]
    taps = dict.fromkeys(names, 0)

    for name, own, character in zip(names, phones, CHARACTERS, strict=True):
        own.sees(f"Which character did {name} turn up?")
        before = own.taps
        own.key(character)
        taps[name] += own.taps - before
    for seat, (name, own) in enumerate(zip(names, phones, strict=True)):
        own.sees("A · ", "#seat-3")
        before = own.taps
        own.sees(f"{name}'s cards", "#controls")
        shoot(own, SCENES / f"picks-{seat + 1}.jpg")
        own.sees("12 of 12 found")
        own.moves_are_in_reach()
        own.tap("Add")
        expect(own.page.locator(f"#seat-{seat}")).not_to_contain_text("0/12")
        taps[name] += own.taps - before

    view = table.view()
    assert (view["phase"], view["warnings"]) == ("powers", [])
    for number, player in enumerate(view["players"], 1):
        assert sorted(player["hand"] + player["discards"]) == ranks_in(f"picks-{number}.jpg")
    assert set(taps.values()) == {TAPS_EACH}


def test_a_photo_taken_sideways_is_shown_and_ordered_upright(new_table, host_phone, tmp_path):
    Image.open(SCENES / "hand.jpg").rotate(90, expand=True).save(tmp_path / "sideways.png")
    shared = host_phone(new_table(version="face_up"))
    shoot(shared, tmp_path / "sideways.png")
    shared.sees("Ana: 5 of 5 found")
    first = shared.button("In the picture: 4 of").bounding_box()
    last = shared.button("In the picture: king of").bounding_box()
    assert last["x"] - first["x"] > abs(last["y"] - first["y"])
    tray_holds(shared, "4 9 J 6 K")


def test_nothing_is_fetched_until_photo_is_tapped_and_the_photo_is_never_sent(new_table, phone):
    table, ben, requests = new_table(), phone(), []
    table.act("deal", top="5b")
    ben.context.on("request", lambda request: requests.append(request))
    ben.open(table.url).sit("Ben")
    ben.key("9b")
    assert [request.url for request in requests if FOR_THE_PHOTO.search(request.url)] == []

    requests.clear()
    with ben.page.expect_request("**/weights.bin"), ben.page.expect_file_chooser() as camera:
        photo_control(ben).click()
    camera.value.set_files(SCENES / "dark.jpg")
    ben.sees("too dark")
    expect(ben.page.locator("[data-remove]")).to_have_count(1)
    assert all(request.method == "GET" and "/static/" in request.url for request in requests)


def test_once_fetched_scan_works_offline_and_no_copy_keeps_its_cards(own_lan, new_table, phone):
    table = new_table(server=own_lan).deal()
    url = f"{own_lan.url}/t/{table.code}"
    ben = install(phone(), url).sit("Ben")
    camera = Camera(ben)
    camera.show(SCENES / "hand.jpg")
    ben.tap("Scan")
    ben.sees("5 cards found")
    version = table.act("rename", seat=3, name="Deirdre")["version"]
    eventually(lambda: f'data-version="{version}"' in ben.page.evaluate(CACHED).get(url, ""))
    assert not re.search("<canvas|<video|data-remove", ben.page.evaluate(CACHED)[url])

    own_lan.kill()
    ben.context.new_cdp_session(ben.page).send("Network.clearBrowserCache")
    ben.page.reload()
    ben.sees("Offline: last known table")
    camera.show(SCENES / "hand.jpg")
    ben.tap("Scan")
    ben.sees("5 cards found")
    own_lan.start()
