"""Making the referee match the real table in The Cards We're Dealt."""

from itertools import permutations

import pytest

from tests.games.playing import drafting, each, foul, revealed, whole_deck
from tests.support.people.real_tables import RANKS
from tests.tables.scenes import buttons, draft, history, imported

REAL = "5 6 7 7 4 6 7 6 2 3 3 A"  # a Jack keeps all of these, which make 57
ENTERED = "5 6 5 7 4 6 7 6 2 3 3 A"
MENDS = {
    "the 5": [("hand", "5 7 7 7 3 3 A")],
    "the whole hand": [("hand", REAL)],
    "hand, then discards": [("hand", REAL), ("discards", "")],
    "discards, then hand": [("discards", ""), ("hand", REAL)],
}


def cy_entered_as_the_ace(api, phase):
    table = drafting(api, "Q K A Q")  # Cy's character is entry 4
    table.act("pick", seat=2, cards=ENTERED)  # entry 6
    for seat in (0, 1, 3) if phase != "draft" else ():
        table.act("done", seat=seat, overrule=True)
    while phase == "scored" and (turn := table.view()["turn"]) is not None:
        table.act("pass", seat=turn)
    assert table.view()["phase"] == phase
    return table


def become(table, card, seat=2):
    action = {"type": "character", "seat": seat, "card": card}
    return table.act("correct", entry=2 + seat, action=action, overrule=True)["players"][seat]


def cards_of(player):
    return sorted(player["hand"] + player["discards"])


@pytest.mark.parametrize("phase", ["draft", "powers", "scored"])
@pytest.mark.parametrize("mend", MENDS)
def test_a_hand_set_for_the_wrong_character_is_sorted_again(api, phase, mend):
    table = cy_entered_as_the_ace(api, phase)
    for pile, cards in MENDS[mend]:
        table.act("set", seat=2, pile=pile, cards=cards)
    before = table.view()["players"]
    cy = become(table, "J")
    assert (cy["score"], cy["picked"], cards_of(cy)) == (57, 12, sorted(REAL.split()))
    assert imported(api, table.get("/record").json).view()["players"][2]["score"] == 57
    assert each(table.act("undo"), "hand") == [player["hand"] for player in before]


@pytest.mark.parametrize("phase", ["draft", "powers"])
@pytest.mark.parametrize("order", list(permutations(["set", "character", "pick"])), ids=" ".join)
def test_mends_in_any_order_come_to_the_same(api, phase, order):
    table = cy_entered_as_the_ace(api, phase)
    for mend in order:
        if mend == "character":
            become(table, "J")
        elif mend == "pick":
            action = {"type": "pick", "seat": 2, "cards": REAL}
            table.act("correct", entry=6, action=action, overrule=True)
        else:
            is_jack = table.view()["players"][2]["character"] == "J"
            table.act("set", seat=2, pile="hand", cards=REAL if is_jack else "5 7 7 7 3 3 A")
    assert table.view()["players"][2]["score"] == 57


def test_a_character_corrected_twice_loses_no_card(api):
    table = cy_entered_as_the_ace(api, "draft")
    ace = table.act("set", seat=2, pile="hand", cards="5 7 7 7 3 3 A")["players"][2]
    assert become(table, "K")["hand"] == ["7", "7", "7"]
    again = become(table, "A")
    assert (again["hand"], again["discards"]) == (ace["hand"], ace["discards"])


def test_a_stolen_card_stays_in_the_hand_when_a_set_pile_is_sorted_again(api):
    table = revealed(api, "A 3 4", "J 2 8")
    table.act("pass", seat=1)
    table.act("steal", seat=0, source=1, pile="discards", card="8")
    table.act("set", seat=0, pile="discards", cards="6")
    ana = become(table, "J", seat=0)
    assert (ana["hand"], ana["discards"]) == (["3", "6", "8"], [])


def test_several_piles_and_the_turn_are_one_entry(api):
    table = revealed(api, "Q 2 3", "J 4 5")
    table.act("pass", seat=0)
    before = table.view()
    assert foul(table, "set", turn=1)[0] == "no_such_power"
    piles = [
        {"seat": 0, "pile": "discards", "cards": "9"},
        {"seat": 1, "pile": "hand", "cards": "4 6"},
    ]
    view = table.act("set", piles=piles, turn=1)
    assert (view["phase"], view["turn"], each(view, "score")) == ("powers", 1, [2, 10])
    assert history(table)[-1]["text"] == (
        "The referee now matches the real table: "
        "Ana's discards (9); Ben's hand (4 and 6); it is Ben's turn."
    )
    assert table.act("undo")["players"] == before["players"]


