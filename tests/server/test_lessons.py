"""Lessons in the database: an older one, two instances, and what a removal leaves."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import MetaData, create_engine, make_url, select

from referee.instance import Instance
from referee.schema.fields import Fields
from referee.store.schema import classes, metadata
from referee.tables.actions import pipeline
from referee.tables.actions.attempt import Attempt
from tests.support.api import Api, Table
from tests.support.classroom import Classroom
from tests.support.frozen import FOLDERS, essentials, expected_of
from tests.support.server import running

# As the first release made it.
FIRST_SCHEMA = {
    "schema_version": "version INTEGER NOT NULL",
    "classes": "code TEXT PRIMARY KEY, teacher TEXT NOT NULL, title TEXT NOT NULL, "
    "created DOUBLE PRECISION NOT NULL",
    "tables": "code TEXT PRIMARY KEY, classroom TEXT REFERENCES classes ON DELETE CASCADE, "
    "number INTEGER NOT NULL",
    "entries": "code TEXT REFERENCES tables ON DELETE CASCADE, seq INTEGER, "
    "at DOUBLE PRECISION NOT NULL, body TEXT NOT NULL, PRIMARY KEY (code, seq)",
    "presence": "code TEXT, instance TEXT, devices TEXT NOT NULL, "
    "until DOUBLE PRECISION NOT NULL, PRIMARY KEY (code, instance)",
}


def copy_first_release(folder, database_url):
    url = make_url(database_url.replace("postgresql:", "postgresql+psycopg:"))
    engine, made = create_engine(url), MetaData()
    frozen = sqlite3.connect(f"{(folder / 'database.db').as_uri()}?immutable=1", uri=True)
    frozen.row_factory = sqlite3.Row
    with closing(frozen), engine.begin() as connection:
        for name, columns in FIRST_SCHEMA.items():
            connection.exec_driver_sql(f"CREATE TABLE {name} ({columns})")
            made.reflect(connection)
            for row in frozen.execute(f"SELECT * FROM {name}"):
                connection.execute(made.tables[name].insert(), dict(row))
    engine.dispose()


def all_rows(service):
    with service.store.connect() as connection:
        return str([connection.execute(select(table)).all() for table in metadata.sorted_tables])


@pytest.mark.parametrize("folder", FOLDERS[:2], ids=lambda folder: folder.name)
def test_a_class_from_the_first_release_is_lesson_one(folder, database_url, start):
    copy_first_release(folder, database_url)
    stored, lesson = expected_of(folder)["class"], expected_of(folder)["tables"]["lesson"]
    api = start()
    room = Classroom(api, stored["code"], stored["token"])
    assert room.get().json["lesson"] == 1
    seating = room.seating()
    room.next_lesson()
    assert room.seating() == seating
    for old, pupil in zip(stored["pupils"], room.get("/progress").json["pupils"], strict=True):
        assert old.items() <= (pupil["lessons"][0] | {"pupil": pupil["name"]}).items()
    first = Table(api, lesson["code"], lesson["token"])
    history, name = essentials(first)["history"], first.view()["players"][0]["name"]
    room.remove(room.ids()[name])
    assert first.view()["players"][0]["name"] == "Former pupil"
    assert essentials(first)["history"] == history
    assert not any(f'"{name}"' in row.body for row in api.service.store.read(first.code))


def test_a_removed_name_leaves_the_database_and_every_instance(start, tmp_path):
    api, elsewhere = start(), start()
    room = Classroom.of(api, "Ana Benedikta", "Cy Dee")
    there = Table(elsewhere, room.table(1).code, room.key).deal()
    room.next_lesson()
    assert "Benedikta" in all_rows(api.service)
    room.remove(*room.ids("Benedikta"))
    assert "Benedikta" not in all_rows(api.service) + there.get("/record").text
    assert not any(b"Benedikta" in file.read_bytes() for file in tmp_path.iterdir())
    assert there.act("draw", seat=1)["players"][1]["name"] == "Former pupil"


def test_a_name_leaves_the_files_even_if_its_only_table_was_deleted(tmp_path):
    with running(f"sqlite:///{tmp_path / 'referee.sqlite3'}") as app:
        room = Classroom.of(Api(app), "Ana Benedikta", "Cy Dee")
        room.table(1).act("rename", seat=1, name="Bernadette")
        room.api.request("DELETE", room.table(1).path, token=room.key)
        room.post("/pupils", name="Jo", table=2)
        room.remove(*room.ids("Bernadette"))
        files = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert b"Dee" in files and b"Benedikta" not in files and b"Bernadette" not in files


def as_the_second_release_did(table, **action):
    """It let a table change its players and their names without the class."""
    service = table.api.service
    with service.registry.open(table.code) as opened:
        decision = pipeline.decide(Attempt(opened, opened.devices.host, Fields(action)))
        assert Instance._append(service, opened, opened.devices.host, decision)


def test_a_class_from_the_second_release_catches_up_with_its_tables(start):
    api = start()
    room = Classroom.of(api, "Ana Benedikta", "Cy Dee")
    old = [room.table(1), room.table(2)]
    room.next_lesson()
    new = [room.table(1), room.table(2)]
    as_the_second_release_did(old[1], type="players", players=[0, 1, "Benedikta"])
    as_the_second_release_did(old[1], type="players", players=[0, 1])
    as_the_second_release_did(new[0], type="rename", seat=1, name="Bernadette")
    as_the_second_release_did(new[1], type="players", players=[1, 0, "Jo"])
    stored = api.service.store.classroom(room.code)[0].register
    with api.service.store.connect() as connection:
        without_seats = re.sub(r',"seated":\[.*?\]|,"has_seats":true', "", stored)
        connection.execute(classes.update().values(register=without_seats, revision=99))

    assert room.ids() == {"Ana": 1, "Bernadette": 2, "Cy": 3, "Dee": 4, "Jo": 5}
    assert room.seating() == {1: "Ana Bernadette", 2: "Dee Cy Jo"}
    assert new[1].send("undo").error == (422, "nothing_to_undo")
    room.remove(2)
    assert room.seating() == {2: "Dee Cy Jo Ana"}
    assert not re.search("Benedikta|Bernadette", all_rows(api.service))


def test_pupils_removed_by_the_second_release_are_not_dealt_in_again(start):
    api = start()
    room = Classroom.of(api, "Ana Ben Cy", "Dee Eli")
    table = room.table(1).deal()
    stored = api.service.store.classroom(room.code)[0].register
    older = re.sub(r',"seated":\[.*?\]|,"has_seats":true|,"2":"Ben"|,"4":"Dee"', "", stored)
    with api.service.store.connect() as connection:
        connection.execute(classes.update().values(register=older, revision=99))

    assert room.seating() == {1: "Ana Ben Cy"}  # the round in play goes on
    table.act("abandon")
    assert room.seating() == {1: "Ana Cy Eli"}
