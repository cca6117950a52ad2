"""From a photo's cards to the tray and the table. A stand-in takes the reader's place."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.photos import photo_control, shoot, tap_mark, tray_holds, with_stand_in

pytestmark = pytest.mark.long

ELEVEN = "As 7h Kc 3d Ts 5c 9d 2s Jd 8c 6h"
TWELVE = f"{ELEVEN} 4h"
HOLD_THE_READER = "window.readerHeldUp = new Promise((resolve) => (window.letGo = resolve)); 0"


@pytest.fixture
def drafting(new_table, host_phone):
    """A shared phone in the hands of Ana, who is a Queen Boss."""

    def make(**rules):
        table = new_table("cards-were-dealt", **rules).become("QKJA")
        shared = with_stand_in(host_phone(table))
        shared.act_for("Ana")
        return table, shared

    return make


@pytest.fixture
def playing(new_table, host_phone):
    """A shared phone at Zero Out, on Ben's turn."""

    def make(**rules):
        table = new_table(**rules).deal()
        return table, with_stand_in(host_phone(table))

    return make


def piles(table, seat=0):
    player = table.view()["players"][seat]
    return " ".join(player["hand"]), " ".join(player["discards"])


def picture(phone):
    return phone.page.locator(".picture")


def test_a_second_photo_adds_and_nothing_is_sent_before_add(drafting):
    table, shared = drafting()
    version = shared.version
    shoot(shared, ELEVEN)
    shared.sees("11 of 12 found")
    shared.sees("No picture leaves this phone.")
    shoot(shared, "8c 6h 6s")
    shared.sees("12 of 12 found")
    shared.sees("2 cards were counted already.")
    shared.moves_are_in_reach()
    assert table.view()["version"] == version

    shared.tap("Add")
    shared.sees("Ana picked 12 cards.")
    expect(picture(shared)).to_have_count(0)
    assert piles(table) == ("2 6 6 8 10", "A 3 5 7 9 J K")


def test_one_tap_changes_removes_or_adds_a_card(drafting):
    table, shared = drafting()
    shoot(shared, f"{ELEVEN} 4h?")
    shared.sees("Is the 4 right?")
    expect(shared.button("Remove 4 (doubtful)")).to_be_visible()
    shared.look("photo-picks")
    shared.key("A")
    tray_holds(shared, "A 7 K 3 10 5 9 2 J 8 6 A")
    shared.tap("Remove 7")
    shared.sees("11 of 12 found")
    shared.key("Q")
    tap_mark(shared, "In the picture: 3 of diamonds")
    shared.key("2")
    tray_holds(shared, "A Q K 2 10 5 9 2 J 8 6 A")
    shared.tap("Add")
    shared.sees("Ana picked 12 cards.")
    assert piles(table) == ("2 2 6 8 10 Q", "A A 5 9 J K")


def test_the_character_and_cards_not_in_play_are_left_out_and_named(drafting):
    _, shared = drafting()
    shoot(shared, f"Qh {TWELVE} Joker 9d")
    shared.sees("12 of 12 found")
    shared.sees("One Q is left out: it is the character.")
    shared.sees("Left out, as not in play here: joker.")
    shared.sees("Left out, as one copy too many: 9♦")
    tap_mark(shared, "In the picture, left out: queen of hearts")
    shared.sees("13 of 12 found")

    shared.tap("Add")
    shared.sees("there are only 12", "#notice")
    tray_holds(shared, "A 7 K 3 10 5 9 2 J 8 6 4 Q")


def test_a_character_that_makes_up_the_number_is_asked_about(drafting):
    _, shared = drafting()
    shoot(shared, f"Qh {ELEVEN}")
    shared.sees("Is the queen your character?")
    shared.key("4")
    tray_holds(shared, "4 A 7 K 3 10 5 9 2 J 8 6")


def test_a_key_fills_the_place_of_a_removed_card_though_another_was_asked_about(drafting):
    _, shared = drafting()
    shoot(shared, f"Qh {ELEVEN}")
    shared.sees("Is the queen your character?")
    shared.tap("Remove 6")
    shared.key("4")
    tray_holds(shared, "Q A 7 K 3 10 5 9 2 J 8 4")


def test_a_suit_read_twice_is_kept_as_doubtful_if_it_makes_up_the_number(drafting):
    _, shared = drafting()
    shoot(shared, f"{ELEVEN} 5c")
    shared.sees("12 of 12 found")
    expect(shared.button("Remove 5 (doubtful)")).to_have_count(1)


def test_picks_that_were_tapped_in_earlier_are_not_counted_again(drafting):
    table, shared = drafting()
    shared.reaches(table.act("pick", seat=0, cards="7 8 9")["version"])
    shoot(shared, f"{TWELVE} Qs")
    shared.sees("9 of 9 found")
    shared.sees("Left out, as entered before")
    tray_holds(shared, "A K 3 10 5 2 J 6 4")

    shared.tap("Clear")
    shoot(shared, "7s 8s 9s 2c 3c 4c 5c 6c Qc")
    tray_holds(shared, "7 8 9 2 3 4 5 6 Q")


