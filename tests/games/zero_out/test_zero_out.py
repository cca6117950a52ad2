"""Zero Out's play and fouls, clause by clause."""

import pytest

from tests.games.playing import HANDS, dealt, each, face_up, foul

MEND = "If that's wrong, undo or fix the earlier entry."


@pytest.mark.parametrize(("players", "pile"), [(2, 41), (3, 36), (4, 31)])
def test_deal_leaves_a_draw_pile_and_the_dealers_left_plays_first(api, players, pile):
    table = api.table(players=players, dealer=players - 1)
    assert [table.view()[key] for key in ("top", "target", "draw_pile", "turn")] == [None] * 4
    view = table.act("deal", top="Qr")
    assert (view["draw_pile"], view["turn"], view["target"]) == (pile, 0, -12)
    assert (each(view, "cards"), each(view, "hand")) == ([5] * players, [None] * players)


def test_face_up_deal_needs_every_hand_in_full(api):
    table = api.table(players=2, version="face_up")
    short = table.send("deal", top="5b", hands=[HANDS[0], "9b"])
    assert short.error == (400, "bad_request")
    assert short.json["message"].endswith("Hand 2 has 1.")
    view = table.act("deal", cards=f"{HANDS[0]} {HANDS[1]} 5b")
    assert (view["top"], each(view, "hand")[1]) == ("5b", ["2b", "5b", "9b", "2r", "4r"])


def test_last_card_entered_lands_on_top_and_a_pair_may_ride_along(api):
    view = dealt(api).act("discard", seat=1, cards="9b Kb Kr 4r")
    assert (view["top"], view["target"], view["turn"]) == ("4r", -4, 2)
    assert each(view, "cards") == [5, 1, 5]


def test_a_pair_alone_makes_zero_not_the_target(api):
    assert foul(dealt(api), "discard", seat=1, cards="5b 5r")[0] == "wrong_sum"


def test_draw_ends_the_turn_even_if_the_card_would_match(api):
    view = face_up(api, HANDS[::-1], top="3b").act("draw", seat=1, card="3b")
    assert (view["turn"], view["draw_pile"], each(view, "cards")) == (0, 40, [5, 6])


def test_winner_scores_one_and_deals_next(api):
    table = dealt(api)
    table.act("draw", seat=1)
    view = table.act("discard", seat=2, cards="5b 2b 2r 3b 3r")
    assert (view["phase"], view["winners"], view["turn"]) == ("scored", [2], None)
    assert (each(view, "total"), view["dealer"]) == ([0, 0, 1], 0)
    view = table.act("next")
    assert (view["phase"], view["round"], view["dealer"]) == ("deal", 2, 2)


@pytest.mark.parametrize(
    ("draws", "winners", "dealer"), [(0, [0, 1, 2], 1), (1, [0, 2], 2), (2, [0], 0)]
)
def test_times_up_fewest_cards_win_and_the_dealer_comes_last_to_deal(api, draws, winners, dealer):
    table = dealt(api)
    for seat in range(1, draws + 1):
        table.act("draw", seat=seat)
    assert table.act("end")["winners"] == winners
    assert table.act("next")["dealer"] == dealer


def test_empty_draw_pile_is_made_again_from_all_but_the_top_card(api):
    table = dealt(api, 2, top="3b", ranks="A-3")
    table.act("discard", seat=1, cards="Ab Ab 2b Ar")
    assert table.act("draw", seat=0)["draw_pile"] == 0
    view = table.act("draw", seat=1)
    assert (view["draw_pile"], view["top"], each(view, "cards")) == (3, "Ar", [6, 2])
    assert table.act("discard", seat=0, cards="Ab 2r")["top"] == "2r"


def test_copies_are_counted_after_the_shuffle(api):
    table = face_up(api, ["Ab 2b 2b 3r 3r", "3b Ab 2r 2r Ar"], top="3b", ranks="A-3")
    table.act("discard", seat=1, cards="3b")
    assert foul(table, "draw", seat=0, card="3b")[0] == "too_many_copies could_discard"
    table.act("draw", seat=0, card="Ar", overrule=True)
    assert table.act("draw", seat=1, card="3b")["draw_pile"] == 0


@pytest.mark.parametrize(("rule", "turn", "winners"), [("reshuffle", 1, []), ("end", None, [0])])
def test_with_nothing_to_draw_the_turn_passes_or_the_game_ends(api, rule, turn, winners):
    table = dealt(api, 2, top="3b", ranks="A-3", empty_deck=rule)
    assert table.act("draw", seat=1)["phase"] == "play"
    view = table.act("draw", seat=0)
    assert (view["turn"], view["winners"], each(view, "cards")) == (turn, winners, [5, 6])


