import pytest

from referee.classroom.grouping import even_tables
from referee.classroom.overview import STUCK_MISSES, STUCK_SECONDS, overview
from tests.games.playing import each
from tests.support.classroom import Classroom
from tests.tables.scenes import history, win


@pytest.fixture
def room(api):
    return Classroom.of(api, "Ana Ben", "Cy Dee", "Eli Fay")


def test_tables_are_the_fewest_and_even():
    for pupils in range(2, 60):
        for most in (3, 4, 5):
            tables = even_tables(range(pupils), most)
            sizes = [len(table) for table in tables]
            assert [pupil for table in tables for pupil in table] == list(range(pupils))
            assert (len(tables) - 1) * most < pupils
            assert max(sizes) <= min(most, min(sizes) + 1)


def test_the_report_counts_what_stands(api, room):
    table = room.table(1).deal()
    for cards in ("2b 3r", "Kb 5r", "9b", "8b"):
        table.send("discard", seat=1, cards=cards)
    table.act("strike", entry=table.view()["version"])
    for level in (1, 2, 3):
        api.post(f"{table.path}/hints", {"level": level, "cards": "5b 2b 3b 7b 8b"}, room.key)
    assert table.view()["recent"][0]["kind"] == "strike"
    table.act("discard", seat=1, cards="5b")
    table.act("undo")
    win(table, 1)
    rows = room.get("/report.csv").data.decode("utf-8-sig").splitlines()
    assert rows[1:3] == ['1,"Ana",0,0,0,0,0,0,1,0,0,0', '1,"Ben",1,3,1,1,1,1,1,1,0,0']
    assert len(rows) == 7


def test_hints_are_logged_only_in_a_class(api):
    table = api.table().deal()
    hint = table.post("/hints", {"level": 1, "cards": "5b 2b 3b 7b 8b"})
    assert hint.json["can_discard"]
    assert len(history(table)) == 2


def test_the_overview_shows_who_is_stuck_and_time_is_called_on_all(service, room):
    tables = [room.table(1).deal(), room.table(2).deal(), room.table(3)]
    for _ in range(STUCK_MISSES):
        tables[0].send("discard", seat=1, cards="9b")
    shown = room.get().json["tables"]
    assert (shown[0]["stuck"], each(shown[0], "misses")) == (True, [0, 2])
    assert not shown[2]["stuck"]
    with service.registry.open(tables[1].code) as table:
        dealt = table.entries.latest.at
        waits = [0, STUCK_SECONDS + 1]
        assert [overview(table, 1, dealt + wait)["stuck"] for wait in waits] == [False, True]
    assert room.post("/end").json == {"ended": 2}
    assert [table.view()["phase"] for table in tables] == ["scored", "scored", "deal"]


def test_calling_time_on_a_game_without_a_clock_ends_nothing(api):
    assert Classroom.of(api, "Ana Ben", game="cards-were-dealt").post("/end").json == {"ended": 0}


def test_the_report_is_the_teachers_and_the_history_needs_a_token(api, room):
    path, table, other = room.path, room.table(1), room.table(2)
    pupil = table.sit(0)
    for suffix in ("", "/report", "/report.csv"):
        assert api.get(path + suffix).status == api.get(path + suffix, pupil).status == 401
    for suffix in ("/history", "/record", "/scores.csv", "/standings"):
        assert table.get(suffix, "").status == other.get(suffix, pupil).status == 401
        assert table.get(suffix, pupil).status == 200
    assert table.view("")["recent"] == []


def test_the_teacher_stays_the_host_and_alone_arranges_a_table(room):
    table = room.table(1)
    pupil = table.sit(0)
    table.act("rules", rules={"hints": False})
    for kind, fields in [
        ("ask", {"host": True}),
        ("rename", {"seat": 1, "name": "Bean"}),
        ("players", {"players": [1, 0]}),
        ("rules", {"rules": {}}),
        ("undo", {}),
    ]:
        assert table.send(kind, pupil, **fields).error == (403, "forbidden")
    assert table.send("appoint", seat=0).error == (403, "forbidden")