def test_a_pick_left_out_of_one_photo_is_left_out_of_the_next(drafting):
    table, shared = drafting()
    shared.reaches(table.act("pick", seat=0, cards="7 8 9")["version"])
    shoot(shared, ELEVEN)
    shared.sees("8 of 9 found")
    shoot(shared, "8c 6h")
    shared.sees("1 card was counted already.")
    assert shared.page.locator(".review h2").inner_text() == "8 of 9 found"
    shoot(shared, "8c 8s")
    shared.sees("9 of 9 found")
    expect(shared.button("In the picture, left out: 8 of clubs")).to_be_visible()
    tray_holds(shared, "A K 3 10 5 2 J 6 8")


def test_clear_takes_out_the_cards_of_pictures_that_have_gone(drafting):
    _, shared = drafting()
    shoot(shared, TWELVE)
    shared.sees("12 of 12 found")
    shoot(shared, "2d 3s 4c")
    shared.sees("15 of 12 found")
    shared.tap("Add")
    shared.sees("there are only 12", "#notice")
    shoot(shared, "Kh")
    shared.sees("16 of 12 found")
    shared.tap("Clear")
    tray_holds(shared, "")


def test_clear_leaves_the_cards_that_were_tapped_in(playing):
    _, shared = playing()
    shoot(shared, "9s 7h")
    shared.sees("2 cards found")
    shared.tap("Put the picture away")
    shared.key("2b")
    shoot(shared, "Kh")
    shared.sees("4 cards found")
    shared.tap("Clear")
    shared.key("3b")
    tray_holds(shared, "2 3top")


def test_no_mark_hides_another_in_a_tight_fan_at_the_photos_edge(drafting):
    _, shared = drafting()
    shared.page.evaluate("window.placeOfCard = (at) => ({ x: 0.05 + at ** 1.4 / 32, y: 0.05 }); 0")
    shoot(shared, "As 7h Kc 3d 5c 9d 2s Jd 8c 6h 4h 8s")
    shared.sees("12 of 12 found")
    boxes = [label.bounding_box() for label in shared.page.locator(".mark b").all()]
    assert len(boxes) == 12
    for one, other in combinations(boxes, 2):
        assert (
            abs(one["x"] - other["x"]) >= min(one["width"], other["width"])
            or abs(one["y"] - other["y"]) >= one["height"]
        )


def test_an_audit_gets_the_picks_in_the_order_shown(drafting):
    _, shared = drafting(audit=True)
    shoot(shared, "2s 9d 4h")
    shared.sees("The order counts.")
    tap_mark(shared, "In the picture: 4 of hearts")
    shared.tap("Move it earlier")
    tray_holds(shared, "2 4 9")
    shared.posts_its_taps()
    with shared.page.expect_request("**/actions") as sent:
        shared.tap("Add")
    assert sent.value.post_data_json["cards"] == ["2", "4", "9"]


def test_a_push_keeps_the_review_and_a_change_of_seat_ends_it(drafting):
    table, shared = drafting()
    with shared.page.expect_file_chooser() as camera:
        photo_control(shared).click()
    shared.reaches(table.act("pick", seat=1, cards="8")["version"])
    camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": ELEVEN.encode()})
    shared.sees("11 of 12 found")
    shared.reaches(table.act("pick", seat=2, cards="3")["version"])
    expect(picture(shared).get_by_role("button")).to_have_count(11)
    tray_holds(shared, "A 7 K 3 10 5 9 2 J 8 6")

    shared.act_for("Ben")
    expect(picture(shared)).to_have_count(0)
    tray_holds(shared, "")


