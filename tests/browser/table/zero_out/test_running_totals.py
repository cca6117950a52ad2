"""A pupil enters the total after each card, on a phone that has no minus key."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

KEYS = {"-": "Change the sign", "<": "Delete a digit"}


def enter(phone, *totals):
    for place, total in enumerate(totals):
        if place:
            phone.tap("Next")
        for key in total:
            phone.taps += 1
            phone.page.get_by_role("button", name=KEYS.get(key, key), exact=True).click()


def shown(phone):
    return [field.input_value() for field in phone.page.locator(".sums input:visible").all()]


@pytest.fixture
def table(new_table):
    return new_table(running_totals=True, hints=False).deal()


def test_three_cards_take_two_totals(table, host_phone):
    ben = host_phone(table)
    ben.key("4r", "7b", "2b")
    ben.taps = 0
    ben.tap("Discard")
    enter(ben, "3", "5")
    expect(ben.page.locator(".target")).to_be_hidden()
    expect(ben.page.locator("#need")).to_be_in_viewport(ratio=0.99)
    ben.look("totals")
    ben.tap("Check")
    ben.sees("Ben is right")
    assert ben.taps == 5


def test_a_wrong_step_is_looked_at_again_and_only_then_worked_out(table, host_phone):
    ben = host_phone(table)
    ben.key("9b", "Qr", "8b")
    ben.tap("Discard")
    enter(ben, "3", "11")
    ben.tap("Check")
    ben.sees("Look again at step 2, the red queen.", "#notice")
    assert "−3" not in ben.page.content()
    ben.look("totals-first-miss")
    ben.tap("Look again")
    expect(ben.page.get_by_label("Total after card 2")).to_be_focused()
    assert shown(ben) == ["", ""]
    ben.look("totals-again")
    enter(ben, "1-", "7")
    ben.tap("Check")
    ben.sees("Step 2 makes −3, not −1", ".verdict")
    ben.look("totals-second-miss")
    ben.tap("Discard")
    ben.page.get_by_label("Total after card 2").click()
    enter(ben, "<3")
    ben.page.get_by_label("Total after card 3").click()
    enter(ben, "<5")
    ben.tap("Check")
    ben.sees("Ben is right")


def test_a_long_sum_keeps_its_row_and_the_keys_in_sight(table, host_phone):
    table.act("set", seat=1, count=9)
    ben = host_phone(table)
    ben.key("2b", "2r", "3b", "3r", "4b", "4r", "Kb", "Kr", "5b")
    ben.tap("Discard")
    enter(ben, "0", "3", "0", "4", "0", "13", "0")
    ben.look("totals-long")
    row = ben.page.get_by_label("Total after card 8").bounding_box()
    keys = ben.page.locator(".number-keys").bounding_box()
    assert row["y"] + row["height"] <= keys["y"] and keys["y"] + keys["height"] <= 640


def test_a_typed_sentence_and_its_correction_ask_for_the_totals_too(table, host_phone):
    ben = host_phone(table, 1280, 720)
    ben.page.get_by_role("textbox").fill("nine minus four is five")
    ben.page.keyboard.press("Enter")
    expect(ben.page.get_by_label("Total after card 2")).to_be_focused()
    assert shown(ben) == ["5"]
    ben.look("totals-laptop")
    ben.page.keyboard.press("Enter")
    ben.sees("Ben is right")
    ben.menu("History")
    ben.tap("Fix: Ben discarded")
    ben.tap("Remove 9, black")
    ben.key("7b", "2b")
    ben.tap("Show what would change")
    expect(ben.page.get_by_label("Total after card 2")).to_be_focused()
    ben.page.keyboard.type("9\n5\n")
    ben.tap("Make the change")
    ben.sees("We fixed Ben's discard")
    assert table.view()["players"][1]["cards"] == 2


@pytest.mark.parametrize("typed", [False, True])
def test_one_card_needs_no_total(table, host_phone, typed):
    ben = host_phone(table)
    if typed:
        ben.page.get_by_role("textbox").fill("five of spades")
    else:
        ben.key("5b")
    ben.tap("Discard")
    ben.sees("Ben is right")
    expect(ben.page.locator("#sheet")).to_be_hidden()
    assert table.view()["recent"][0]["working"]["totals"] == [5]


def test_totals_wait_in_the_outbox_with_their_cards(table, host_phone):
    shared = host_phone(table)
    shared.posts_its_taps()
    shared.page.route("**/actions", lambda route: route.abort())
    shared.key("9b", "4r")
    shared.tap("Discard")
    enter(shared, "5")
    shared.tap("Check")
    shared.key("4r")
    shared.tap("Discard")
    shared.sees("2 taps waiting")
    shared.page.unroute("**/actions")
    shared.sees("Cy is right")
