"""Whoever runs the server can get a class back."""

import re

import pytest

from referee.cli import main
from referee.store.engine import open_engine
from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.server import running


@pytest.fixture
def app(monkeypatch, database_url):
    monkeypatch.setenv("DATABASE_URL", database_url)
    with running(database_url) as app:
        yield app


def test_a_lost_class_is_listed_and_opened_with_a_pass(app, capsys):
    classroom = Classroom.of(Api(app), "Ana Ben")
    main(["recover"])
    assert re.match(rf"{classroom.code} .* Zero Out class\n", capsys.readouterr().out)
    main(["recover", classroom.code.lower()])
    issued = re.search(r"\w{6}-\w{6}", capsys.readouterr().out)[0]
    opened = app.test_client().post("/class/open", data={"pass": issued}, follow_redirects=True)
    assert (opened.status_code, "Ana" in opened.text) == (200, True)
    assert classroom.get().status == 200


def test_a_wrong_code_says_how_to_find_the_right_one(app):
    with pytest.raises(SystemExit, match="To list them, run: referee recover"):
        main(["recover", "AAAAAA"])


def test_with_no_classes_it_says_which_database_it_looked_in(capsys, tmp_path, monkeypatch):
    address = f"sqlite:///{tmp_path / 'another.sqlite3'}"
    open_engine(address).dispose()
    monkeypatch.setenv("DATABASE_URL", address)
    main(["recover"])
    assert capsys.readouterr().out == f"There are no classes in {address}\n"
