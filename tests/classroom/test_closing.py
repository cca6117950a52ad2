"""An ended lesson is closed and its figures stay true; tables on hold wait for the teacher."""

import pytest

from referee.store.schema import figures
from tests.support.classroom import Classroom

FORBIDDEN = (403, "forbidden")
ENDINGS = pytest.mark.parametrize("ending", ["/close", "/lessons"])


@pytest.fixture
def room(api):
    return Classroom.of(api, "Ana Ben Cy", "Dee Eli")


@pytest.fixture
def table(room):
    """Ben, on his own phone, has missed once and then discarded."""
    table = room.table(1)
    table.ben = table.sit(1)
    table.act("deal", top="5b")
    table.send("discard", table.ben, seat=1, cards="9b")
    table.act("discard", table.ben, seat=1, cards="9b 4r", id="his")
    return table


def bens(room, *columns):
    return [room.progress()["Ben"][0][column] for column in columns]


@ENDINGS
def test_no_pupil_acts_or_sits_once_the_lesson_has_ended(api, room, table, ending):
    assert room.post(ending).status < 300
    version = table.view()["version"]
    for kind, fields in {
        "draw": {"seat": 2},
        "undo": {},
        "strike": {"entry": 4},
        "hint": {"level": 1, "cards": "4r"},
        "sit": {"seat": 2},
        "free": {"seat": 1},
    }.items():
        assert table.send(kind, table.ben, **fields).error == FORBIDDEN
    for token in ("", table.host):
        assert api.post(f"{table.path}/seats/0", token=token).error == FORBIDDEN
    assert api.post(f"{table.path}/requests", {"seat": 1}).error == FORBIDDEN
    assert table.get("/history", "").status == 401
    assert table.view()["version"] == version


@ENDINGS
def test_a_move_that_was_accepted_in_time_is_not_refused_when_sent_again(room, table, ending):
    room.post(ending)
    assert table.send("discard", table.ben, seat=1, cards="9b 4r", id="his").status == 200


@ENDINGS
def test_phones_say_that_it_is_over_and_offer_no_move_or_seat(room, table, ending):
    assert "data-act" in table.page("/snapshot", table.ben).text
    assert "Who are you?" in table.page("/snapshot", "").text
    room.post(ending)
    for token in (table.ben, ""):
        html = table.page("/snapshot", token).text
        assert "Lesson 1 is over." in html and "data-act" not in html
        assert 'data-own=""' in html
    assert 'id="draw"' in table.page("/snapshot").text


def test_closing_starts_no_lesson_and_can_be_sent_twice(room, table):
    assert room.get().json["closed"] is False
    assert room.post("/close").status == room.post("/close").status == 200
    assert (room.get().json["lesson"], room.get().json["closed"]) == (1, True)
    assert table.view()["phase"] == "play"
    assert room.post("/tables", players=["Fay", "Gus"]).error == FORBIDDEN
    assert room.post("/pupils", name="Fay", table=2).error == FORBIDDEN
    assert room.next_lesson() == {1: "Ana Ben Cy", 2: "Dee Eli"}
    assert room.table(1).sit(0) and room.get().json["closed"] is False


@ENDINGS
def test_figures_follow_what_the_teacher_does_afterwards(room, table, ending):
    room.post(ending)
    assert bens(room, "discards", "misses", "accuracy") == [1, 1, 0]
    table.act("strike", entry=4)
    assert bens(room, "discards", "misses", "accuracy") == [1, 0, 1]
    table.act("end")
    assert room.get("/report?lesson=1").json["pupils"][1]["won"] == 1
    assert room.change(room.ids("Ben")[0], name="Benedikt").status == 200
    assert room.progress()["Benedikt"][0]["won"] == 1
    table.delete()
    assert 1 not in [lesson["lesson"] for lesson in room.progress()["Benedikt"]]


def test_a_lesson_that_ended_with_no_figures_kept_has_them_worked_out(service, room, table):
    room.next_lesson()
    before = room.progress()
    with service.store.connect() as connection:
        assert connection.execute(figures.delete().filter_by(code=table.code)).rowcount
    assert room.progress() == before and bens(room, "misses") == [1]


