"""The powers and the score of The Cards We're Dealt."""

import pytest

from tests.games.playing import each, foul, revealed

SEATS = ("Q 2 4 9", "K 8 10 3", "J 5 6 Q", "A 7 K 2")  # scores 6, 18, 11 and 20


def take(seat, source, pile, card):
    return {"seat": seat, "source": source, "pile": pile, "card": card}


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("characters", [3, 2, 1, 0, 4]),
        ("seats", [3, 4, 0, 1, 2]),
        ("lowest_first", [4, 0, 2, 3, 1]),
    ],
)
def test_order_of_powers(api, rule, order):
    seats = ("A 3", "K 10 4", "Q 4", "Q 6", "Joker 3")
    assert revealed(api, *seats, dealer=2, power_order=rule).view()["order"] == order


@pytest.mark.parametrize(
    ("turn", "move", "codes", "overrulable", "sentence"),
    [
        (0, take(3, 1, "hand", "8"), "not_your_turn", True, "It's Ana's turn, not Dee's."),
        (
            0,
            take(0, 0, "hand", "2"),
            "own_hand",
            False,
            "That is Ana's own hand. Choose another pile, or undo if a move was wrong.",
        ),
        (0, take(0, 1, "discards", "3"), "wrong_pile", True, "Queen Boss takes only from hands."),
        (
            2,
            take(2, 1, "hand", "8"),
            "wrong_pile",
            True,
            "Jack of All Trades takes only from discards.",
        ),
        (
            0,
            take(0, 1, "hand", "8"),
            "king_protected",
            True,
            "Ben is a King Pin, whose hand is safe from a Queen Boss.",
        ),
        (
            0,
            take(0, 2, "hand", "A"),
            "not_there",
            False,
            "There is no ace in Cy's hand. If there really is, undo or fix the earlier entry.",
        ),
        (
            1,
            take(1, 3, "hand", "K"),
            "out_of_range",
            True,
            "King Pin takes only cards of 7 or lower, not the king (worth 13).",
        ),
        (
            0,
            take(2, 2, "hand", "2"),
            "not_your_turn own_hand wrong_pile not_there out_of_range",
            False,
            "It's Ana's turn, not Cy's.",
        ),
    ],
)
def test_each_foul_of_a_steal(api, turn, move, codes, overrulable, sentence):
    table = revealed(api, *SEATS)
    table.act("turn", seat=turn)
    assert foul(table, "steal", **move) == (codes, overrulable, sentence)
    assert table.send("steal", **move, overrule=True).status == (200 if overrulable else 422)


def test_queen_takes_and_removes_once_each_in_any_order(api):
    table = revealed(api, *SEATS)
    view = table.act("remove", seat=0, source=1, card="10")
    assert (view["turn"], each(view, "discards")[1]) == (0, ["3", "10"])
    sentence = "Ana can't remove another card. Undo to choose again."
    assert foul(table, "remove", seat=0, source=1, card="8") == ("no_such_power", False, sentence)
    view = table.act("steal", **take(0, 3, "hand", "K"))
    assert (view["turn"], each(view, "score")) == (1, [19, 8, 11, 7])
    assert foul(table, "remove", seat=1, source=0, card="K")[:2] == ("no_such_power", False)


def test_king_shield_both_stops_removing(api):
    table = revealed(api, *SEATS, king_shield="both")
    assert foul(table, "remove", seat=0, source=1, card="10")[:2] == ("king_protected", True)


def test_overruled_seat_goes_now_and_the_others_keep_their_turns(api):
    table = revealed(api, *SEATS)
    table.act("remove", seat=0, source=1, card="10")
    assert table.act("steal", **take(2, 0, "discards", "9"), overrule=True)["turn"] == 2
    assert table.act("pass", seat=2)["waiting"] == [0, 1, 3]
    assert foul(table, "pass", seat=2, overrule=True)[:2] == ("not_your_turn", False)
    assert table.act("steal", **take(0, 2, "hand", "9"))["turn"] == 1


