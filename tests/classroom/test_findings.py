"""Who needs what: findings from lessons and practice, and the teacher's next steps."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.classroom import grouping
from referee.store.schema import figures
from tests.classroom.test_pages import Teacher, draw
from tests.support.classroom import Classroom
from tests.support.people import habits
from tests.support.people.habits import IGNORING_SIGNS, ignore_signs
from tests.support.people.real_tables import worth

NAMES = "Anabel Benno Cyrus Deedee Elinor Fayola"


@pytest.fixture
def room(api):
    room = Classroom.of(api, "Anabel Benno", "Cyrus Deedee", "Elinor Fayola", count_cards=False)
    for number in (1, 2, 3):
        room.table(number).act("deal", top="5b")
    return room


@pytest.fixture
def teacher(app, room):
    return Teacher(app, room)


@pytest.fixture
def two_ignore_signs(room):
    """Benno and Elinor, who sit apart."""
    ignore_signs(room.table(1), 1)
    ignore_signs(room.table(3), 0)


def found(room):
    pupils = room.get("/findings").json["pupils"]
    codes = {pupil["name"]: [one["code"] for one in pupil["findings"]] for pupil in pupils}
    return {name: " ".join(own) for name, own in codes.items() if own}


def sent_on(page):
    """The fields of a preview's form."""
    fields = {}
    for name, value in re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page):
        fields.setdefault(name, []).append(value)
    return fields


def previewed(page):
    tiles = re.findall(r"<h2>Table (\d)</h2>(.*?)</ul>", page, re.DOTALL)
    return {int(number): " ".join(re.findall(r"<li>\s*(\w+)", names)) for number, names in tiles}


def test_pupils_who_are_always_right_are_told_apart(api):
    room = Classroom.of(api, "Sure Same One", "Good Like Solo", count_cards=False)
    known = dict.fromkeys(("Same", "Like"), habits.never_mixes)
    known |= dict.fromkeys(("One", "Solo"), habits.only_matches)
    habits.play(room, known, Random(1), turns=30)
    room.next_lesson()
    habits.play(room, known, Random(2), turns=30)
    assert {lesson["accuracy"] for own in room.progress().values() for lesson in own} == {1}
    assert found(room) == {
        **dict.fromkeys(("Same", "Like"), "avoids_mixed_signs"),
        **dict.fromkeys(("One", "Solo"), "single_cards"),
    }
    alike = room.next_lesson(regroup="alike", per_table=2).values()
    assert {frozenset(names.split()) for names in alike} == {
        frozenset(pair.split()) for pair in ("Sure Good", "Same Like", "One Solo")
    }
    for names in room.next_lesson(regroup="mixed", per_table=3).values():
        assert len({known.get(name) for name in names.split()}) == 3
    question = room.page("/project/single_cards").text
    assert "Can you make it with more cards?" in question


@pytest.mark.usefixtures("two_ignore_signs")
def test_a_finding_comes_with_its_sums_and_outlasts_the_lesson(service, room, teacher):
    during = room.get("/findings").json
    [finding] = during["pupils"][1]["findings"]
    assert (finding["code"], finding["message"]) == ("ignores_signs", "Benno ignores signs.")
    assert tuple(" ".join(one["cards"]) for one in finding["examples"]) == IGNORING_SIGNS
    room.next_lesson()
    assert room.get("/findings").json == during
    with service.store.connect(transaction=True) as connection:
        connection.execute(figures.delete())  # as after an upgrade
    assert room.get("/findings").json == during
    for address in ("/progress", "/report"):
        page = teacher.reads(address)
        assert re.findall(r"<summary> (\w+) <small> ?(.*?) ?<", page) == [
            ("Benno", "6 of 6 sums"),
            ("Elinor", "6 of 6 sums"),
        ]
        assert "2 + (−3) = 5" in teacher.reads("/pupils/2")


def test_what_is_not_a_pupils_own_work_is_no_evidence(room):
    table = room.table(1)
    phone = table.sit(1)
    for entry in ignore_signs(table, 1, phone):
        table.act("strike", phone, entry=entry)
    for _turn in range(12):
        room.table(3).act("hint", seat=0, level=1, chosen="5b")
        room.table(3).act("discard", seat=0, cards="5b")
        table.act("hint", seat=0, level=3, cards="5b 9b")
        table.act("discard", seat=0, cards="5b")
        room.table(2).act("discard", seat=0, cards="5b")
    assert found(room) == {"Cyrus": "single_cards"}


def test_a_pupil_who_only_draws_is_pointed_out_until_they_try_a_sum(api, app):
    room = Classroom.of(api, "Ana Ben")
    for draws in (12, 11):
        room.table(1).act("deal", top="5b")
        draw(room.table(1), draws)
        room.next_lesson()
    page = Teacher(app, room).reads("/progress")
    assert re.findall(r"<b>(\w+)</b> <small>(.*?)<", page) == [("Ben", "12 draws and no sum")]
    room.table(1).act("deal", top="5b")
    room.table(1).act("discard", seat=1, cards="5b")
    assert "Only drawing" not in Teacher(app, room).reads("/progress")