def test_a_card_moved_between_piles_in_one_entry_does_not_end_the_draft(api):
    table = drafting(api, "Q K J A")
    table.act("pick", seat=0, cards="2 2 4 4 6 6 8 8 10 10 3")
    for seat in (1, 2, 3):
        table.act("done", seat=seat, overrule=True)
    piles = [
        {"seat": 0, "pile": "hand", "cards": "2 2 4 4 6 6 8 8 10 10 10"},
        {"seat": 0, "pile": "discards", "cards": ""},
    ]
    view = table.act("set", piles=piles)
    assert (view["phase"], view["players"][0]["picked"]) == ("draft", 11)


def test_secret_piles_are_set_by_their_holder_and_one_seat_at_a_time(api):
    table, phones = draft(api)
    own = [{"seat": 0, "pile": pile, "cards": "8"} for pile in ("hand", "discards")]
    assert table.send("set", phones[1], piles=own).error == (403, "forbidden")
    mixed = [own[0], {"seat": 1, "pile": "hand", "cards": "9"}]
    assert table.send("set", phones[0], piles=mixed).error == (400, "bad_request")
    assert table.send("set", phones[0], piles=own, turn=1).error == (422, "wrong_phase")
    table.act("set", phones[0], piles=own)
    told = history(table, phones[1])[-1]["text"]
    assert told == "The referee now matches the real table: Ana's hand; Ana's discards."


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"seat": 0, "pile": "hand"},
        {"piles": [{"seat": 0, "pile": "hand", "cards": "2"}] * 2},
        {"piles": ["2"]},
    ],
)
def test_a_set_that_says_nothing_or_two_things_is_refused(api, fields):
    assert revealed(api, "Q 2", "J 4").send("set", **fields).error == (400, "bad_request")


def test_five_nines_name_the_short_rank_and_who_holds_them(api):
    (warning,) = whole_deck(api, slips={1: {"6": "9"}}).view()["warnings"]
    assert (warning["card"], warning["short"]) == ("9", ["6"])
    assert warning["holders"][1] == {"seat": 1, "place": "hand", "count": 2}
    assert warning["message"] == (
        "The table shows five 9s, and the deck has only four. The piles are short of a 6. "
        "Look at Ana's discards, Ben's hand (two), Cy's discards and Dee's hand."
    )


def test_a_character_card_counts_among_the_copies(api):
    (warning,) = whole_deck(api, slips={1: {"J": "Q"}}).view()["warnings"]
    assert warning["short"] == ["J"]
    assert "Ana's character" in warning["message"]


def test_no_rank_is_called_short_while_many_picks_are_missing(api):
    (warning,) = revealed(api, "Q 9 9 9", "K 9 9").view()["warnings"]
    assert warning["short"] == []


def mends(table, question):
    return buttons(table, f"Where is the {question}?")


def tap(table, sent, **more):
    return table.act(sent["type"], **{k: v for k, v in sent.items() if k != "type"}, **more)


def ana_with_two_slips(api):
    """Her 10 went in as a 9 (entry 6), and her 8 as a 7. She should have 30."""
    table = drafting(api, "Q K J A")
    table.act("pick", seat=0, cards="9")
    table.act("pick", seat=0, cards="7")
    for seat, character in enumerate("QKJA"):
        left_out = [character, *(["10", "8"] if seat == 0 else [])]
        table.act("pick", seat=seat, cards=[rank for rank in RANKS if rank not in left_out])
    return table


@pytest.mark.parametrize("order", list(permutations(["warning", "history"])), ids=" ".join)
def test_the_warnings_mend_adds_up_with_a_fix_in_the_history(api, order):
    table = ana_with_two_slips(api)
    for way in order:
        sent = {"type": "correct", "entry": 7, "action": {"type": "pick", "seat": 0, "cards": "8"}}
        if way == "warning":
            sent = mends(table, "9 that is really a 10")["Ana's discards"]
        view = tap(table, sent)
    assert (view["players"][0]["score"], view["warnings"]) == (30, [])


