"""The menu shows what the moment needs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def items(phone):
    phone.tap("Menu")
    phone.sees("More", ".menu")
    shown = phone.page.locator(".menu b:visible").all_text_contents()
    phone.tap("Close")
    return shown


def test_six_items_at_most_in_play_and_between_rounds(table, shared):
    in_play = items(shared)
    shared.reaches(table.act("end")["version"])
    between = items(shared)
    assert max(len(in_play), len(between)) <= 6
    assert "Time's up" in in_play and "People" not in in_play
    assert {"Standings", "People", "House rules"} <= set(between)


@pytest.mark.parametrize("height", [560, 640])
def test_a_second_tap_on_somethings_wrong_only_folds_it_again(new_table, host_phone, height):
    table = new_table("cards-were-dealt")
    table.act("character", seat=0, card="Q")
    shared = host_phone(table, 360, height)
    shared.tap("Menu")
    shared.tap_twice(shared.page.get_by_text("Something's wrong"), 400)
    shared.sees("More", ".menu")
    expect(shared.button("Abandon")).to_have_count(0)
