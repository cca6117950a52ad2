"""The teacher's pages, as a browser without scripts gets them."""

import re
import shutil

import pytest

from referee.classroom.overview import STALLED_SECONDS, overview
from referee.games import GAMES
from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.frozen import FOLDERS, expected_of
from tests.support.server import running

PAGES = (
    *("", "/tables", "/seating", "/cards", "/report", "/next", "/latecomers", "/level/1"),
    *("/progress", "/pupils/1", "/mistakes", "/mistakes?all=1", "/practice", "/practice/sheet"),
)
BEGINNER = '{"ranks":["A","2","3","4","5","6","7","8","9","10"]}'
NAMES = "Anabel Benno Cyrus Deedee Elinor Fayola"


class Teacher:
    def __init__(self, app, room):
        self.browser, self.path = app.test_client(), f"/class/{room.code}"
        self.headers = {"Authorization": f"Bearer {room.key}"}

    def reads(self, page=""):
        answer = self.browser.get(self.path + page, headers=self.headers)
        assert answer.status_code == 200, answer.text
        return " ".join(answer.text.split())

    def sends(self, page, **fields):
        form = {name.replace("_", "-"): value for name, value in fields.items()}
        return self.browser.post(self.path + page, data=form, headers=self.headers)

    def starts(self, after=1, game="zero-out", **fields):
        return self.sends("/next", after=after, game=game, rules_of=game, **fields)


@pytest.fixture
def room(api):
    return Classroom.of(api, "Anabel Benno Cyrus", "Deedee Elinor Fayola")


@pytest.fixture
def teacher(app, room):
    return Teacher(app, room)


def miss(table, *cards):
    for wrong in cards:
        assert table.send("discard", seat=table.view()["turn"], cards=wrong).status == 422


def draw(table, times):
    for _turn in range(times):
        table.act("draw", seat=table.view()["turn"])


@pytest.mark.parametrize("game", GAMES)
def test_every_page_is_the_teachers_alone(api, app, game):
    room = Classroom.of(api, "Ana Ben", game=game)
    pupil = room.table(1).sit(0)
    for page in PAGES:
        assert Teacher(app, room).reads(page)
        assert api.get(f"/class/{room.code}{page}", pupil).status == 401
    for form in ("next", "latecomers", "level/1", "pupils/1", "pupils/1/remove", "cards", "names"):
        assert api.post(f"/class/{room.code}/{form}", token=pupil).status == 401
    assert api.post(f"/class/{room.code}/practice", token=pupil).status == 401
    assert api.get(f"/class/{room.code}/project/wrong_sign", pupil).status == 401
    assert room.page("/practice?finding=none").status == 404
    for page in ("/level/9", "/pupils/9", "/report?lesson=2", "/report?lesson=0"):
        assert room.page(page).status == 404


def test_start_sent_twice_starts_one_lesson(room, teacher):
    for _tap in range(2):
        answer = teacher.starts(absent=room.ids("Benno"), roster="Jo\n\n")
    assert room.get().json["lesson"] == 2
    assert room.seating() == {1: "Anabel Cyrus Jo", 2: "Deedee Elinor Fayola"}
    assert "Lesson 2 had started already" in teacher.reads("?" + answer.location.split("?")[1])


@pytest.mark.parametrize("typed", ["Díaz\tAna\tSEN K", "Díaz,Ana,7B", "J" * 41, "cyrus", "Jo\nJo"])
def test_a_lesson_that_is_refused_keeps_what_was_entered(room, teacher, typed):
    refused = teacher.starts(absent=room.ids("Benno"), regroup="mixed", roster=typed)
    assert refused.status_code in (400, 413)
    assert typed in refused.text
    assert {"2", "mixed"} <= set(re.findall(r'value="(\w+)"\s+checked', refused.text))
    assert room.get().json["lesson"] == 1


def test_namesakes_are_told_apart_by_their_tables(api, app):
    page = Teacher(app, Classroom.of(api, "Sam Ana", "Ben Sam")).reads("/next")
    assert re.findall(r"(\S+ \S+) <small>(Table \d)", page) == [
        ("Sam (1)", "Table 1"),
        ("Sam (2)", "Table 2"),
    ]


def test_who_sits_where_tells_namesakes_at_two_tables_apart(api, app):
    room = Classroom.of(api, "Sam Ana", "Ben Sam")
    room.next_lesson(tables=[[4, 2], [1, 3]])
    names = re.findall(r"<li>(.*?)</li>", Teacher(app, room).reads("/seating"))
    assert names == ["Sam (2)", "Ana", "Sam (1)", "Ben"]


