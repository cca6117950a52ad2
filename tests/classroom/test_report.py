"""What a class's report counts."""

import pytest

from tests.support.classroom import Classroom


@pytest.fixture
def table(api):
    room = Classroom.of(api, "Ana Ben Cy")
    table = room.table(1).deal()
    table.room = room
    return table


def figures(table, name):
    return [pupil[name] for pupil in table.room.get("/report").json["pupils"]]


def miss(table, cards, token=None):
    assert table.send("discard", token, seat=1, cards=cards).status == 422
    return table.view()["version"]


def test_new_columns_come_last_in_the_spreadsheet(table):
    sheet = table.room.get("/report.csv").data.decode("utf-8-sig")
    assert sheet.splitlines()[0].replace('"', "") == (
        "table,pupil,discards,misses,hints,sign_ignored,face_value,other_miss,rounds,won,"
        "draws,struck"
    )


def test_draws_count_for_whoever_drew_even_if_entered_later(table):
    table.act("draw", seat=1)
    table.act("discard", seat=0, cards="5b", forgot=1)
    assert (figures(table, "draws"), figures(table, "discards")) == ([0, 1, 1], [1, 0, 0])
    table.act("lap")
    assert figures(table, "draws") == [1, 2, 2]
    table.act("undo")
    table.send("discard", seat=2, cards="9b", forgot=1)
    assert figures(table, "draws") == [0, 1, 1]


def test_only_a_pupils_own_strike_counts_as_struck(table):
    ana, ben = table.sit(0), table.sit(1)
    table.act("strike", entry=miss(table, "9b", ben))
    table.act("strike", ana, entry=miss(table, "9b", ben))
    assert figures(table, "struck") == [0, 0, 0]
    entry = miss(table, "9b", ana)
    table.act("strike", ben, entry=entry)
    table.act("strike", ben, entry=entry)
    table.act("strike", ana, entry=miss(table, "9b", ana))  # one phone for the table
    assert (figures(table, "struck"), figures(table, "misses")) == ([0, 2, 0], [0, 0, 0])


def test_hints_count_once_a_turn(table):
    def ask(*levels):
        for level in levels:
            table.act("hint", level=level, cards="9b 4r")

    ask(1, 2, 3, 3)
    miss(table, "9b")
    table.act("draw", seat=1)
    table.act("undo")
    ask(1)
    assert figures(table, "hints") == [0, 1, 0]
    table.act("draw", seat=0, forgot=2)
    ask(1, 2)
    assert figures(table, "hints") == [0, 2, 0]
    table.act("abandon")
    table.act("deal", top="5b")
    ask(1)
    assert figures(table, "hints") == [0, 3, 0]


def test_a_round_in_which_nobody_played_is_left_out(table):
    miss(table, "9b")
    table.act("draw", seat=1)
    table.act("undo")
    table.act("set", top="6b")
    table.room.post("/end")
    assert table.view()["winners"] == [0, 1, 2]
    assert figures(table, "rounds") == figures(table, "won") == [0, 0, 0]
    table.act("next")
    table.act("deal", top="5b")
    table.act("set", seat=0, count=2)
    table.act("end")
    assert (figures(table, "rounds"), figures(table, "won")) == ([1, 1, 1], [1, 0, 0])