def test_the_pages_warn_of_rounds_in_play(room, table):
    warning = "1 table is in the middle of a round."
    assert warning in room.page("/close").text and warning in room.page("/next").text
    room.post("/end")
    assert "in the middle" not in room.page("/close").text + room.page("/next").text


def test_tables_on_hold_start_no_round_until_they_are_let_go_on(room, table):
    undealt = room.table(2)
    assert room.post("/end", hold=True).json == {"ended": 1} and room.get().json["held"]
    dee = undealt.sit(0)
    assert undealt.send("deal", dee, top="5b").error == FORBIDDEN
    for token in (table.ben, table.host):
        assert table.send("next", token).error == FORBIDDEN
    assert table.send("undo", table.ben).error == FORBIDDEN
    table.act("finish")
    assert table.send("rematch", table.ben).error == FORBIDDEN
    waiting = table.page("/snapshot", table.ben).text
    assert "Wait until the teacher" in waiting and "data-act" not in waiting
    assert "Who are you?" in undealt.page("/snapshot", "").text
    assert room.post("/resume").status == 200 and not room.get().json["held"]
    assert "Wait until the teacher" not in table.page("/snapshot", table.ben).text
    table.act("rematch", table.ben)
    undealt.act("deal", dee, top="5b")


def test_redo_is_no_way_into_a_round_on_hold(room):
    table = room.table(1)
    ana = table.sit(0)
    table.act("deal", ana, top="5b")
    table.act("undo", ana)
    room.post("/end", hold=True)
    assert table.send("redo", ana).error == FORBIDDEN


def test_calling_time_holds_only_if_asked_and_only_for_this_lesson(room, table):
    room.post("/end")
    table.act("next", table.ben)
    room.post("/end", hold=True)
    room.next_lesson()
    assert room.table(1).act("deal", top="5b")["phase"] == "play"


def test_a_moved_pupil_has_one_row_in_the_report(room, table):
    assert room.change(room.ids("Ben")[0], table=2, redeal=True).status == 200
    room.table(2).act("deal", top="5b")
    room.table(2).act("discard", seat=2, cards="5b", forgot=1)
    for _ in range(2):
        rows = room.get("/report?lesson=1").json["pupils"]
        assert [(row["table"], row["pupil"], row["discards"]) for row in rows] == [
            (1, "Ana", 0),
            (1, "Cy", 0),
            (2, "Dee", 0),
            (2, "Eli", 0),
            (2, "Ben", 2),
        ]
        room.next_lesson()


def test_an_earlier_lessons_report_can_be_downloaded(room, table):
    then = room.get("/report.csv").data
    room.next_lesson(game="cards-were-dealt")
    assert "report.csv?lesson=1" in room.page("/report?lesson=1").text
    download = room.get("/report.csv?lesson=1")
    assert download.data == then != room.get("/report.csv").data
    assert f"report-{room.code}-lesson-1.csv" in download.headers["Content-Disposition"]
    assert room.get("/report.csv?lesson=3").status == 404
    assert room.get("/report.csv?lesson=first").status == 400


def test_a_pupil_cannot_reopen_a_round_on_hold(room, table):
    room.post("/end", hold=True)
    time_up = table.view()["version"]
    assert table.send("correct", table.ben, entry=time_up, remove=True).error == FORBIDDEN
    assert table.act("correct", entry=time_up, remove=True)["phase"] == "play"


def test_a_pupil_cannot_undo_back_into_an_earlier_round_on_hold(room, table):
    table.act("end", table.ben)
    room.post("/end", hold=True)
    assert table.send("undo", table.ben).error == FORBIDDEN


def test_calling_time_gives_no_win_at_a_table_that_has_emptied(room):
    table = room.table(2).deal()
    table.act("draw", seat=1)
    assert room.remove(room.ids()["Eli"]).status < 300
    assert room.post("/end").json == {"ended": 0}
    assert room.progress()["Dee"][0]["won"] == 0
