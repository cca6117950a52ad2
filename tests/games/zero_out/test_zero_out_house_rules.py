"""Each of Zero Out's settings changes play as it says, and impossible ones are refused."""

import pytest

from tests.games.playing import dealt, each, face_up, foul


def test_defaults(api):
    assert api.table().view()["rules"] == {
        "version": "regular",
        "hand_size": 5,
        "ranks": ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"],
        "values": {},
        "decks": 1,
        "positive": "black",
        "target": "top",
        "min_cards": 1,
        "subtract": False,
        "announce": False,
        "running_totals": False,
        "wrong_sum": "retry",
        "empty_deck": "reshuffle",
        "count_cards": True,
        "hints": True,
        "minutes": None,
        "rounds": None,
        "play_to": None,
        "overrules": "table",
    }


@pytest.mark.parametrize(
    ("rules", "pile"),
    [({"hand_size": 10}, 21), ({"ranks": "A–10"}, 24), ({"decks": 2, "players": 8}, 63)],
)
def test_hand_size_ranks_and_decks_set_the_draw_pile(api, rules, pile):
    assert dealt(api, **rules).view()["draw_pile"] == pile


@pytest.mark.parametrize(
    ("rules", "target", "move"),
    [
        ({"values": {"K": 10, "5": 7}}, 7, {"cards": "Kb 3r"}),
        ({"decks": 2}, 5, {"cards": "5b 5b 5b 10r"}),
        ({"positive": "red"}, -5, {"cards": "9b 4r"}),
        ({"target": "opposite"}, -5, {"cards": "9r 4b"}),
        ({"target": "zero"}, 0, {"cards": "9r 9b"}),
        ({"subtract": True}, 5, {"cards": "9b 4b", "minus": [1]}),
        ({"subtract": True}, 5, {"cards": "2b 3r", "minus": [1]}),
        ({"subtract": True}, 5, {"cards": "2 -3", "minus": [1]}),
        ({"announce": True}, 5, {"cards": "9b 4r", "said": 5}),
        ({"minutes": 1}, 5, {"cards": "5b"}),
    ],
)
def test_a_discard_that_the_house_rule_allows(api, rules, target, move):
    table = dealt(api, **rules)
    assert table.view()["target"] == target
    assert table.act("discard", seat=1, **move)["turn"] == 2


def test_min_cards_spares_a_whole_hand(api):
    table = dealt(api, min_cards=3)
    table.act("set", seat=1, count=1)
    assert table.act("discard", seat=1, cards="5b")["winners"] == [1]


@pytest.mark.parametrize(
    ("subtract", "minus"), [(False, [1]), (True, [0]), (True, [2]), (True, [True])]
)
def test_only_a_later_card_is_subtracted_and_only_under_subtract(api, subtract, minus):
    answer = dealt(api, subtract=subtract).send("discard", seat=1, cards="9b 4b", minus=minus)
    assert answer.error == (400, "bad_request")


def test_announce_asks_for_the_total_before_showing_it(api):
    answer = dealt(api, announce=True).send("discard", seat=1, cards="9b 3r")
    assert (answer.status, answer.json["need"]["field"]) == (400, "said")
    assert "6" not in answer.text


def test_after_a_miss_the_player_must_draw_and_that_is_never_could_discard(api):
    table = face_up(api, wrong_sum="draw")
    foul(table, "discard", seat=1, cards="9b")
    sentence = "Ben missed, and at this table a miss means drawing a card."
    assert foul(table, "discard", seat=1, cards="5b") == ("must_draw", True, sentence)
    table.act("draw", seat=1, card="7r")
    table.act("draw", seat=0, card="10b")
    assert each(table.act("discard", seat=1, cards="5b"), "cards") == [6, 5]


def test_a_miss_sent_with_forgotten_draws_costs_a_draw_too(api):
    table = dealt(api, wrong_sum="draw")
    assert foul(table, "discard", seat=2, cards="9b", forgot=1)[0] == "wrong_sum"
    assert foul(table, "discard", seat=2, cards="5b", forgot=1)[0] == "must_draw"
    table.act("draw", seat=1)
    assert foul(table, "discard", seat=2, cards="5b")[0] == "must_draw"


@pytest.mark.parametrize(
    "rules",
    [
        *({"hand_size": size} for size in (2, 11, 5.0, "5", True)),
        *({"ranks": ranks} for ranks in ([], ["Joker"], ["Z"], "A-", 7.5, "A-3")),
        *({"values": values} for values in ({"J": 0}, {"J": 101}, {"Joker": 5}, {"J": "1"}, [])),
        *({"decks": 3}, {"min_cards": 0}, {"min_cards": 4}, {"minutes": 0}, {"minutes": 241}),
        *({key: "maybe"} for key in ("version", "positive", "target", "wrong_sum", "empty_deck")),
        *({key: 1} for key in ("subtract", "announce", "hints", "jokers")),
    ],
    ids=str,
)
def test_impossible_settings_are_refused(api, rules):
    body = {"game": "zero-out", "players": list("ABC"), "rules": rules}
    assert api.post("/api/tables", body).error == (400, "bad_rules")


@pytest.mark.parametrize(
    ("players", "rules", "reason"),
    [
        (1, {}, "2 to 4 players"),
        (5, {}, "Two decks seat up to eight"),
        (9, {"decks": 2}, "2 to 8 players"),
        (3, {"ranks": "A-4"}, "leaves no draw pile"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_told_why(api, players, rules, reason):
    body = {"game": "zero-out", "players": list("ABCDEFGHI"[:players]), "rules": rules}
    answer = api.post("/api/tables", body)
    assert answer.error == (400, "bad_rules")
    assert reason in answer.json["message"]
