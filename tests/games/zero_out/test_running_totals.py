"""Under `running_totals` the player does the adding, and the referee never does it first."""

import re
from itertools import accumulate

import pytest

from tests.games.playing import dealt, each, face_up, foul
from tests.support.api import Table
from tests.support.classroom import Classroom

# On a black 5. The cards go 9, 5, 47, 5; and the player's totals leave them at the third.
RULES = {"running_totals": True, "values": {"K": 42}}
RIGHT = {"seat": 1, "cards": "9b 4r Kb Kr", "totals": [9, 5, 47, 5]}
WRONG = RIGHT | {"totals": [9, 5, 18, 8]}
WORKING = re.compile(r'"(sum|steps|said_wrong)"|"wrong_sum"(?!:)|[ \[>]47\b|class="equation"')


@pytest.fixture
def table(api):
    return dealt(api, **RULES)


def is_only_pointed_at(answer):
    assert answer.status == 422 and "step_wrong" in answer.text
    return not WORKING.search(answer.text)


def test_right_totals_are_accepted_and_the_last_serves_as_said(api):
    view = dealt(api, announce=True, **RULES).act("discard", **RIGHT)
    working = view["recent"][0]["working"]
    assert (view["turn"], working["said"], working["totals"]) == (2, 5, RIGHT["totals"])


def test_a_subtracted_card_is_subtracted_from_the_total(api):
    table = dealt(api, subtract=True, **RULES)
    assert table.act("discard", seat=1, cards="2b 3r", minus=[1], totals=[2, 5])["turn"] == 2


@pytest.mark.parametrize("totals", [None, [], [9], [9, 6, 6]])
@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("cards", ["9b 3r", "nine minus three is five"])
def test_totals_are_asked_for_before_any_foul(table, cards, seat, totals):
    answer = table.send("discard", seat=seat, cards=cards, totals=totals, overrule=True)
    assert answer.error == (400, "bad_request")
    assert (answer.json["need"]["field"], answer.json["need"]["count"]) == ("totals", 2)
    assert "6" not in answer.text and table.view()["version"] == 2


@pytest.mark.parametrize("totals", [5, "9 5", [9, "5"], [9, 5.5], [9, None], [9, True], [9, 10**9]])
def test_totals_are_whole_numbers(table, totals):
    assert table.send("discard", seat=1, cards="9b 4r", totals=totals).error == (400, "bad_request")


def test_a_whole_sentence_must_agree_with_the_last_total(table):
    answer = table.send("discard", seat=1, cards="9 + (-4) = 6", totals=[9, 5])
    assert answer.json["message"] == "Two totals are given, 6 and 5. Leave one out."
    assert table.act("discard", seat=1, cards="9 + (-4) = 5", totals=[9, 5])["turn"] == 2


def test_other_tables_ignore_totals(api):
    assert dealt(api).act("discard", seat=1, cards="9b 4r", totals=[1])["turn"] == 2


@pytest.mark.parametrize("overrule", [False, True])
def test_the_first_wrong_step_is_only_pointed_at_everywhere(api, table, overrule):
    answer = table.send("discard", overrule=overrule, **WRONG)
    assert answer.error == (422, "step_wrong") and is_only_pointed_at(answer)
    assert (answer.json["step"], answer.json["can_overrule"]) == (2, False)
    assert answer.json["message"] == "Look again at step 3, the black king."
    assert table.view()["recent"][0]["text"] == "Not quite! Ben gets another look at step 3."
    paths = [table.path + route for route in ("", "/history", "/record")]
    paths += [f"/t/{table.code}{route}" for route in ("", "/screen", "/snapshot", "/history")]
    for path in paths:
        shown = api.get(path, table.host)
        assert shown.status == 200 and not WORKING.search(shown.text), path


def test_the_second_shows_the_working_and_can_be_overruled(table):
    table.send("discard", **WRONG)
    sentence = "Step 3: 5 + 42 = 47, not 18."
    assert foul(table, "discard", **WRONG) == ("step_wrong said_wrong", True, sentence)
    told = table.send("discard", **WRONG).json
    assert (told["step"], told["sum"], told["steps"]) == (2, 5, RIGHT["totals"])
    assert WORKING.search(table.get("/history").text)
    view = table.act("discard", overrule=True, **WRONG)
    assert view["recent"][0]["overruled"] == ["step_wrong", "said_wrong"]


def test_cards_that_are_added_rightly_but_miss_the_target_are_a_wrong_sum(table):
    assert foul(table, "discard", seat=1, cards="9b 3r", totals=[9, 6])[:2] == ("wrong_sum", True)
    assert is_only_pointed_at(table.send("discard", **WRONG))


@pytest.mark.parametrize(
    ("obstacle", "cards", "change"),
    [
        ("not_your_turn", "9b 4r", {"seat": 2}),
        ("not_your_turn", "9b 4r", {"forgot": 1}),
        ("too_many_cards", "9b 4r 2b 2r 3b 3r", {"overrule": True}),
        ("too_many_copies", "5b 5b", {}),
        ("too_few_cards", "9b", {}),
    ],
)
def test_behind_another_foul_totals_are_not_checked_for_free(api, obstacle, cards, change):
    table = dealt(api, running_totals=True, min_cards=2)
    right = list(accumulate(int(c[0]) * (1 if c[1] == "b" else -1) for c in cards.split()))
    answers = [
        table.send("discard", **{"seat": 1, "cards": cards, "totals": totals} | change).json
        for totals in (right, [0] * len(right), [0] * len(right))
    ]
    assert answers[0] == answers[1] == answers[2]
    assert [each["error"] for each in answers[0]["fouls"]] == [obstacle]
    assert table.view()["version"] == 2


