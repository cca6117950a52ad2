"""The table for those who listen, zoom, or can't tell red from black."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

SPIES = """
window.heard = [];
speechSynthesis.speak = (utterance) => heard.push(utterance.text);
navigator.vibrate = () => heard.push("buzz");
if (navigator.wakeLock) navigator.wakeLock.request = async (kind) => heard.push(`awake ${kind}`);
"""
MARKS = "key => ['::before', '::after'].map((part) => getComputedStyle(key, part).content[1])"


def test_the_working_is_spoken_the_turn_buzzes_and_the_screen_stays_on(lan, new_table, phone):
    table, cy = new_table().deal(), phone()
    cy.page.add_init_script(SPIES)
    cy.open(f"{lan.url}/t/{table.code}").sit("Cy")
    cy.menu("More")
    cy.page.get_by_role("switch", name="Say the working").check()
    cy.tap("Close")
    table.act("discard", seat=1, cards="9b 4r")
    expect(cy.page.locator("#announcer")).to_contain_text("9 + (−4) = 5. Cy's turn. Target −4.")
    *earlier, said, buzzed = cy.page.evaluate("heard")
    assert "awake screen" in earlier
    assert " ".join(said.split()) == "9, plus negative 4, is 5. Cy's turn. Target negative 4."
    assert buzzed == "buzz"


def test_sign_and_suit_say_the_colour_too(new_table, host_phone):
    for positive, marks in (("black", ["−", "♥"]), ("red", ["+", "♥"])):
        page = host_phone(new_table(positive=positive)).page
        assert page.get_by_role("button", name="red 4", exact=True).evaluate(MARKS) == marks


def test_text_at_200_percent_loses_nothing(shared, lan):
    shared.page.evaluate("document.documentElement.style.fontSize = '200%'")
    shared.key("9b", "4r")
    shared.tap("Discard")
    shared.sees("Cy's turn")
    shared.page.evaluate("scrollTo(0, 0)")
    shared.look("large-text")
    for path in ("", "/new/zero-out", "/rules/cards-were-dealt"):
        shared.open(lan.lan_url + path)
        shared.page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert shared.page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_nothing_moves_under_reduced_motion(table, host_phone):
    table.act("discard", seat=1, cards="9b 4r")
    for preference, animation in (("reduce", "none"), ("no-preference", "arrive")):
        verdict = host_phone(table, reduced_motion=preference).page.locator(".verdict")
        expect(verdict).to_have_css("animation-name", animation)


def test_a_key_looks_pressed_only_while_it_is(new_table, host_phone):
    page = host_phone(new_table()).page
    key = page.get_by_role("button", name="red 4", exact=True)
    key.dispatch_event("pointerdown")
    expect(key).not_to_have_css("background-image", "none")
    key.dispatch_event("pointerup")
    expect(key).to_have_css("background-image", "none")
