"""Upgrading a database, with made-up steps after the real ones."""

import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import inspect, select

from referee.store.engine import CannotOpen, open_engine
from referee.store.log import Store
from referee.store.schema import MIGRATIONS, migrate, schema_version
from referee.tables.log.rows import Row
from tests.support.server import together

CURRENT = len(MIGRATIONS) + 1


@pytest.fixture
def engine(database_url):
    opened = open_engine(database_url)
    Store(opened).create({"AAAAAA": [Row(1, 1, "kept")]})
    yield opened
    opened.dispose()


def add_colour(connection):
    connection.exec_driver_sql("ALTER TABLE tables ADD COLUMN colour TEXT")
    connection.exec_driver_sql("UPDATE entries SET body = body || '!'")


def state(engine):
    """The version, whether the new column is there, and the entry."""
    with engine.connect() as connection:
        columns = [column["name"] for column in inspect(connection).get_columns("tables")]
        version = connection.execute(select(schema_version)).scalar_one()
    return version, "colour" in columns, Store(engine).read("AAAAAA")[0].body


def test_a_step_runs_once(engine):
    for _ in range(2):
        migrate(engine, [*MIGRATIONS, add_colour])
        assert state(engine) == (CURRENT + 1, True, "kept!")


def test_a_failing_step_takes_back_those_before_it(engine):
    with pytest.raises(ZeroDivisionError):
        migrate(engine, [*MIGRATIONS, add_colour, lambda _: 1 / 0])
    assert state(engine) == (CURRENT, False, "kept")


def test_a_newer_database_is_refused_and_left_alone(engine, database_url):
    migrate(engine, [*MIGRATIONS, add_colour])
    with pytest.raises(CannotOpen, match=f"format {CURRENT + 1}, from a newer Referee"):
        open_engine(database_url)
    assert state(engine) == (CURRENT + 1, True, "kept!")


def test_instances_that_start_together_create_one_schema(database_url):
    for engine in together(*[partial(open_engine, database_url)] * 4):
        with engine.connect() as connection:
            assert connection.execute(select(schema_version)).all() == [(CURRENT,)]
        engine.dispose()


def test_instances_that_start_together_upgrade_once(engine, database_url):
    others = [open_engine(database_url) for _ in range(4)]
    together(*(partial(migrate, other, [*MIGRATIONS, add_colour]) for other in others))
    assert state(engine) == (CURRENT + 1, True, "kept!")
    for other in others:
        other.dispose()


def test_a_new_sqlite_file_that_another_instance_is_writing_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        release = threading.Timer(0.3, other.rollback)
        release.start()
        try:
            engine = open_engine(f"sqlite:///{tmp_path / 'db'}")
        finally:
            release.join()
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    engine.dispose()
