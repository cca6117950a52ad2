"""A class comes back: its next lesson, its cards and its latecomers."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import bounds
from referee.classroom import grouping
from tests.support.classroom import Classroom

BAD_REQUEST, BAD_RULES = (400, "bad_request"), (400, "bad_rules")


@pytest.fixture
def room(api):
    return Classroom.of(api, "Ana Ben Cy", "Dee Eli Fay", "Gus Hal Ivy")


def groups(seating):
    return {frozenset(names.split()) for names in seating.values()}


def leads_to(api, table):
    answer = api.get(f"/t/{table.code}")
    return answer.headers["Location"].removeprefix("/t/") if answer.status == 302 else answer.status


def test_a_new_class_is_at_lesson_one_and_namesakes_are_two_pupils(api):
    shown = Classroom.of(api, "Sam Sam", "Sam Ana").get().json
    assert shown["lesson"] == 1
    assert [pupil["name"] for pupil in shown["pupils"]] == ["Sam", "Sam", "Sam", "Ana"]
    assert len({pupil["id"] for pupil in shown["pupils"]}) == 4


def test_the_next_lesson_keeps_the_tables_and_leaves_the_last_as_it_was(room):
    ids, seating, first = room.ids(), room.seating(), room.table(1)
    before = first.act("deal", top="5b")
    assert room.next_lesson() == seating
    assert (room.get().json["lesson"], room.ids()) == (2, ids)
    assert room.table(1).view()["phase"] == "deal"
    assert room.post("/end").json == {"ended": 0}
    assert first.view() == before


def test_those_who_were_away_come_back_to_their_table(room):
    seating = room.seating()
    assert room.next_lesson("Ben Dee Eli Fay") == {1: "Ana Cy", 3: "Gus Hal Ivy"}
    assert groups(room.next_lesson()) == groups(seating)
    assert room.seating()[2] == "Dee Eli Fay"


def test_a_pupil_left_alone_gets_company(api, room):
    assert room.next_lesson("Ana Ben Gus") == {2: "Dee Eli Fay", 3: "Hal Ivy Cy"}
    pairs = Classroom.of(api, "Ana Ben", "Cy Dee")
    assert pairs.next_lesson("Ana") == {2: "Cy Dee Ben"}
    assert pairs.next_lesson() == {1: "Ana Ben", 2: "Cy Dee"}


def test_new_pupils_fill_the_gaps_and_then_a_new_table(room):
    seating = room.next_lesson("Ben", add=["Jo", "Kit", "Lu"])
    assert (seating[1], seating[4]) == ("Ana Cy Jo", "Kit Lu")


@given(
    sizes=st.lists(st.integers(0, 8), min_size=1, max_size=8),
    newcomers=st.integers(2, 9),
    usual=st.integers(2, 8),
    most=st.integers(3, 8),
    way=st.sampled_from(grouping.WAYS),
)
def test_everyone_sits_once_and_nobody_alone(sizes, newcomers, usual, most, way):
    before = {at: [10 * at + seat for seat in range(size)] for at, size in enumerate(sizes, 1)}
    pupils = [*(pupil for table in before.values() for pupil in table), *range(newcomers)]
    limits = grouping.Sizes(min(usual, most), most)
    if way == grouping.KEEP:
        tables = grouping.kept(pupils, before, limits)
    else:
        tables = grouping.regrouped(way, pupils, {id_: id_ for id_ in pupils}, limits, Random(1))
    assert sorted(pupil for table in tables.values() for pupil in table) == sorted(pupils)
    assert all(2 <= len(table) <= most for table in tables.values())


def test_alike_and_mixed_go_by_earlier_lessons(api):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", "Eli Fay", "Gus Hal")
    for number in room.seating():
        table = room.table(number).deal()
        table.act("discard", seat=1, cards="9b 4r")
        table.send("discard", seat=0, cards="9b")
    sure = {"Ben", "Dee", "Fay", "Hal"}
    alike, mixed = (groups(room.next_lesson(regroup=way)) for way in ("alike", "mixed"))
    assert sorted(len(table & sure) for table in alike) == [0, 0, 2, 2]
    assert [len(table & sure) for table in mixed] == [1, 1, 1, 1]


def test_neither_a_tables_number_nor_a_seat_tells_a_rank():
    standings, sizes = {pupil: pupil for pupil in range(9)}, grouping.Sizes(3, 8)
    firsts = {
        grouping.regrouped("alike", range(9), standings, sizes, Random(seed))[1][0]
        for seed in range(80)
    }
    assert firsts == set(standings)


def test_the_teacher_can_say_who_sits_where(room):
    tables = [room.ids("Ivy Ana"), room.ids("Ben Cy Dee")]
    assert room.next_lesson(tables=tables) == {1: "Ivy Ana", 2: "Ben Cy Dee"}
    assert len(room.ids()) == 9


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"absent": [99]}, BAD_REQUEST),
        ({"absent": list(range(1, 9))}, BAD_RULES),
        ({"absent": [1], "tables": [[1, 2]]}, BAD_REQUEST),
        ({"tables": [[1, 2], [2, 3]]}, BAD_REQUEST),
        ({"tables": [[1, 2], [3]]}, BAD_RULES),
        ({"tables": []}, BAD_RULES),
        ({"regroup": "best"}, BAD_REQUEST),
        ({"add": ["Jo", " "]}, BAD_REQUEST),
        ({"add": ["Jo"] * bounds.ROSTER_NAMES}, (413, "too_large")),
        ({"add": ["Jo"], "rules": {"colour": 1}}, BAD_RULES),
        ({"rules": "easy"}, BAD_RULES),
    ],
)
def test_a_lesson_that_is_refused_changes_nothing(room, fields, error):
    before = room.get().json
    assert room.post("/lessons", **fields).error == error
    assert room.get().json == before


def test_the_rules_carry_over_and_a_new_game_keeps_only_who_overrules(api):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", hand_size=4, overrules="host")
    room.table(2).act("rules", rules={"hand_size": 3, "overrules": "host"})

    def in_force(setting):
        return [table["rules"].get(setting) for table in room.get().json["tables"]]

    room.next_lesson()
    assert in_force("hand_size") == [4, 3]
    room.next_lesson(regroup="shuffle")
    assert in_force("hand_size") == [4, 4]
    room.next_lesson(game="cards-were-dealt")
    assert (in_force("hand_size"), in_force("overrules")) == ([None, None], ["host", "host"])
    room.next_lesson(rules={"overrules": "table"})
    assert (room.table(1).view()["game"], in_force("overrules")[0]) == ("cards-were-dealt", "table")


def hand_sizes(room):
    return {table["number"]: table["rules"]["hand_size"] for table in room.get().json["tables"]}


def test_a_group_that_misses_a_lesson_keeps_its_level(api):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", hand_size=4)
    room.table(2).act("rules", rules={"hand_size": 3})
    room.next_lesson("Cy Dee")
    room.next_lesson()
    assert hand_sizes(room) == {1: 4, 2: 3}


def test_new_pupils_do_not_get_the_level_of_a_group_that_is_away(api):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", hand_size=4)
    room.table(2).act("rules", rules={"hand_size": 3})
    assert room.next_lesson("Cy Dee", add=["Eli", "Fay"])[2] == "Eli Fay"
    assert hand_sizes(room) == {1: 4, 2: 4}


def test_a_card_leads_to_its_table_today(api, room):
    old = [room.table(number) for number in (1, 2, 3)]
    room.next_lesson()
    room.next_lesson("Dee Eli Fay")
    assert [leads_to(api, table) for table in old] == [room.table(1).code, 404, room.table(3).code]
    assert "no table 2 today" in api.get(f"/t/{old[1].code}").text
    assert leads_to(api, room.table(1)) == 200
    for suffix in ("?stay=1", "/screen", "/snapshot"):
        assert api.get(f"/t/{old[0].code}{suffix}").status == 200
    room.post("/tables", players=["Dee", "Eli"])
    assert leads_to(api, old[1]) == room.table(2).code


def test_new_cards_end_the_old_ones(api, room):
    first = room.table(1)
    room.next_lesson()
    second = room.table(1)
    assert room.post("/cards").status == 204
    room.next_lesson()
    assert (leads_to(api, first), leads_to(api, second)) == (200, room.table(1).code)
    room.next_lesson(new_cards=True)
    assert leads_to(api, second) == 200


def test_latecomers_get_a_table_and_those_who_were_away_are_themselves(room):
    ids = room.ids()
    room.next_lesson("Ana")
    added = room.post("/tables", players=["ana", "Ben", "Jo"]).json
    assert (added["number"], added["players"]) == (4, ["Ana", "Ben", "Jo"])
    names = [pupil["name"] for pupil in room.get().json["pupils"]]
    assert names == [*ids, "Ben", "Jo"]
    assert room.post("/tables", players=["Kit"]).error == BAD_RULES


def test_a_latecomer_joins_a_round_in_play_only_by_a_new_deal(room):
    room.next_lesson("Ana")
    room.table(2).act("deal", top="5b")
    assert room.post("/pupils", name="Ana", table=2).error == (422, "wrong_phase")
    assert room.post("/pupils", name="Ana", table=2, redeal=True).json["id"] == 1
    assert room.post("/pupils", name="Jo", table=1).json["id"] == 10
    assert room.seating() == {1: "Ben Cy Jo", 2: "Dee Eli Fay Ana", 3: "Gus Hal Ivy"}
    assert room.post("/pupils", name="Kit", table=9).error == BAD_REQUEST


def test_what_the_teacher_changes_at_a_table_changes_the_class(room):
    room.table(1).act("players", players=[0, 1, 2, "Jo"])
    room.table(2).act("rename", seat=0, name="Deedee")
    assert room.ids("Jo Deedee") == [10, 4]
    seating = room.next_lesson()
    assert (seating[1], seating[2]) == ("Ana Ben Cy Jo", "Deedee Eli Fay")


def test_a_table_that_was_deleted_leaves_its_pupils_in_the_class(api, room):
    seating = room.seating()
    for number in seating:
        api.request("DELETE", room.table(number).path, token=room.key)
    assert room.next_lesson() == seating


def test_deleting_a_class_deletes_every_lesson(api, room):
    first = room.table(1)
    room.next_lesson()
    second = room.table(1)
    api.request("DELETE", room.path, token=room.key)
    assert first.get().status == second.get().status == room.get().status == 404


def test_it_is_all_the_teachers(api, room):
    pupil = room.table(1).sit(0)
    routes = [("POST", end) for end in ("lessons", "tables", "cards", "pupils", "close", "resume")]
    routes += [("GET", "progress"), ("GET", "progress.csv")]
    for method, end in [*routes, ("PATCH", "pupils/1"), ("DELETE", "pupils/1")]:
        assert api.request(method, f"{room.path}/{end}", {}, pupil).status == 401


def test_one_id_starts_one_lesson(room):
    first = room.post("/lessons", id="monday", add=["Jo"], regroup="shuffle")
    again = room.post("/lessons", id="monday", add=["Jo"], regroup="shuffle")
    assert (again.status, again.json, len(room.ids())) == (201, first.json, 10)
    assert room.post("/lessons", id="tuesday").json["lesson"] == 3
    assert room.post("/lessons", id="monday").json == first.json
    assert room.get().json["lesson"] == 3


def test_a_preview_says_who_would_sit_where_and_changes_nothing(room):
    before = room.get().json
    preview = room.post("/lessons", preview=True, absent=[1], add=["Jo"], id="monday")
    assert (preview.status, preview.json) == (200, {"tables": [[2, 3, 10], [4, 5, 6], [7, 8, 9]]})
    assert room.post("/lessons", preview=True, tables=[[1]]).error == BAD_RULES
    assert room.get().json == before
    assert room.post("/lessons", id="monday").json["lesson"] == 2