def test_wrong_phase_comes_first_and_cannot_be_overruled(api):
    assert foul(api.table(), "discard", seat=3, cards="9b")[:2] == ("wrong_phase", False)
    assert foul(dealt(api), "deal", top="5b", overrule=True)[:2] == ("wrong_phase", False)


def test_not_your_turn_overruled_play_goes_on_from_the_seat_that_acted(api):
    table = dealt(api)
    assert foul(table, "draw", seat=2) == ("not_your_turn", True, "It's Ben's turn, not Cy's.")
    view = table.act("draw", seat=2, overrule=True)
    assert (view["turn"], each(view, "cards")) == (0, [5, 5, 6])


@pytest.mark.parametrize(
    ("rules", "fields", "code", "overrulable", "sentence"),
    [
        (
            {},
            {"cards": "5b 2b 2r 3b 3r 4b 4r"},
            "too_many_cards",
            False,
            f"That's 7 cards, and Ben holds only 5. {MEND}",
        ),
        (
            {},
            {"cards": "5b 5b 5r"},
            "too_many_copies",
            True,
            "That makes three black 5s, and the deck has only two.",
        ),
        (
            {"ranks": "A-10"},
            {"cards": "Kb 8r"},
            "too_many_copies",
            True,
            "This deck has no black king.",
        ),
        (
            {"min_cards": 2},
            {"cards": "5b"},
            "too_few_cards",
            True,
            "At this table a discard needs at least 2 cards, or your whole hand.",
        ),
        ({}, {"cards": "9b 4r", "said": 13}, "said_wrong", True, "Ben said 13, but 9 + (−4) = 5."),
        (
            {},
            {"cards": "5b", "said": 0},
            "said_wrong",
            True,
            "Ben said 0, but a black 5 is worth 5.",
        ),
        ({}, {"cards": "9b 3r"}, "wrong_sum", True, "9 + (−3) = 6, and the target is 5."),
        ({}, {"cards": "5r"}, "wrong_sum", True, "A red 5 is worth −5, and the target is 5."),
    ],
)
def test_each_foul_of_a_discard(api, rules, fields, code, overrulable, sentence):
    table = dealt(api, **rules)
    assert foul(table, "discard", seat=1, **fields) == (code, overrulable, sentence)
    overruled = table.send("discard", seat=1, overrule=True, **fields)
    assert overruled.status == (200 if overrulable else 422)


def test_not_in_hand(api):
    table = face_up(api)
    expected = ("not_in_hand", False, f"Ben doesn't hold a black 3. {MEND}")
    assert foul(table, "discard", seat=1, cards="2b 3b", overrule=True) == expected
    assert "that many black 2s" in foul(table, "discard", seat=1, cards="2b 2b")[2]


def test_too_many_copies_in_a_deal(api):
    table = api.table(players=2, version="face_up")
    assert foul(table, "deal", top="Kb", hands=HANDS)[:2] == ("too_many_copies", True)


def test_could_discard_comes_before_the_card_is_turned_over_and_gives_nothing_away(api):
    table = face_up(api)
    sentence = "Look again: Ben can make 5 without drawing."
    assert foul(table, "draw", seat=1) == ("could_discard", True, sentence)
    assert table.send("draw", seat=1, overrule=True).json["need"]["field"] == "card"
    assert each(table.act("draw", seat=1, card="7r", overrule=True), "cards") == [5, 6]


def test_fouls_come_in_order_and_all_are_shown_before_overruling(api):
    table = dealt(api, min_cards=3, wrong_sum="draw")
    move = {"cards": "5b 5b", "said": 1}
    rest = "too_many_copies too_few_cards said_wrong wrong_sum"
    assert foul(table, "discard", seat=2, **move)[:2] == (f"not_your_turn {rest}", True)
    foul(table, "discard", seat=1, cards="Ab 2b 3b")
    assert foul(table, "discard", seat=1, **move)[:2] == (f"must_draw {rest}", True)
    assert foul(table, "discard", seat=1, cards="5b " * 6)[:2] == (
        "must_draw too_many_cards too_many_copies wrong_sum",
        False,
    )


def test_a_miss_shows_the_working_and_the_player_tries_again(api):
    table = dealt(api)
    miss = table.send("discard", seat=1, cards="9b 3r Kr").json
    assert (miss["sum"], miss["target"], miss["steps"]) == (-7, 5, [9, 6, -7])
    assert table.act("discard", seat=1, cards="9b 4r")["turn"] == 2
