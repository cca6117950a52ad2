"""The screens of The Cards We're Dealt on a small shared phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.shared.test_names_and_messages import BROKEN_WORDS
from tests.games.playing import all_but, drafting, whole_deck
from tests.support.api import NAMES

HIDDEN_BELOW = "(stage) => stage.scrollHeight - stage.clientHeight"


def test_a_draft_by_keys_costs_a_tap_for_each_card_and_none_for_a_name(new_table, host_phone):
    table = new_table("cards-were-dealt")
    shared = host_phone(table)
    for name, character in zip(NAMES, "QKJA", strict=False):
        shared.sees(f"Which character did {name} turn up?")
        shared.key(character)
    for name, character in zip(NAMES, "QKJA", strict=False):
        shared.sees(f"{name}'s cards", "#controls")
        expect(shared.page.locator(".own").filter(visible=True)).to_have_count(0)
        shared.key(*all_but(character))
    shared.sees("Ana's turn", "#stage")
    assert (shared.taps, table.view()["warnings"]) == (4 + 48, [])


@pytest.mark.parametrize("last", ["key", "typed", "done"])
def test_a_hand_folds_away_when_its_last_pick_is_made_offline(api, host_phone, last):
    table = drafting(api, "Q K J A")
    table.act("pick", seat=0, cards=all_but("Q")[:9])
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.context.set_offline(True)
    shared.key("2")
    shared.sees("waiting", "#link")
    shared.sees("My score")
    if last == "key":
        shared.key("3", "4")
    elif last == "typed":
        shared.page.get_by_role("textbox").fill("3 4")
        shared.tap("Add")
    else:
        shared.tap("Done")
    expect(shared.page.locator("#table [data-secret]").filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("locale", ["de", "es"])
def test_five_players_draft_with_nothing_cut_off_or_broken(new_table, phone, locale):
    table, shared = new_table("cards-were-dealt", 5), phone(360, 560, locale=locale)
    shared.hold(table.host, table.url)

    def fits():
        shared.page.goto(table.url)
        assert shared.page.evaluate(BROKEN_WORDS) == []
        assert shared.page.locator("#stage").evaluate(HIDDEN_BELOW) == 0
        shared.moves_are_in_reach()

    table.act("character", seat=0, card="Q")
    fits()
    for seat, character in enumerate(["K", "J", "A", "Joker"], 1):
        table.act("character", seat=seat, card=character)
    fits()


def test_hands_and_discards_lie_apart_for_five_players(api, host_phone):
    characters = ["Q", "K", "J", "A", "Joker"]
    table = api.table("cards-were-dealt", 5).become(characters)
    for seat, character in enumerate(characters):
        table.act("pick", seat=seat, cards=(all_but(character) * 2)[seat * 3 :][:9])
    shared = host_phone(table)

    def boxes(pile):
        cards = shared.page.get_by_role("group", name=f"'s {pile}").locator(".card")
        return [card.bounding_box() for card in cards.filter(visible=True).all()]

    end_of_hands = max(box["x"] + box["width"] for box in boxes("hand"))
    assert end_of_hands + 4 <= min(box["x"] for box in boxes("discards"))
    shared.look("five-players-piles")


def test_several_slips_ask_which_card_then_what_then_where(api, host_phone):
    table = whole_deck(api, slips={1: {"2": "8", "3": "9", "4": "10"}})
    shared = host_phone(table)
    buttons = shared.page.locator("#warnings").get_by_role("button")
    shared.unfold("3 things to check")
    shared.unfold("five 9s")
    expect(buttons).to_have_count(0)
    shared.unfold("Where is the 9 that is really a 3?")
    expect(buttons).to_have_count(4)
    shared.look("several-slips")
    shared.tap_in_group("Where is the 9 that is really a 3?", "Ben's hand")
    shared.sees("2 things to check")
