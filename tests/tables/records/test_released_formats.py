"""What was stored by each released format opens whole. The files in tests/data never change."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.tables.log.rows import FORMAT
from tests.support.api import Api, Table
from tests.support.classroom import Classroom
from tests.support.frozen import FOLDERS, essentials, expected_of, records_of
from tests.support.server import running
from tests.tables.scenes import imported

MIXED = FOLDERS[0].with_name("format-1-mixed")

each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@pytest.fixture
def database(folder, tmp_path):
    return shutil.copy(folder / "database.db", tmp_path)


def stored_tables(app, folder):
    for stored in expected_of(folder)["tables"].values():
        yield Table(Api(app), stored["code"], stored["token"]), stored


def assert_shows(table, expected):
    """An earlier folder may have noted fewer things."""
    shown = essentials(table)
    assert {field: shown[field] for field in expected} == expected


def undoes_to_the_start(table):
    while table.send("undo").status == 200:
        assert table.get("/history").status == 200
    view = table.view()
    return view["round"] == 1 and view["undo"] is None


def play_a_new_round(table):
    """To its scores, from wherever the table stands."""
    view = table.view()
    if view["phase"] == "scored":
        table.act("next")
    else:
        table.send("abandon")  # refused if the round hasn't begun
    view = table.view()
    seats = range(len(view["players"]))
    if view["game"] == "zero-out":
        rules = view["rules"]
        deck = [rank + colour for rank in rules["ranks"] for colour in "brbr"]
        table.act("deal", top=deck[-1], cards=deck[: rules["hand_size"] * len(seats) + 1])
        return table.act("end")
    for seat in seats:
        table.act("character", seat=seat, card="AAAAJ"[seat])
        table.act("pick", seat=seat, cards="35792"[seat])
        view = table.act("done", seat=seat, overrule=True)
    while view["turn"] is not None:
        view = table.act("pass", seat=view["turn"])
    return view


def test_every_format_up_to_todays_is_frozen():
    frozen = {json.loads(record)["format"] for each in FOLDERS for record, _ in records_of(each)}
    assert frozen == set(range(1, FORMAT + 1))


@each_format
def test_a_database_opens_whole(folder, database):
    classroom = expected_of(folder)["class"]
    with running(f"sqlite:///{database}") as app:
        report = Classroom(Api(app), classroom["code"], classroom["token"]).get("/report").json
        for old, new in zip(classroom["pupils"], report["pupils"], strict=True):
            assert old.items() <= new.items()
        for table, stored in stored_tables(app, folder):
            assert_shows(table, stored["shows"])
            assert table.view()["you"]["seats"] == stored["seats"]
            assert undoes_to_the_start(table)


@each_format
def test_records_open_whole(folder, api):
    for record, shows in records_of(folder):
        table = imported(api, record)
        assert_shows(table, shows)
        assert undoes_to_the_start(table)


@each_format
def test_a_stored_table_can_be_played_on_and_opened_again(folder, database):
    played = {}
    with running(f"sqlite:///{database}") as app:
        for table, stored in stored_tables(app, folder):
            table.act("undo")
            table.act("redo")
            assert essentials(table)["scores"] == stored["shows"]["scores"]
            assert play_a_new_round(table)["phase"] == "scored"
            played[table.code] = essentials(table)
            assert played[table.code]["scores"].startswith(stored["shows"]["scores"])
            assert played[table.code]["scores"] != stored["shows"]["scores"]
    with running(f"sqlite:///{database}") as app:
        for table, _stored in stored_tables(app, folder):
            assert essentials(table) == played[table.code]
            copy = imported(table.api, table.get("/record").json)
            assert essentials(copy)["scores"] == played[table.code]["scores"]


@pytest.mark.parametrize("folder", [MIXED], ids=["format-1-mixed"])
def test_rows_that_the_old_release_writes_under_a_running_instance_are_picked_up(folder, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as old_release:
        late = old_release.execute("SELECT * FROM entries WHERE seq > 5").fetchall()
        old_release.execute("DELETE FROM entries WHERE seq > 5")
        assert "format" not in json.loads(late[0][-1])
        with running(f"sqlite:///{database}") as app:
            tables = list(stored_tables(app, folder))
            assert {table.view()["version"] for table, _stored in tables} == {5}
            old_release.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", late)
            for table, stored in tables:
                assert_shows(table, stored["shows"])
