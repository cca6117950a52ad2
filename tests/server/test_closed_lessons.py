"""A closed lesson, seen from other instances, on SQLite and on PostgreSQL."""

from tests.support.api import Table
from tests.support.classroom import Classroom


def test_another_instance_closes_at_once_and_has_the_figures(start):
    here, there, later = start(), start(), start()
    room = Classroom.of(here, "Ana Ben")
    table = Table(there, room.table(1).code, room.key)
    ben = table.sit(1)
    table.act("deal", ben, top="5b")
    table.act("draw", ben, seat=1)
    room.post("/close")
    assert table.send("undo", ben).error == (403, "forbidden")
    room.change(room.ids("Ben")[0], name="Benedikt")
    assert Classroom(later, room.code, room.key).progress()["Benedikt"][0]["draws"] == 1
