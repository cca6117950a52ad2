"""A database that comes back a few commits behind, under a running instance."""

from unittest.mock import patch

import pytest
from sqlalchemy.exc import OperationalError

from referee.store.schema import entries
from tests.games.playing import each
from tests.support.api import Table
from tests.support.classroom import Classroom
from tests.tables.scenes import trim, unload


def played(api, seats):
    table = api.table().deal()
    for seat in seats:
        table.act("draw", seat=seat)
    return table


def lose(api, *numbers):
    with api.service.store.connect() as connection:
        connection.execute(entries.delete().where(entries.c.seq.in_(numbers)))


def numbers(table):
    return [row.seq for row in table.api.service.store.read(table.code)]


def test_a_tap_leaves_no_gap_and_the_table_plays_on_from_what_is_stored(start):
    api = start()
    table = played(api, [1, 2, 3])
    lose(api, 3, 4, 5)
    assert table.send("draw", seat=0, seen=5).error == (409, "stale")
    assert (numbers(table), table.each("cards")) == ([1, 2], [5, 5, 5, 5])
    assert table.act("draw", seat=1)["version"] == 3
    assert table.act("undo")["turn"] == 1


def test_rows_that_another_instance_wrote_in_place_of_lost_ones_are_noticed(start):
    api, other = start(), start()
    table = played(api, [1])
    lose(api, 3)
    Table(other, table.code, table.host).act("discard", seat=1, cards="5b")
    table.act("draw", seat=2)
    assert table.each("cards") == [5, 4, 6, 5]


def test_a_log_with_a_gap_opens_up_to_it_and_can_be_exported_and_deleted(start):
    api = start()
    table = played(api, [1, 2, 3, 0])
    table.act("undo")
    lose(api, 3, 4, 5)
    unload(api.service)
    assert table.view()["version"] == 2
    assert len(table.get("/record").json["entries"]) == 2
    assert numbers(table) == [1, 2, 6, 7]
    assert table.delete().status == 204
    assert numbers(table) == []


def test_play_from_a_gap_never_meets_the_rows_beyond_it(start):
    api = start()
    table = played(api, [1, 2, 3, 0])
    lose(api, 3, 4)
    unload(api.service)
    for seat, cards in [(1, "5b"), (2, "7b 2r")]:
        table.act("discard", seat=seat, cards=cards)
    assert (numbers(table), table.each("cards")) == ([1, 2, 3, 4], [5, 4, 3, 5])


def test_a_gap_behind_what_is_in_memory_is_noticed_when_it_is_read(start):
    api = start()
    table = played(api, [1, 2, 3, 0] * 3)
    trim(table)
    lose(api, 4)
    assert table.get("/record").status == 503
    assert len(table.get("/record").json["entries"]) == 3


def test_a_pupil_is_renamed_at_a_table_with_a_gap(start):
    api = start()
    room = Classroom.of(api, "Ana Ben")
    table = room.table(1).deal()
    for seat in (1, 0, 1):
        table.act("draw", seat=seat)
    lose(api, 4)
    unload(api.service)
    room.change(1, name="Zed")
    assert "Zed" in each(table.view(), "name")
    assert (numbers(table), table.each("cards")) == ([1, 2, 3, 4], [5, 6])


def test_a_deletion_that_fails_part_way_leaves_no_table_on_any_instance(start):
    api, other = start(), start()
    table = played(api, [1, 2])
    elsewhere = Table(other, table.code, table.host)
    elsewhere.view()
    locked = OperationalError("", {}, Exception("database is locked"))
    with patch("referee.store.removal.clear_some", side_effect=locked):
        assert table.delete().status == 503
    assert [each.send("draw", seat=3).status for each in (table, elsewhere)] == [404, 404]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_database_that_rounds_times_has_lost_nothing(start, postgres, database_url):
    name = database_url.rpartition("/")[2]
    postgres.execute(database_url, f"ALTER DATABASE {name} SET extra_float_digits = 0")
    api = start()
    assert played(api, [1, 2, 3]).each("cards") == [5, 6, 6, 6]
