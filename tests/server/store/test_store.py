"""The log, alike on SQLite and PostgreSQL."""

from functools import partial

import pytest

from referee.config import Config
from referee.instance import Instance
from referee.store.engine import open_engine
from referee.store.log import Classroom, Conflict, Store
from referee.tables.log.rows import Row
from tests.support.server import together

CLASSROOM = Classroom("ROOM77", "teacher", "Year 7 ♠", 100.0)


@pytest.fixture
def store(database_url):
    opened = Store(open_engine(database_url))
    yield opened
    opened.engine.dispose()


def log(*times):
    return [Row(seq, at, f"entry {seq}") for seq, at in enumerate(times, 1)]


def test_rows_come_back_exactly_and_in_order(store):
    rows = [Row(1, 1_700_000_000.123456, '{"name":"Zoë 🂡 %s \\u0000"}'), Row(2, 2.5, "x" * 50_000)]
    store.create({"AAAAAA": rows[:1], "BBBBBB": log(1)})
    store.append("AAAAAA", rows[1])
    assert store.read("AAAAAA") == rows
    assert store.read("AAAAAA", 2) == rows[1:]
    assert store.read("CCCCCC") == []
    assert store.versions({"AAAAAA", "BBBBBB", "CCCCCC"}) == {"AAAAAA": 2, "BBBBBB": 1}


def test_of_many_writers_of_one_entry_one_wins(store):
    store.create({"AAAAAA": log(1)})

    def write(body):
        try:
            store.append("AAAAAA", Row(2, 2, body))
        except Conflict:
            return None
        return body

    (winner,) = filter(None, together(*(partial(write, body) for body in "abcdefgh")))
    assert store.read("AAAAAA", 2) == [Row(2, 2, winner)]


def test_a_class_is_created_whole_or_not_at_all(store):
    store.create({"TAKEN1": log(1)})
    store.append("TAKEN1", Row(2, 2, "leaves the pooled connection as an append does"))
    with pytest.raises(Conflict):
        store.create({"AAAAAA": log(1), "TAKEN1": log(1)}, CLASSROOM)
    assert store.read("AAAAAA") == []
    assert store.classroom(CLASSROOM.code) is None
    store.create({"BBBBBB": log(1), "AAAAAA": log(1)}, CLASSROOM)
    classroom, numbers = store.classroom(CLASSROOM.code)
    assert (classroom, list(numbers.items())) == (CLASSROOM, [("BBBBBB", 1), ("AAAAAA", 2)])


def test_a_teacher_finds_their_newest_classes(store):
    for number, teacher in enumerate(["ms", "mr", "ms", "ms"]):
        store.create({f"TABLE{number}": log(1)}, Classroom(f"ROOM{number}", teacher, "", number))
    assert [classroom.code for classroom in store.classrooms_of(["ms"], most=2)] == [
        "ROOM3",
        "ROOM2",
    ]


def test_a_deleted_table_takes_no_more_entries(store):
    store.create({"AAAAAA": log(1, 2)}, CLASSROOM)
    store.create({"BBBBBB": log(1)})
    store.delete(["AAAAAA"], CLASSROOM.code)
    with pytest.raises(Conflict):
        store.append("AAAAAA", Row(3, 3, "late"))
    assert (store.read("AAAAAA"), store.classroom(CLASSROOM.code)) == ([], None)
    assert store.read("BBBBBB") == log(1)


OLD_CLASS = CLASSROOM._replace(created=1.0)


def test_prune_takes_idle_tables_and_only_wholly_idle_classes(store):
    store.create({"IDLE": log(1, 2), "BUSY": log(1, 20)})
    store.create({"QUIET": log(1), "LOUD": log(20)}, OLD_CLASS)
    store.create({"OVER1": log(1), "OVER2": log(2)}, OLD_CLASS._replace(code="OVER"))
    codes = {"IDLE", "BUSY", "QUIET", "LOUD", "OVER1", "OVER2"}
    assert store.prune(10, classes_since=10, dry_run=True) == (3, 1)
    assert set(store.versions(codes)) == codes
    assert store.prune(10, classes_since=10) == (3, 1)
    assert set(store.versions(codes)) == {"BUSY", "QUIET", "LOUD"}
    assert store.classrooms_of([CLASSROOM.teacher], most=5) == [OLD_CLASS]
    assert store.read("IDLE") == []


