import pytest

from referee.classroom.grouping import even_tables
from referee.classroom.overview import STUCK_MISSES, STUCK_SECONDS, overview
from tests.games.playing import each
from tests.support.classroom import Classroom
from tests.tables.scenes import history, win

PUPILS = ["Ana Díaz", "Ben O'Neil", "Cy Wu-Li"]


def create(api, roster, **fields):
    return api.post("/api/classes", {"game": "zero-out", "roster": roster, **fields})


@pytest.fixture
def room(api):
    return Classroom.of(api, "Ana Ben", "Cy Dee", "Eli Fay")


@pytest.mark.parametrize(
    "roster",
    [
        "\ufeffAna Díaz\r\n\r\n  Ben O'Neil\t\r\n\t\t\r\nCy\u00a0Wu-Li\r\n",
        "Name\rAna Di\u0301az\rBen O'Neil\rCy Wu-Li",
        "Class 7B\nAna Díaz\nBen O'Neil\nCy Wu-Li",
        "Here is everyone who is coming to maths club on Tuesday:\n• Ana Díaz\n- Ben O'Neil\n"
        "* Cy Wu-Li",
        "Maths\n\nNo.\tFirst name\tLast name\tEmail address\tDate of birth\n"
        "1\tAna\tDíaz\tana@school.example\t2013-04-01\n2\tBen\tO'Neil\t\t1/2/13\n3\tCy\tWu-Li\n4\t\t",
        "1. Ana Díaz\n2)Ben O'Neil\n3 - Cy Wu-Li\n4.\n-----",
        "1,Ana Díaz\n2,Ben O'Neil,ben@school.example\n3;Cy Wu-Li;;",
        '"First name","Surname"\n"Ana","Díaz"\n"Ben";"O\'Neil"\n"Cy","Wu-Li"',
        "First name,Surname,Born\nAna,Díaz,2013-04-01\nBen;O'Neil;1.2.13\nCy,Wu-Li,",
        "7B Maths\nSurname\tForename\tHouse\tBorn\nDíaz\tAna\tOak\t1 Apr 2013\nO'Neil\tBen\tElm\n"
        "Wu-Li\tCy",
        "Set, Student name, Remarks\nA, Ana Díaz, quick\nB, Ben O'Neil, \nC, Cy Wu-Li",
        "```text\nAna Díaz\nBen O'Neil\nCy Wu-Li\n```",
        "| Name |\n|---|\n| Ana Díaz |\n| Ben O'Neil |\n| Cy Wu-Li |",
        "| Name | House |\n|:--|--:|\n| Ana Díaz | Oak |\n | Ben O'Neil | Elm\n|Cy Wu-Li|Ash|",
    ],
)
def test_a_roster_is_read_as_it_is_pasted(api, roster):
    assert [table["players"] for table in create(api, roster).json["tables"]] == [PUPILS]


@pytest.mark.parametrize(
    "names",
    [["Pupil 1", "Pupil 2"], ["1", "2"], ["Díaz, Ana", "王芳"], ["7up|Al", "🦊"], ["Al", "Al"]],
)
def test_no_pupil_is_taken_for_clutter(api, names):
    assert create(api, "\n".join(names)).json["tables"][0]["players"] == names


def test_a_pupil_called_last_is_no_header(api):
    made = create(api, "James\tLast\nAna\tDíaz", columns=[0, 1]).json
    assert made["tables"][0]["players"] == ["James Last", "Ana Díaz"]


@pytest.mark.parametrize(
    ("roster", "fields", "error"),
    [
        ("Name\nAna", {}, (400, "bad_rules")),
        ("Ana\nBen\nCy", {"per_table": 2}, (400, "bad_rules")),
        ("Ana\nBen", {"per_table": 0}, (400, "bad_rules")),
        ("Ana\nBen", {"per_table": "4"}, (400, "bad_request")),
        ("Ana\n" + "B" * 41, {}, (413, "too_large")),
        ("Ana\n" * 201, {}, (413, "too_large")),
    ],
    ids=["alone", "odd", "no seats", "not a number", "long name", "long roster"],
)
def test_a_class_that_cannot_be_seated_is_refused(api, roster, fields, error):
    assert create(api, roster, **fields).error == error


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