@pytest.mark.parametrize("order", list(permutations(["warning", "steal"])), ids=" ".join)
def test_the_warnings_mend_adds_up_with_a_corrected_steal(api, order):
    table = whole_deck(api, slips={0: {"10": "9"}})
    entry = table.act("steal", seat=0, source=3, pile="hand", card="K")["version"]
    steal = {"type": "steal", "seat": 0, "from": 3, "pile": "hand", "card": "J"}
    for way in order:
        sent = {"type": "correct", "entry": entry, "action": steal}
        if way == "warning":
            sent = mends(table, "9 that is really a 10")["Ana's discards"]
        view = tap(table, sent)
    assert view["players"][0]["hand"] == ["2", "4", "6", "8", "10", "J"]
    assert view["players"][3]["hand"] == ["3", "5", "7", "9", "10", "K"]


def test_the_warning_offers_a_wrong_character_and_keeps_the_steals_from_it(api):
    table = whole_deck(api, "Q K J Q")
    table.act("steal", seat=1, source=3, pile="discards", card="7", overrule=True)
    view = tap(table, mends(table, "queen that is really an ace")["Dee's character"], overrule=True)
    dee = view["players"][3]
    assert (dee["character"], dee["score"], view["warnings"]) == ("A", 58 - 7, [])
    assert view["players"][1]["hand"].count("7") == 2


@pytest.mark.parametrize(
    ("where", "hand", "discards"),
    [
        ("Dee's hand, taken from Cy", "3 5 7 8 9 10 J K", "2 4 6 8 Q"),
        ("Dee's hand", "3 5 7 9 10 J K", "2 4 6 8 8 Q"),
    ],
)
def test_a_stolen_card_that_is_mended_stays_in_the_thiefs_hand(api, where, hand, discards):
    table = whole_deck(api, slips={2: {"8": "9"}})
    for seat in range(3):
        table.act("pass", seat=seat)
    table.act("steal", seat=3, source=2, pile="discards", card="9")
    dee = tap(table, mends(table, "9 that is really an 8")[where])["players"][3]
    assert (dee["hand"], dee["discards"]) == (hand.split(), discards.split())


def test_the_warnings_mend_reaches_a_pile_that_was_set_since(api):
    table = whole_deck(api, slips={1: {"6": "9"}})
    table.act("set", seat=1, pile="hand", cards="7 8 9 9 10 J Q A")
    table.act("set", seat=1, pile="discards", cards="2 3 4 5")
    view = tap(table, mends(table, "9 that is really a 6")["Ben's hand"])
    assert view["players"][1]["hand"] == ["A", "7", "8", "9", "10", "J", "Q"]
    assert (view["players"][1]["discards"], view["warnings"]) == ([*"23456"], [])


@pytest.mark.parametrize("piles", [["hand"], ["discards"], ["hand", "discards"]], ids=" ".join)
def test_a_correction_that_a_later_set_would_hide_or_half_undo_is_refused(api, piles):
    table = ana_with_two_slips(api)
    ana = table.view()["players"][0]
    before = table.act("set", piles=[{"seat": 0, "pile": p, "cards": ana[p]} for p in piles])
    fix = {"entry": 7, "action": {"type": "pick", "seat": 0, "cards": "8"}}
    codes, can_overrule, message = foul(table, "correct", overrule=True, **fix)
    assert (codes, can_overrule) == ("would_not_stand", False)
    assert "came later, and would hide or half undo this change" in message
    also = table.act("correct", preview=True, **fix)["also"]
    after = table.act("correct", also=also, **fix)
    assert cards_of(after["players"][0]).count("7") == 1
    assert after["players"][0]["score"] == before["players"][0]["score"] + 8


def test_a_pass_that_one_correction_makes_needless_is_there_for_the_next(api):
    table = revealed(api, "A 3 8", "J 2 4")  # the Jack could take the 8, and passes
    table.act("pass", seat=1)
    table.act("pass", seat=0)
    table.act("next")
    table.act("correct", entry=4, action={"type": "pick", "seat": 0, "cards": "3 7"})
    view = table.act("correct", entry=6, action={"type": "pick", "seat": 1, "cards": "2 9"})
    assert (view["round"], each(view, "total")) == (2, [10, 2])


def test_the_warnings_mend_reaches_a_blind_pull_that_went_back(api):
    table = whole_deck(api, slips={0: {"10": "9"}}, steals="blind")
    table.act("pass", seat=0)
    table.act("steal", seat=1, source=0, pile="discards", card="9")
    for seat in (1, 2, 3):
        table.act("pass", seat=seat)
    view = tap(table, mends(table, "9 that is really a 10")["Ana's discards"])
    assert (view["phase"], view["players"][0]["score"], view["warnings"]) == ("scored", 30, [])
