"""Zero Out's board says each thing once, and fits a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import SMALL_TEXT

WORTH = """(key) => key.firstElementChild
  && getComputedStyle(key.firstElementChild, "::before").content"""


def test_after_a_discard_the_felt_has_only_the_new_target(new_table, host_phone):
    table = new_table(players=3).deal()
    table.act("discard", seat=1, cards="9b 4r")
    shared = host_phone(table)
    expect(shared.page.locator(".target")).to_have_text("Target −4")
    expect(shared.page.locator(".line .step")).to_have_text(["+9", "−4"])
    expect(shared.page.locator("#stage")).not_to_contain_text("5")
    shared.sees("9 + (−4) = 5", "#last")


@pytest.mark.parametrize(
    ("rules", "typed"),
    [
        ({}, "9b 3r"),
        ({"count_cards": False}, "9b 3r"),
        ({"announce": True}, "nine minus four is six"),
        ({"wrong_sum": "draw"}, "9b 3r"),
    ],
)
def test_a_miss_is_overruled_in_one_tap_on_any_phone(new_table, host_phone, phone, rules, typed):
    table = new_table(players=3, **rules).deal()
    shared, cy = host_phone(table), phone().open(table.url).sit("Cy")
    shared.page.get_by_role("textbox").fill(typed)
    shared.tap("Discard")
    shared.sees("Not quite")
    cy.tap("Overrule")
    shared.sees("Overruled.")
    expect(shared.page.locator(".verdict.hit")).to_have_count(0)  # its ✗ isn't coloured as right
    assert table.view()["top"] in ("3r", "4r")


def test_only_the_host_is_offered_overrule_under_that_rule(new_table, host_phone, phone):
    table = new_table(players=3, overrules="host").deal()
    host, ben = host_phone(table), phone().open(table.url).sit("Ben")
    ben.key("9b")
    ben.tap("Discard")
    ben.sees("Try again")
    host.sees("Overrule")
    expect(ben.button("Overrule")).to_have_count(0)


def test_keys_show_the_tables_own_values(new_table, host_phone):
    shared = host_phone(new_table(players=3, values={"K": 10, "2": 20}).deal())
    keys = [shared.page.locator(f'[data-card="{card}"]') for card in ("Ab", "Qr", "Kb", "2r", "9b")]
    assert [key.evaluate(WORTH) for key in keys] == ['"1"', '"12"', '"10"', '"20"', None]
    shared.key("Qr")
    assert shared.page.locator("[data-tray] .card").evaluate(WORTH) == '"12"'


def test_the_field_is_a_key_on_a_phone_and_a_row_on_a_laptop(new_table, host_phone):
    table = new_table(players=3).deal()
    assert host_phone(table, 1280, 720).page.get_by_role("textbox").bounding_box()["width"] > 300
    shared = host_phone(table)
    field, key = shared.page.get_by_role("textbox"), shared.page.locator('[data-card="Kb"]')
    place = key.bounding_box()
    assert field.bounding_box()["y"] == place["y"]
    field.tap()
    assert (field.bounding_box()["width"] > 300, key.bounding_box()) == (True, place)
    shared.page.keyboard.type("9s 4h\n")
    shared.sees("Ben is right")


@pytest.mark.parametrize("locale", ["en", "de", "fr"])
def test_six_players_keep_the_target_and_the_moves_on_a_short_phone(new_table, host_phone, locale):
    table = new_table(players=6, decks=2).deal()
    shared = host_phone(table, 360, 560)
    page = shared.page
    page.goto(f"{table.url}?lang={locale}")

    def tap_then_all_is_in_sight(*controls, awaited):
        for control in controls:
            page.locator(control).click()
        for part in (awaited, ".target b", "#draw", "#discard", "#undo"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        shared.moves_are_in_reach()
        assert page.evaluate(SMALL_TEXT) == []

    tap_then_all_is_in_sight(awaited=".whose")
    tap_then_all_is_in_sight('[data-card="Qb"]', '[data-card="4r"]', "#discard", awaited=".miss")
    tap_then_all_is_in_sight("#actor-5", "#discard", awaited="#notice [data-dismiss]")


def test_waiting_taps_leave_the_target_in_sight_and_follow_an_overrule(new_table, host_phone):
    table = new_table(players=6, decks=2).deal()
    shared = host_phone(table, 360, 560)
    shared.context.set_offline(True)
    shared.key("9b")
    for move in ("Discard for Ben", "Draw for Cy", "Draw for Dee"):
        shared.tap(move)
    shared.context.set_offline(False)
    shared.sees("Still waiting")
    for part in (".target b", "#discard"):
        expect(shared.page.locator(part)).to_be_in_viewport(ratio=0.99)
    shared.look("held-on-a-short-phone")
    shared.tap("Dismiss")
    shared.tap("Overrule")
    shared.sees("Eli's turn")