def test_choosing_another_game_brings_its_rules_and_starts_nothing(room, teacher):
    page = teacher.sends("/next", after=1, game="cards-were-dealt", rules_of="zero-out")
    assert 'name="rule-jokers"' in page.text
    assert room.get().json["lesson"] == 1
    teacher.starts(game="cards-were-dealt", rules='{"jokers":2}')
    view = room.table(1).view()
    assert (view["game"], view["rules"]["jokers"]) == ("cards-were-dealt", 2)


def test_overruling_can_be_given_back_to_the_tables(api, app):
    room = Classroom.of(api, "Ana Ben", overrules="host")
    Teacher(app, room).starts(rules='{"overrules":"table"}')
    assert room.table(1).view()["rules"]["overrules"] == "table"


def test_latecomers_are_seated_once_and_all_or_none(room, teacher):
    room.next_lesson("Anabel")
    room.table(1).act("deal", top="5b")
    late = {"back": room.ids("Anabel"), "roster": "Jo", "table": 1}
    assert "Stop the round and deal again" in teacher.sends("/latecomers", **late).text
    too_many = late | {"roster": "\n".join("JKLMNOP")}
    assert teacher.sends("/latecomers", **too_many, redeal="").status_code == 400
    assert (room.seating()[1], room.table(1).view()["phase"]) == ("Benno Cyrus", "play")
    assert teacher.sends("/latecomers", **late, redeal="").status_code == 303
    assert "at table 1 already" in teacher.sends("/latecomers", **late, redeal="").text
    assert room.seating()[1] == "Benno Cyrus Anabel Jo"
    assert room.ids("Anabel Jo") == [1, 7]


def test_latecomers_get_a_table_of_their_own(room, teacher):
    room.next_lesson("Anabel")
    assert teacher.sends("/latecomers", table="new").status_code == 400
    assert teacher.sends("/latecomers", table="new", back=[1]).status_code == 400
    assert teacher.sends("/latecomers", table="new", back=[99], roster="Jo").status_code == 404
    teacher.sends("/latecomers", table="new", back=[1], roster="Jo")
    assert room.seating()[3] == "Anabel Jo"


def test_a_fifth_pupil_at_a_table_gets_a_second_deck(api, app):
    room = Classroom.of(api, "Ana Ben Cy Dee")
    assert room.post("/pupils", name="Jo", table=1).error == (400, "bad_rules")
    teacher = Teacher(app, room)
    teacher.sends("/latecomers", table=1, roster="Jo\nKim\nLu\nMo")
    assert teacher.sends("/latecomers", table=1, roster="Ned").status_code == 400
    assert room.seating() == {1: "Ana Ben Cy Dee Jo Kim Lu Mo"}
    assert room.table(1).view()["rules"]["decks"] == 2


def test_a_latecomer_between_rounds_shows_on_the_overview(room, teacher):
    room.table(1).act("deal", top="5b")
    room.post("/end")
    teacher.sends("/latecomers", table=1, roster="Jo")
    assert "From the next round: Jo" in teacher.reads()


def test_only_the_teacher_sees_the_name_of_a_level(api, room, teacher):
    table = room.table(2)
    pupil = table.sit(0)
    assert teacher.sends("/level/2", level="{").status_code == 400
    teacher.sends("/level/2", level=BEGINNER)
    assert len(table.view()["rules"]["ranks"]) == 10
    assert "Level: Beginner" in teacher.reads()
    page = f"/t/{table.code}"
    paths = [page + end for end in ("", "/rules", "/screen", "/history", "/menu")]
    paths += [table.path + end for end in ("", "/history", "/record")]
    seen = [api.get(path, pupil) for path in paths]
    assert {answer.status for answer in seen} == {200}
    for text in [*(answer.text for answer in seen), *map(teacher.reads, ("/cards", "/seating"))]:
        assert not re.search(r"\b(beginner|level)\b", text, re.IGNORECASE)


def test_the_overview_shows_who_has_joined(room, teacher):
    room.table(1).sit(1)
    tables = room.get().json["tables"]
    assert [(table["joined"], table["deserted"]) for table in tables] == [(1, False), (0, True)]
    page = teacher.reads()
    assert (page.count('"Joined"'), page.count("Nobody has joined")) == (1, 1)
    assert "1 of 6 has joined" in page


def test_a_draft_that_has_stalled_is_marked(api, app, service, monkeypatch):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", game="cards-were-dealt")
    room.table(1).act("character", seat=0, card="Q")
    with service.registry.open(room.table(1).code) as table:
        times = [table.entries.latest.at + wait for wait in (0, STALLED_SECONDS + 1)]
        assert [overview(table, 1, now)["stuck"] for now in times] == [False, True]
    monkeypatch.setattr("referee.classroom.overview.STALLED_SECONDS", 0)
    page = Teacher(app, room).reads()
    assert page.count("The draft has stalled") == 1
    assert "Waiting for Ana and Ben" in page


