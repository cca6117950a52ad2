"""Mends that reach beyond one entry: a stolen card, and the end of the match."""

from playwright.sync_api import expect

from tests.games.playing import revealed, whole_deck


def test_a_stolen_card_is_fixed_with_its_steal_and_the_match_ends(api, host_phone):
    table = revealed(api, "A 9", "K 8", play_to=20)
    entry = 6  # Ben's pick
    table.act("steal", seat=0, source=1, pile="hand", card="8")
    table.act("next")
    table.act("character", seat=0, card="J")
    shared = host_phone(table)
    shared.menu("History")
    shared.page.locator(f"#entry-{entry} summary").click()
    shared.page.locator(f"#entry-{entry}").get_by_role("button", name="Fix").click()
    shared.page.locator("#sheet").get_by_role("button", name="queen", exact=True).click()
    shared.tap("Show what would change")
    shared.sees("would no longer be allowed", "#sheet")
    shared.look("same-card")
    shared.tap("Fix that too")
    shared.tap("Make the change")
    shared.sees("Round 1 decided the match")
    shared.look("limit-reached")
    shared.tap("Not now")
    shared.reaches(table.act("character", seat=1, card="K")["version"])
    expect(shared.page.locator("#limit-reached")).to_be_hidden()
    shared.open(table.url).tap("End the match")
    shared.sees("Ana wins the match!")
    assert table.view()["podium"][0]["total"] == 21


def test_a_wrong_character_is_put_right_from_its_warning(api, host_phone):
    table = whole_deck(api, entered="Q K J Q")
    shared = host_phone(table)
    shared.look("five-queens")
    shared.tap_in_group("Where is the queen that is really an ace?", "Dee's character")
    shared.sees("We fixed")
    assert table.view()["players"][3]["score"] == 58