def test_a_photo_still_being_read_is_not_shown_to_the_next_player(drafting):
    _, shared = drafting()
    shared.page.evaluate(HOLD_THE_READER)
    shoot(shared, TWELVE)
    expect(shared.page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    shared.act_for("Ben")
    shared.page.evaluate("letGo()")
    shoot(shared, "2c")
    shared.sees("1 of 12 found")
    tray_holds(shared, "2")


def test_a_page_unloaded_behind_the_camera_carries_on(drafting):
    _, shared = drafting()
    with shared.page.expect_file_chooser():
        photo_control(shared).click()
    shared.page.reload()
    shared.is_live()
    shared.act_for("Ana")
    shoot(shared, TWELVE)
    shared.sees("12 of 12 found")


def test_photo_tapped_without_a_connection_works_at_the_next_try(playing):
    _, shared = playing()
    shared.context.set_offline(True)
    with shared.page.expect_file_chooser():
        photo_control(shared).click()
    shared.sees("That needs a connection", "#notice")
    shared.context.set_offline(False)
    for lost in ("tally.js", "photo.html*"):
        shared.tap("Dismiss")
        shared.page.route(f"**/{lost}", lambda route: route.abort(), times=1)
        with shared.page.expect_file_chooser():
            photo_control(shared).click()
        shared.sees("That needs a connection", "#notice")

    # An import that failed can stay failed, so each script must have been downloaded before.
    asked = {"fetch": set(), "script": set()}
    shared.page.on("request", lambda sent: asked.get(sent.resource_type, set()).add(sent.url))
    shoot(shared, "9s")
    shared.sees("1 card found")
    assert asked["script"] and asked["script"] <= asked["fetch"]


def test_a_discard_asks_which_card_lands_on_top(playing):
    table, shared = playing()
    shoot(shared, "9s 7h 3c?")
    shared.sees("Which card lands on top?")
    shared.moves_are_in_reach()
    shared.look("photo-discard")
    tap_mark(shared, "In the picture: 7 of hearts")
    expect(shared.button("Remove 7, red, which lands on top")).to_be_visible()
    shared.tap("Discard")
    shared.sees("Ben is right")
    assert table.view()["top"] == "7r"


@pytest.mark.parametrize(("decks", "cards"), [(1, 3), (2, 4)])
def test_a_card_counts_as_often_as_the_decks_allow(playing, decks, cards):
    _, shared = playing(decks=decks)
    shared.key("2b")
    shoot(shared, "7h 7h 2c")
    shared.sees(f"{cards - 1} cards found")
    shoot(shared, "7h 7d 2c")
    shared.sees(f"{cards} cards found")


def test_a_face_up_deal_takes_a_photo_of_each_hand(new_table, host_phone):
    table = new_table("zero-out", 3, version="face_up", hand_size=3, decks=2)
    shared = with_stand_in(host_phone(table))
    shoot(shared, "As 2s 3h")
    shared.sees("Ana: 3 of 3 found")
    shared.sees("Next: Ben.")
    shoot(shared, "As 5d")
    shared.sees("Ben: 2 of 3 found")
    shoot(shared, "7c 8c 9c")
    shared.sees("Cy: 3 of 3 found")
    shared.moves_are_in_reach()
    shared.look("photo-deal")
    shared.key("6r", "Kb")
    shared.tap("Deal")
    shared.sees("Ben's turn")
    view = table.view()
    hands = [sorted(player["hand"]) for player in view["players"]]
    assert hands == [["2b", "3r", "Ab"], ["5r", "6r", "Ab"], ["7b", "8b", "9b"]]
    assert view["top"] == "Kb"


@pytest.mark.parametrize(
    ("third_photo", "hands"),
    [
        ("4c 5d 2s", "A 2 3 4 5 2"),  # Ben's again, with the twin of one of Ana's
        ("As 2s 9c", "A 2 3 4 5 A 2 9"),  # Cy's, with two twins
        ("As 2s 3h", "A 2 3 4 5"),  # Ana's again
        ("As 2s 3h 4c 5d 6d", "A 2 3 4 5 6"),  # both hands
    ],
)
def test_a_twin_in_a_full_hand_hides_no_card_of_another(new_table, host_phone, third_photo, hands):
    table = new_table("zero-out", 3, version="face_up", hand_size=3, decks=2)
    shared = with_stand_in(host_phone(table))
    shoot(shared, "As 2s 3h")
    shared.sees("Ana: 3 of 3 found")
    shoot(shared, "4c 5d")
    shared.sees("Ben: 2 of 3 found")
    shoot(shared, third_photo)
    expect(picture(shared).get_by_role("button")).to_have_count(len(third_photo.split()))
    assert shared.page.locator("[data-remove]").all_inner_texts() == hands.split()


def test_a_photo_replaces_the_pile_that_is_being_set(drafting):
    table, shared = drafting()
    shared.reaches(table.act("pick", seat=0, cards="2 4")["version"])
    shared.menu("The table is right")
    shared.unfold("Ana's hand")
    shoot(shared, "8s 4h 6d")
    shared.sees("3 cards found")
    expect(shared.button("Save")).to_be_in_viewport()
    shared.look("photo-mend")
    version = shared.version
    shared.tap("Save")
    shared.reaches(version + 1)
    assert piles(table) == ("4 6 8", "")


def test_a_hint_takes_its_hand_from_a_photo(playing):
    _, shared = playing()
    shared.tap("Hint")
    shared.sees("Tap in your hand")
    shoot(shared, "9s 4h Kd")
    shared.sees("3 cards found")
    shared.posts_its_taps()
    with shared.page.expect_request("**/actions") as sent:
        shared.tap("Can I discard?")
    assert sent.value.post_data_json["cards"] == ["9b", "4r", "Kr"]