def test_a_projector_gets_no_name_or_level(room, teacher):
    teacher.sends("/level/1", level=BEGINNER)
    for number in (1, 2):
        room.table(number).act("deal", top="5b")
    room.table(2).act("end")
    miss(room.table(1), "9b 4b", "2b")
    teacher.sends("/names", names="off")
    for page in ("", "/tables", "/mistakes", "/cards?names=off"):
        assert not re.search("|".join([*NAMES.split(), "Beginner"]), teacher.reads(page))
    assert "Could use a hand" in teacher.reads()
    teacher.sends("/names", names="on")
    assert "Benno is stuck" in teacher.reads()
    assert "Benno" not in teacher.reads("/tables?names=off")


def test_the_counts_are_of_every_lesson_or_of_one(room, teacher):
    table = room.table(1).deal()
    miss(table, "9b 4b")
    table.act("discard", seat=1, cards="9b 4r")
    room.next_lesson()
    room.table(1).act("deal", top="5b")
    room.table(1).act("discard", seat=1, cards="5b")
    draw(room.table(1), 3)

    def bennos(page):
        """Right first time, discards, draws and misses."""
        return re.findall("<td>(.*?)</td>", teacher.reads(page).split(">Benno</a>")[1])[1:5]

    assert bennos("/progress") == bennos("/progress?lesson=") == ["1 of 2", "2", "1", "1"]
    assert bennos("/report?lesson=1") == ["0 of 1", "1", "0", "1"]
    assert re.findall(r"<td>(\d of \d)</td>", teacher.reads("/pupils/2")) == ["0 of 1", "1 of 1"]
    assert not any(re.search("Sign ignored|Other miss", teacher.reads(page)) for page in PAGES)


def test_a_pupil_is_renamed_moved_and_removed(room, teacher):
    assert "J" * 41 in teacher.sends("/pupils/2", name="J" * 41).text
    teacher.sends("/pupils/2", name="<b>Ben")
    teacher.sends("/pupils/2", table=2)
    assert room.seating()[2] == "Deedee Elinor Fayola <b>Ben"
    assert not any("<b>Ben" in teacher.reads(page) for page in (*PAGES, "/pupils/2"))
    teacher.sends("/pupils/2/remove")
    assert not any("Ben" in teacher.reads(page) for page in PAGES)


def test_a_table_left_behind_says_where_to_go(api, room, teacher):
    first, second = room.table(1), room.table(2)

    def shown(table):
        return table.page("/snapshot", "").text

    assert "is over" not in shown(first)
    room.next_lesson("Deedee Elinor Fayola")
    assert f'href="/t/{room.table(1).code}"' in shown(first)
    assert "There is no table 2 today" in shown(second)
    assert f"/t/{second.code}?stay=1" in teacher.reads()
    assert "Deedee" in teacher.reads("/report?lesson=1")
    room.post("/tables", players=["Deedee", "Elinor"])
    assert f'href="/t/{room.table(2).code}"' in shown(second)
    teacher.sends("/cards")
    assert "Scan the new card" in shown(first)
    assert room.table(1).code not in shown(first)


def test_every_way_back_leads_to_the_table_that_was_left(app, room):
    page = f"/t/{room.table(1).code}"
    browser, key = app.test_client(), {"Authorization": f"Bearer {room.key}"}

    def ways_back():
        pages = [browser.get(page + end).text for end in ("/rules", "/house-rules", "/screen")]
        links = [re.search(r'href="([^"]+)">Back to the table', text)[1] for text in pages]
        forms = [browser.post(page + end, headers=key) for end in ("/house-rules", "/address")]
        return {*links, *(form.location.removesuffix("#invite") for form in forms)}

    assert ways_back() == {page}
    room.next_lesson()
    assert ways_back() == {f"{page}?stay=1"}


@pytest.mark.parametrize("folder", FOLDERS[:2], ids=lambda folder: folder.name)
def test_a_class_from_the_first_release_opens_in_every_page(folder, tmp_path):
    stored = expected_of(folder)["class"]
    with running(f"sqlite:///{shutil.copy(folder / 'database.db', tmp_path)}") as app:
        room = Classroom(Api(app), stored["code"], stored["token"])
        teacher = Teacher(app, room)
        pages = {page: teacher.reads(page) for page in PAGES}
        assert "Lesson 1: Zero Out" in pages[""]
        assert len(room.get("/findings").json["pupils"]) == len(stored["pupils"])
        for page in ("", "/cards", "/next", "/progress", "/report"):
            assert all(pupil["pupil"] in pages[page] for pupil in stored["pupils"])
        seating = room.seating()
        assert teacher.starts().status_code == 303
        assert room.seating() == seating
