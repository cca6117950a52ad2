"""Changes to one class that are sent together, through two instances on one database."""

from collections import Counter
from functools import partial
from itertools import count
from random import Random

import pytest

from tests.server.test_lessons import all_rows
from tests.support.api import Table
from tests.support.classroom import Classroom
from tests.support.server import together

AT_ONCE = 4


@pytest.fixture
def apis(start):
    return [start(), start()]


def through_both(apis, room):
    return [Classroom(api, room.code, room.key) for api in apis]


def test_two_moves_and_two_latecomers_at_once_seat_everyone_once(apis):
    room = Classroom.of(apis[0], "Ana Ben Cy", "Dee Eli", "Fay Gus", decks=2)
    here, there = through_both(apis, room)
    answers = together(
        partial(here.change, 1, table=2),
        partial(there.change, 1, table=3),
        partial(here.post, "/pupils", name="Jo", table=1),
        partial(there.post, "/pupils", name="Kit", table=1),
    )
    assert [answer.status for answer in answers] == [200, 200, 201, 201]
    seated = " ".join(room.seating().values()).split()
    assert sorted(seated) == sorted(room.ids())
    assert len(seated) == 9


def test_two_tables_added_at_once_are_both_kept(apis):
    room = Classroom.of(apis[0], "Ana Ben")
    here, there = through_both(apis, room)
    answers = together(
        partial(here.post, "/tables", players=["Cy", "Dee"]),
        partial(there.post, "/tables", players=["Eli", "Fay"]),
    )
    assert sorted(answer.json["number"] for answer in answers) == [2, 3]
    assert sorted(room.ids().values()) == [1, 2, 3, 4, 5, 6]


def test_a_lesson_that_is_asked_for_twice_at_once_starts_once(apis):
    room = Classroom.of(apis[0], "Ana Ben", "Cy Dee")
    starts = [partial(one.post, "/lessons", id="monday") for one in through_both(apis, room)]
    first, second = together(*starts)
    assert (first.status, first.json) == (second.status, second.json)
    assert room.get().json["lesson"] == 2


class Teacher:
    """Picks changes by chance, and notes what they may have done to the class."""

    def __init__(self, apis, seed):
        self.chance = Random(seed)
        self._names = (f"Pupil{number:03}x" for number in count())
        tables = [" ".join(next(self._names) for _ in range(size)) for size in (2, 3, 3, 4)]
        self.rooms = through_both(apis, Classroom.of(apis[0], *tables, decks=2))
        self.ever_named = set(self.rooms[0].ids())
        self.may_be_away = set()  # the ids of the pupils whom a change may have unseated
        self.removed = set()

    def new_name(self):
        self.ever_named.add(name := next(self._names))
        return name

    def pick(self, shown):
        """A change, as a call to make. A few pupils get most of them, so that changes collide."""
        chance, room = self.chance, self.chance.choice(self.rooms)
        pupil = chance.choice(shown["pupils"][:5])["id"]
        view, other = (chance.choice(shown["tables"]) for _ in range(2))
        table = Table(room.api, view["code"], room.key)
        players = [player["id"] for player in view["players"]]
        move = {"table": view["number"], "partner_table": other["number"], "redeal": True}
        changes = [
            *[lambda: partial(room.change, pupil, **move)] * 4,
            lambda: partial(room.change, pupil, name=self.new_name(), **move),
            lambda: partial(self.send_away, room, pupil, other["number"]),
            lambda: partial(self.remove, room, pupil),
            lambda: partial(room.post, "/pupils", name=self.new_name(), table=view["number"]),
            lambda: partial(room.post, "/tables", players=[self.new_name(), self.new_name()]),
            lambda: partial(room.post, "/lessons"),
            lambda: partial(table.send, "rename", seat=0, name=self.new_name()),
            lambda: partial(
                table.send, "players", players=[*players, self.new_name()], seen=view["version"]
            ),
            lambda: partial(table.send, "deal", top="5b"),
            lambda: partial(table.send, "undo"),
            lambda: partial(table.send, "redo"),
        ]
        return chance.choice(changes)()

    def send_away(self, room, pupil, partner_table):
        self.may_be_away.add(pupil)
        return room.change(pupil, table=0, partner_table=partner_table, redeal=True)

    def remove(self, room, pupil):
        self.removed.add(pupil)
        return room.remove(pupil)


def next_round(service, view):
    """The names that the table itself will deal in. A view has only those of a round in play."""
    with service.registry.open(view["code"]) as table:
        return table.labels(table.position.setup.lineup)


@pytest.mark.parametrize("seed", [3, 6, 11, 19])
def test_random_changes_seat_everyone_once_and_bring_no_name_back(apis, tmp_path, seed):
    service = apis[0].service
    teacher, statuses = Teacher(apis, seed), Counter()
    shown = teacher.rooms[0].get().json
    for batch in range(20):
        answers = together(*(teacher.pick(shown) for _ in range(AT_ONCE)))
        statuses.update(answer.status for answer in answers)
        shown = teacher.rooms[batch % 2].get().json
        names = {pupil["id"]: pupil["name"] for pupil in shown["pupils"]}
        at_tables = {view["number"]: next_round(service, view) for view in shown["tables"]}
        seats = Counter(name for table in at_tables.values() for name in table)

        assert at_tables == service.classrooms.current(shown["code"]).seating
        assert set(seats.values()) == {1}
        assert {pupil for pupil in names if names[pupil] not in seats} <= teacher.may_be_away
        assert not teacher.removed & names.keys()
        stored = all_rows(service).encode()
        stored += b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert {name for name in teacher.ever_named if name.encode() in stored} == {*names.values()}
    assert max(statuses) < 500
    assert statuses[200] + statuses[201] + statuses[204] > statuses.total() / 2