@pytest.mark.usefixtures("two_ignore_signs")
def test_what_is_projected_has_no_name_and_keeps_its_working_folded(teacher):
    pages = [teacher.reads(f"/project/ignores_signs?example={number}") for number in range(7)]
    sums = [re.search(r'class="equation.*?</p>', page)[0] for page in pages]
    assert len(set(sums)) == len(IGNORING_SIGNS)
    question, working = pages[0].split("<details>", 1)
    assert "Someone made it 5. What do you make it?" in question
    assert "= −1" in working and "= −1" not in question
    back = teacher.reads(re.search(r'(/progress[^"]*)">Back', pages[0])[1])
    bookmarked = teacher.reads("/mistakes?all=1")
    assert "2 pupils" in back and "2 pupils" in bookmarked
    assert not re.search(NAMES.replace(" ", "|"), "".join([*pages, back, bookmarked]))


@pytest.mark.usefixtures("two_ignore_signs")
@pytest.mark.parametrize("way", grouping.WAYS)
def test_a_regrouping_starts_as_it_was_previewed(room, teacher, way):
    assert re.search(r'value="ignores_signs" checked', teacher.reads("/next?finding=ignores_signs"))
    page = teacher.starts(regroup=way, finding="ignores_signs", roster="Jo\nKit").text
    assert room.get().json["lesson"] == 1
    assert {"Benno Elinor", "Elinor Benno"} & set(previewed(page).values())
    assert "Jo\nKit" in teacher.sends("/next", **sent_on(page), step="back").text
    for _tap in range(2):
        teacher.sends("/next", **sent_on(page), step="start")
    assert (room.get().json["lesson"], room.seating()) == (2, previewed(page))


@given(st.lists(st.integers(2, 5), min_size=1, max_size=6), st.data())
def test_seating_together_keeps_each_tables_size(sizes, data):
    pupils = iter(range(sum(sizes)))
    tables = {at: [next(pupils) for _seat in range(size)] for at, size in enumerate(sizes)}
    groups = data.draw(st.lists(st.lists(st.integers(0, 30), unique=True), min_size=1, max_size=3))
    grouping.bring_together(tables, groups)
    assert list(map(len, tables.values())) == sizes
    assert sorted(pupil for table in tables.values() for pupil in table) == [*range(sum(sizes))]
    first = {pupil for pupil in groups[0] if pupil < sum(sizes)}
    assert len(first) > max(sizes) or any(first <= set(table) for table in tables.values())


def test_five_who_sit_together_at_tables_of_four_are_three_and_two(api):
    room = Classroom.of(api, "A B C D", "E F G H", "I J K L")
    assert room.post("/lessons", together=[[1, 99]]).error == (400, "bad_request")
    seating = room.next_lesson(together=[room.ids("A B E I L")])
    assert seating == {1: "A B E D", 2: "C F G H", 3: "I J K L"}


def test_each_pupil_has_one_practice_that_goes_when_they_do(api, room):
    first = room.post("/practice").json["pupils"]
    assert [one["id"] for one in first] == room.ids(NAMES)
    assert room.post("/practice").json["pupils"] == first

    def opens(practice, token=None):
        return api.get(f"/api/practice/{practice['code']}", token or practice["token"]).status

    assert [opens(first[0]), opens(first[0], first[1]["token"])] == [200, 401]
    for token in (first[0]["token"], room.table(1).sit(0)):
        for method, end in (("GET", "findings"), ("POST", "practice")):
            assert api.request(method, f"{room.path}/{end}", {}, token).status == 401
    room.remove(1)
    assert [opens(first[0]), opens(first[1])] == [404, 200]
    api.request("DELETE", room.path, token=room.key)
    assert opens(first[1]) == 404


def test_practice_that_is_set_is_on_the_sheet_and_its_results_come_back(api, room, teacher):
    slips = teacher.sends("/practice?finding=ignores_signs&pupil=2").location
    own = room.post("/practice").json["pupils"][1]
    page = teacher.reads(slips.removeprefix(teacher.path))
    assert re.findall(r"<h2>(\w+)</h2>.*?<code>(.*?)</code>", page) == [("Benno", own["url"])]

    path, asked = f"/api/practice/{own['code']}", []
    for _puzzle in range(10):
        puzzle = api.get(path, own["token"]).json["puzzle"]
        values = [worth(card) for card in puzzle.get("cards", ())]
        answer = {"total": sum(map(abs, values))} if values else {"cards": []}
        api.post(f"{path}/answers", {"number": puzzle["number"], **answer}, own["token"])
        asked.append(str(sum(values)).replace("-", "−"))
    sheet, answers = teacher.reads("/practice/sheet?finding=ignores_signs").split("<h2>Answers")
    assert re.findall(r"<b>= (.*?)</b>", answers) == asked
    assert "<b>=" not in sheet
    assert found(room) == {"Benno": "ignores_signs"}
    assert "Latest practice: 0 of 10 right" in teacher.reads("/progress")
    teacher.sends("/practice?finding=skips_zero&pupil=2")
    assert "Practice not started" in teacher.reads("/progress")