@pytest.mark.parametrize(
    "way_in", [{"forgot": 1}, {"overrule": True}, {"overrule": True, "shown": ["not_your_turn"]}]
)
def test_once_the_turn_is_settled_totals_are_judged_and_a_miss_counts(table, way_in):
    answer = table.send("discard", **WRONG | {"seat": 2} | way_in)
    assert is_only_pointed_at(answer) and table.view()["recent"][0]["kind"] == "miss"
    assert table.act("discard", **RIGHT | {"seat": 2} | way_in)["turn"] == 0


def test_a_wrong_sum_does_not_slip_in_behind_an_overruled_turn(table):
    move = {"seat": 2, "cards": "9b 3r", "totals": [9, 6], "overrule": True}
    told = table.send("discard", shown=["not_your_turn"], **move).json
    shown = [each["error"] for each in told["fouls"]]
    assert shown == ["wrong_sum", "not_your_turn"] and table.view()["recent"][0]["kind"] == "miss"
    assert table.act("discard", shown=shown, **move)["top"] == "3r"


def test_each_turn_has_its_own_first_miss(table):
    table.send("discard", **WRONG)
    assert is_only_pointed_at(table.send("discard", overrule=True, **WRONG | {"seat": 2}))
    assert is_only_pointed_at(table.send("discard", forgot=3, **WRONG))
    assert not is_only_pointed_at(table.send("discard", forgot=3, **WRONG))
    for seat in (1, 2, 0):
        table.act("draw", seat=seat)
    assert not is_only_pointed_at(table.send("discard", **WRONG))
    table.act("lap")
    assert is_only_pointed_at(table.send("discard", **WRONG))
    table.act("set", top="5b")
    assert not is_only_pointed_at(table.send("discard", **WRONG))


def test_a_miss_that_is_sent_again_or_struck_out_is_not_a_first(table):
    first = table.send("discard", id="a", **WRONG)
    assert table.send("discard", id="a", **WRONG).json == first.json
    table.act("strike", entry=3)
    assert is_only_pointed_at(table.send("discard", **WRONG))


@pytest.mark.parametrize("deal", [dealt, face_up])
def test_only_the_second_costs_a_draw(api, deal):
    table = deal(api, wrong_sum="draw", **RULES)
    wrong = {"seat": 1, "cards": "9b 4r", "totals": [9, 13]}
    table.send("discard", **wrong)
    assert not table.view()["must_draw"]
    table.send("discard", **wrong)
    assert table.view()["must_draw"]
    table.act("strike", entry=4)
    assert not table.view()["must_draw"]


def test_an_imported_table_remembers_the_first_miss(api, table):
    table.send("discard", **WRONG)
    made = api.post("/api/records", table.get("/record").json).json
    assert not is_only_pointed_at(Table(api, made["code"], made["token"]).send("discard", **WRONG))


def test_a_correction_never_does_the_adding(table):
    table.send("discard", **WRONG)
    entry = table.act("discard", seat=1, cards="5b", totals=[5])["version"]
    wrong = {"entry": entry, "action": {"type": "discard", **WRONG}}
    preview = table.send("correct", preview=True, **wrong)
    assert not preview.json["possible"] and not WORKING.search(preview.text)
    assert is_only_pointed_at(table.send("correct", overrule=True, **wrong))
    bare = {"type": "discard", "seat": 1, "cards": "9b 4r"}
    assert table.send("correct", entry=entry, action=bare).json["need"]["field"] == "totals"
    view = table.act("correct", entry=entry, action={"type": "discard", **RIGHT})
    assert each(view, "cards") == [5, 1, 5]


def test_an_overruled_step_stands_through_a_correction_of_an_earlier_move(table):
    table.send("discard", **WRONG)
    table.act("discard", overrule=True, **WRONG)
    table.act("strike", entry=3)
    view = table.act("correct", entry=2, action={"type": "deal", "top": "5r"}, overrule=True)
    assert each(view, "cards") == [5, 1, 5]


@pytest.mark.parametrize(
    ("cards", "totals", "kind"),
    [
        ("4r 9b", [4, 13], "sign_ignored"),
        ("2b 7b 4r", [2, 9, 13], "sign_ignored"),
        ("3r 4r Qb", [-3, 7, 5], "sign_ignored"),
        ("7r Qb", [-7, 3], "face_value"),
        ("Ab 4b", [11, 15], "face_value"),
        # By the whole sum, 3 would be a queen counted as 10. But that step was right.
        ("Qb 7r", [12, 3], "other_miss"),
    ],
)
def test_the_kind_of_miss_goes_by_the_step(api, cards, totals, kind):
    room = Classroom.of(api, "Ana Ben", **RULES)
    table = room.table(1).deal()
    for _ in range(2):
        table.send("discard", seat=1, cards=cards, totals=totals)
    ben = room.get("/report").json["pupils"][1]
    assert (ben["misses"], ben[kind]) == (2, 2)
