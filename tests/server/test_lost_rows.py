"""A database that comes back a few commits behind, under a running instance."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from sqlalchemy.exc import OperationalError

from referee.config import Config
from referee.service import Service
from referee.store.schema import entries
from referee.web.app import create_app
from tests.support.api import Api, Table
from tests.tables.scenes import column, unload


@pytest.fixture
def start(database_url):
    started = []

    def instance():
        started.append(Service(replace(Config(database_url), rate_limits=False)))
        return started[-1], Api(create_app(started[-1]))

    yield instance
    for service in started:
        service.stop()
        service.store.engine.dispose()


def played(api, seats):
    table = api.table().deal()
    for seat in seats:
        table.act("draw", seat=seat)
    return table


def lose(service, *numbers):
    with service.store.connect() as connection:
        connection.execute(entries.delete().where(entries.c.seq.in_(numbers)))


def numbers(service, table):
    return [row.seq for row in service.store.read(table.code)]


def test_a_tap_leaves_no_gap_and_the_table_plays_on_from_what_is_stored(start):
    service, api = start()
    table = played(api, [1, 2, 3])
    lose(service, 3, 4, 5)
    assert table.send("draw", seat=0, seen=5).error == (409, "stale")
    assert (numbers(service, table), table.each("cards")) == ([1, 2], [5, 5, 5, 5])
    assert table.act("draw", seat=1)["version"] == 3
    assert table.act("undo")["turn"] == 1


def test_rows_that_another_instance_wrote_in_place_of_lost_ones_are_noticed(start):
    (service, api), (_, other) = start(), start()
    table = played(api, [1])
    lose(service, 3)
    Table(other, table.code, table.host).act("discard", seat=1, cards="5b")
    table.act("draw", seat=2)
    assert table.each("cards") == [5, 4, 6, 5]


def test_a_log_with_a_gap_opens_up_to_it_and_can_be_exported_and_deleted(start):
    service, api = start()
    table = played(api, [1, 2, 3, 0])
    table.act("undo")
    lose(service, 3, 4, 5)
    unload(service)
    assert table.view()["version"] == 2
    assert len(table.get("/record").json["entries"]) == 2
    assert numbers(service, table) == [1, 2, 6, 7]
    assert api.request("DELETE", table.path, token=table.host).status == 204
    assert numbers(service, table) == []


def test_play_from_a_gap_never_meets_the_rows_beyond_it(start):
    service, api = start()
    table = played(api, [1, 2, 3, 0])
    lose(service, 3, 4)
    unload(service)
    for seat, cards in [(1, "5b"), (2, "7b 2r")]:
        table.act("discard", seat=seat, cards=cards)
    assert (numbers(service, table), table.each("cards")) == ([1, 2, 3, 4], [5, 4, 3, 5])


def test_a_gap_behind_what_is_in_memory_is_noticed_when_it_is_read(start):
    service, api = start()
    table = played(api, [1, 2, 3, 0] * 3)
    with service.registry.open(table.code) as held:
        held.trim()
    lose(service, 4)
    assert table.get("/record").status == 503
    assert len(table.get("/record").json["entries"]) == 3


def test_a_pupil_is_renamed_at_a_table_with_a_gap(start):
    service, api = start()
    made = api.post("/api/classes", {"game": "zero-out", "tables": [["Ana", "Ben"]]}).json
    table = Table(api, made["tables"][0]["code"], made["token"]).deal()
    for seat in (1, 0, 1):
        table.act("draw", seat=seat)
    lose(service, 4)
    unload(service)
    api.request("PATCH", f"/api/classes/{made['code']}/pupils/1", {"name": "Zed"}, made["token"])
    assert "Zed" in column(table.view(), "name")
    assert (numbers(service, table), table.each("cards")) == ([1, 2, 3, 4], [5, 6])


def test_a_deletion_that_fails_part_way_leaves_no_table_on_any_instance(start):
    (_, api), (_, other) = start(), start()
    table = played(api, [1, 2])
    elsewhere = Table(other, table.code, table.host)
    elsewhere.view()
    locked = OperationalError("", {}, Exception("database is locked"))
    with patch("referee.store.removal.clear_some", side_effect=locked):
        assert api.request("DELETE", table.path, token=table.host).status == 503
    assert [each.send("draw", seat=3).status for each in (table, elsewhere)] == [404, 404]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_database_that_rounds_times_has_lost_nothing(start, postgres, database_url):
    name = database_url.rpartition("/")[2]
    postgres.execute(database_url, f"ALTER DATABASE {name} SET extra_float_digits = 0")
    _, api = start()
    assert played(api, [1, 2, 3]).each("cards") == [5, 6, 6, 6]