def test_prune_keeps_every_class_unless_it_is_given_a_time_for_classes(store):
    store.create({"HOLIDAY": log(1)}, OLD_CLASS)
    store.create({}, OLD_CLASS._replace(code="EMPTY"))
    assert store.prune(10, dry_run=True) == store.prune(10) == (0, 0)
    assert len(store.classrooms_of([CLASSROOM.teacher], most=5)) == 2
    assert store.read("HOLIDAY") == log(1)


def test_a_class_with_no_tables_is_idle_from_when_it_was_made(store):
    store.create({"IDLE": log(1)})
    store.create({}, CLASSROOM)
    store.create({}, OLD_CLASS._replace(code="OLD"))
    assert store.prune(None, classes_since=10, dry_run=True) == (0, 1)
    assert store.prune(None, classes_since=10) == (0, 1)
    assert store.classrooms_of([CLASSROOM.teacher], most=5) == [CLASSROOM]
    assert store.read("IDLE") == log(1)


def test_sqlite_syncs_every_commit_and_erases_what_is_deleted(tmp_path):
    store = Store(open_engine(f"sqlite:///{tmp_path / 'db'}"))
    with store.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    store.create({"AAAAAA": [Row(1, 1, "A pupil's name")]})
    assert any(b"A pupil" in file.read_bytes() for file in tmp_path.iterdir())
    store.delete(["AAAAAA"])
    assert not any(b"A pupil" in file.read_bytes() for file in tmp_path.iterdir())
    store.engine.dispose()


def test_postgresql_opens_by_its_short_name_and_without_an_encoding(postgres):
    url = postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")
    store = Store(open_engine(url.replace("postgresql:", "postgres:")))
    store.create({"AAAAAA": [Row(1, 1, "Zoë")]})
    assert store.read("AAAAAA") == [Row(1, 1, "Zoë")]
    store.engine.dispose()


def test_prune_can_give_classes_longer(store):
    store.create({"IDLE": log(5)})
    store.create({"FIRST": log(1), "BEFORE": log(5)}, OLD_CLASS)
    assert store.prune(10, classes_since=4) == (1, 0)
    assert set(store.versions({"IDLE", "FIRST", "BEFORE"})) == {"FIRST", "BEFORE"}


@pytest.mark.parametrize(("seq", "follows"), [(4, None), (2, None), (3, 1.5)])
def test_a_row_goes_only_straight_after_the_one_that_its_writer_knows(store, seq, follows):
    store.create({"AAAAAA": log(1, 2)})
    with pytest.raises(Conflict):
        store.append("AAAAAA", Row(seq, 3, "entry 3"), follows)
    store.append("AAAAAA", Row(3, 3, "entry 3"), follows=2)
    assert store.read("AAAAAA") == log(1, 2, 3)


def test_a_long_log_is_written_read_and_pruned_whole(store):
    rows = log(*range(1500))
    store.create({"LONG": rows, "BUSY": log(5000)})
    assert store.read("LONG") == rows
    assert store.read("LONG", 200, 1300) == rows[199:1300]
    assert store.prune(2000) == (1, 0)
    assert (store.read("LONG"), store.versions(["LONG", "BUSY"])) == ([], {"BUSY": 1})


def test_a_half_written_log_is_finished_only_by_the_same_log(store):
    rows = log(*range(1200))
    store.create({"LONG": rows[-500:]})  # as a writer leaves it after its first transaction
    with pytest.raises(Conflict):
        store.create({"LONG": [*rows[:-1], rows[-1]._replace(body="another's")]})
    store.create({"LONG": rows})
    assert store.read("LONG") == rows
    with pytest.raises(Conflict):
        store.create({"LONG": rows})


def test_a_long_import_sent_several_times_at_once_makes_one_table(store):
    instance, rows = Instance(Config(""), store, None), log(*range(5000))
    (code,) = set(together(*[partial(instance.create_table, rows, "one form")] * 3))
    assert store.read(code) == rows


def test_a_table_that_is_played_at_during_a_prune_stays(store, monkeypatch):
    store.create({"WAKES": log(1), "SLEEPS": log(1)})
    prune_batch = store._prune

    def after_a_tap(*arguments):
        store.append("WAKES", Row(2, 20, "entry 2"))
        return prune_batch(*arguments)

    monkeypatch.setattr(store, "_prune", after_a_tap)
    assert (store.prune(10), store.read("WAKES")) == ((1, 0), log(1, 20))
