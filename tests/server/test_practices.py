"""Practices in each database, with two instances on it."""

import shutil
import time
from functools import partial

import pytest
from sqlalchemy import func, inspect, select

from referee.cli import main
from referee.practice.choosing import puzzles_on
from referee.store import practices, schema
from referee.store.engine import open_engine
from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.frozen import FOLDERS, expected_of
from tests.support.people.learner import Learner
from tests.support.server import running, together

TABLES = (schema.practices, schema.practice_keys)


@pytest.fixture
def api(start):
    return start()


def rows(api):
    with api.service.store.connect() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in TABLES]


def learners(classroom, names, secret="the teacher's key", puzzles=()):
    store = classroom.api.service.store
    codes = practices.of_pupils(store, classroom.code, classroom.ids(names), puzzles)
    tokens = practices.issue_tokens(store, codes.values(), secret)
    return [Learner(classroom.api, code, token) for code, token in tokens.items()]


def test_answers_sent_together_to_two_instances_count_once(api, start):
    here = Learner.new(api)
    there = Learner(start(), here.code, here.token)
    for number, right in ((1, 7), (2, 4)):
        sends = [partial(one.send, number, total=n) for one in (here, there) for n in (right, 0, 1)]
        answers = together(*sends)
        assert {answer.status for answer in answers} == {200}
        assert len({answer.text for answer in answers}) == 1
    assert here.puzzle == there.puzzle
    assert len(api.service.practices.read(here.code).answers) == 2


def test_a_token_is_stored_only_as_a_hash(api):
    tokens = [one.token for one in (Learner.new(api), *learners(Classroom.of(api, "A B"), "A"))]
    with api.service.store.connect() as connection:
        stored = str([connection.execute(select(table)).all() for table in TABLES])
    assert rows(api) == [2, 2]
    assert not any(token in stored for token in tokens)


def test_a_pupil_has_one_practice_and_every_link_to_it_works(api, start):
    classroom = Classroom.of(api, "Ana Ben")
    elsewhere = Classroom(start(), classroom.code, classroom.key)
    asked = together(*(partial(learners, one, "Ana Ben") for one in (classroom, elsewhere) * 2))
    assert len({(ana.code, ana.token, ben.code) for ana, ben in asked}) == 1
    [ana, _ben], puzzles = asked[0], puzzles_on("two_negatives", "7B")
    ana.answer(4)
    [again] = learners(classroom, "Ana", "another key", puzzles)
    assert again.puzzle == ana.puzzle
    assert ana.puzzle["cards"] == list(puzzles[0].cards)
    assert rows(api) == [2, 3]
    by_pupil = practices.of_class(api.service.store, classroom.code)
    assert [by_pupil[pupil].answered for pupil in classroom.ids("Ana Ben")] == [4, 0]


def test_a_practice_goes_with_its_pupil_or_its_class(api):
    classroom, other = Classroom.of(api, "Ana Ben Cy"), Classroom.of(api, "Dee Eli")
    [ana, ben], [dee] = learners(classroom, "Ana Ben"), learners(other, "Dee")
    removed = classroom.ids("Ana")
    classroom.remove(*removed)
    assert practices.of_pupils(api.service.store, classroom.code, removed) == {}
    assert [one.get().status for one in (ana, ben, dee)] == [404, 200, 200]
    api.request("DELETE", classroom.path, token=classroom.key)
    assert (ben.get().status, dee.get().status, rows(api)) == (404, 200, [1, 1])


def test_prune_takes_only_idle_practices_of_no_class(api, database_url, monkeypatch, capsys):
    classroom = Classroom.of(api, "Ana Ben")
    idle, active, [ana, ben] = Learner.new(api), Learner.new(api), learners(classroom, "Ana Ben")
    in_a_year = time.time() + 365 * 86_400
    monkeypatch.setattr(time, "time", lambda: in_a_year)
    monkeypatch.setenv("DATABASE_URL", database_url)
    active.answer()
    ana.answer()  # which keeps her class
    main(["prune", "--idle", "90d", "--dry-run"])
    main(["prune", "--idle", "90d", "--classes-idle", "90d"])
    assert capsys.readouterr().out.splitlines() == [
        "Would delete 0 tables.",
        "Would delete 1 practice.",
        "Deleted 0 tables and 0 classes.",
        "Deleted 1 practice.",
    ]
    assert [one.get().status for one in (idle, active, ana, ben)] == [404, 200, 200, 200]


def described(engine):
    found = inspect(engine)
    return [
        (
            [(c["name"], c["type"].python_type, c["nullable"]) for c in found.get_columns(name)],
            found.get_pk_constraint(name)["constrained_columns"],
            [key["referred_table"] for key in found.get_foreign_keys(name)],
            [unique["column_names"] for unique in found.get_unique_constraints(name)],
        )
        for name in (table.name for table in TABLES)
    ]


def test_the_migration_makes_the_tables_that_a_new_database_has(database_url):
    engine = open_engine(database_url)
    new = described(engine)
    with engine.begin() as connection:
        schema.metadata.drop_all(connection, TABLES)
        schema._add_practices(connection)
    assert described(engine) == new
    engine.dispose()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_released_database_gains_practice(folder, tmp_path):
    stored = expected_of(folder)["class"]
    with running(f"sqlite:///{shutil.copy(folder / 'database.db', tmp_path)}") as app:
        classroom = Classroom(Api(app), stored["code"], stored["token"])
        [pupil] = learners(classroom, next(iter(classroom.ids())))
        assert pupil.answer()["right"]
        assert Api(app).request("DELETE", classroom.path, token=classroom.key).status == 204
        assert rows(Api(app)) == [0, 0]