def test_own_discards_may_be_taken_and_the_deal_moves_left(api):
    table = revealed(api, *SEATS, dealer=3)
    table.act("pass", seat=0)
    table.act("pass", seat=1)
    table.act("steal", **take(2, 2, "discards", "Q"))
    table.act("pass", seat=2)
    view = table.act("steal", **take(3, 1, "discards", "3"))
    assert (view["phase"], view["winners"], each(view, "total")) == (
        "scored",
        [2, 3],
        [6, 18, 23, 23],
    )
    view = table.act("next")
    assert (view["dealer"], each(view, "character"), each(view, "total")) == (
        0,
        [None] * 4,
        [6, 18, 23, 23],
    )


def test_a_turn_with_no_legal_use_ends_and_the_table_is_told_why(api):
    view = revealed(api, "J 2", "A 3 4").view()
    why = "No luck for Ana: no pile that Jack of All Trades can reach had a card of 8 or higher."
    assert (view["turn"], view["skipped"]) == (1, [{"seat": 0, "message": why}])


def test_a_skipped_seat_gets_its_turn_once_the_pile_is_mended(api):
    table = revealed(api, "J 2", "J 3")
    assert table.view()["phase"] == "scored"
    assert foul(table, "turn", seat=0)[:2] == ("no_such_power", False)
    table.act("set", seat=1, pile="discards", cards="9")
    assert table.act("turn", seat=0)["winners"] == []
    view = table.act("steal", **take(0, 1, "discards", "9"))
    assert (view["winners"], each(view, "total")) == ([0], [11, 3])


def test_character_scores(api):
    assert each(revealed(api, *SEATS, character_scores=True).view(), "score") == [18, 31, 22, 21]


def test_outlook_lists_each_legal_use_best_first(api):
    steals = revealed(api, *SEATS).get("/steals").json["steals"]
    assert len(steals) == 4 + 6
    best = steals[0]
    assert (best["message"], best["scores"]) == ("Take a king from Dee's hand", [19, 18, 11, 7])


def test_blind_piles_and_warnings_stay_secret_until_scored(api):
    table = revealed(api, "J 2 2 2", "J 2 2 9", steals="blind")
    public = table.view(token="")
    assert (public["phase"], public["warnings"], public["legal"]) == ("powers", [], [])
    assert each(public, "hand") == [None, None]
    assert table.get("/steals").status == 403
    table.act("pass", seat=1)
    table.act("pass", seat=0)
    public = table.view(token="")
    assert (each(public, "score"), len(public["warnings"])) == ([6, 4], 1)


def test_blind_card_out_of_range_goes_back_and_spends_the_use(api):
    table = revealed(api, "J 2", "A 3 4", steals="blind")
    view = table.act("steal", **take(0, 1, "discards", "4"))
    assert (each(view, "discards")[1], each(view, "takes_left")[0], view["turn"]) == (["4"], 1, 0)
    assert "a 4" not in table.get("/history", token="").text


def test_blind_turn_is_skipped_only_when_every_pile_in_reach_is_empty(api):
    view = revealed(api, "J 2", "A 3", steals="blind").view()
    why = "No luck for Ana: every pile that Jack of All Trades can reach was empty."
    assert view["skipped"] == [{"seat": 0, "message": why}]


@pytest.mark.parametrize("steals", ["open", "blind"])
def test_a_shielded_hand_is_not_called_empty(api, steals):
    view = revealed(api, "Q 2", "K 9", king_shield="both", steals=steals).view()
    why = "No luck for Ana: a King Pin's hand is safe, and no other hand in reach had a card."
    assert view["skipped"][0] == {"seat": 0, "message": why}


def test_blind_not_there_is_seen_by_all_or_told_to_nobody(api):
    table = revealed(api, *SEATS, steals="blind")
    assert foul(table, "steal", **take(3, 2, "hand", "9"))[0] == "not_your_turn"
    assert foul(table, "steal", **take(0, 2, "hand", "9"))[0] == "not_there"
    assert table.get("/history", token="").text.count("named a card that") == 1
