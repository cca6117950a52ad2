"""The command line and the environment."""

import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from sqlalchemy import make_url

from referee.cli import main
from referee.config import Config
from referee.store.engine import open_engine
from referee.store.log import Store
from referee.store.protocol import Classroom
from referee.tables.log.rows import Row
from tests.server.watching import close_code, snapshot
from tests.support.api import Api
from tests.support.server import ROOT, Server, eventually, free_port

SERVE = ["serve", "--host", "127.0.0.1", "--port", "0"]


@pytest.fixture(autouse=True)
def own_database(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'referee.sqlite3'}")
    monkeypatch.chdir(tmp_path)


def complaint(*words):
    with pytest.raises(SystemExit) as ended:
        main(words)
    assert "\n" not in ended.value.code
    return ended.value.code


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = complaint("--host", "127.0.0.1", "--port", str(port))
    assert said == f"Port {port} is already in use. Try: referee serve --port {port + 1}"


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("DATABASE_URL", "sqlite:///no/such/folder/db", "unable to open database file"),
        ("DATABASE_URL", "sqlite:///notes.txt", "file is not a database"),
        ("DATABASE_URL", "mysql://127.0.0.1/referee", "must begin with sqlite:///"),
        ("DATABASE_URL", "hunter2", "Can't open the database in DATABASE_URL: the address must"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/db", "Connection refused"),
        ("REFEREE_PROXIES", "yes", "REFEREE_PROXIES must be a whole number."),
        ("REFEREE_PUBLIC_URL", "example.org", "must look like https://example.org."),
    ],
)
def test_a_bad_setting_gets_one_line(monkeypatch, tmp_path, name, value, expected):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    monkeypatch.setenv(name, value.format(port=free_port()))
    said = complaint(*SERVE)
    assert expected in said and "hunter2" not in said


@pytest.mark.parametrize(
    "variable",
    [
        "DYNO",
        "RENDER",
        "RAILWAY_ENVIRONMENT",
        "FLY_APP_NAME",
        "K_SERVICE",
        "SCALINGO_APPLICATION_ID",
    ],
)
def test_a_host_that_wipes_its_disk_needs_a_database_except_for_a_site(monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    monkeypatch.delenv("DATABASE_URL")
    assert "set DATABASE_URL" in complaint(*SERVE)
    monkeypatch.setattr("referee.cli.write_site", lambda _folder: 0)
    main(["site", "public"])


def test_the_default_database_is_in_the_data_folder_whatever_its_name(monkeypatch, tmp_path):
    folder = tmp_path / "100%25 mine?"
    monkeypatch.setattr("referee.config.user_data_path", lambda *_, **__: folder)
    address = Config.from_environment({}).database_url
    assert make_url(address).database == str(folder / "referee.sqlite3")


def test_backup_and_prune_work_beside_a_running_server(tmp_path, capsys):
    with Server(tmp_path, REFEREE_IDLE_SECONDS="0") as server:
        api = Api(server.url)
        old, recent = api.table().deal(), api.table().deal()
        with closing(sqlite3.connect("referee.sqlite3")) as database, database:
            long_ago = time.time() - 91 * 86_400
            database.execute("UPDATE entries SET at = ? WHERE code = ?", [long_ago, old.code])

        main(["backup", "copy.sqlite3"])
        assert "exists already" in complaint("backup", "copy.sqlite3")
        copy = Store(open_engine("sqlite:///copy.sqlite3"))
        assert copy.versions([old.code, recent.code]) == {old.code: 2, recent.code: 2}
        copy.engine.dispose()

        with old.socket() as phone:
            snapshot(phone)
            main(["prune", "--idle", "14w"])
            main(["prune", "--idle", "90d", "--dry-run"])
            assert old.get().status == 200
            main(["prune", "--idle", "90d"])
            assert close_code(phone) == 4404
        said = capsys.readouterr().out.splitlines()[1:]
        assert said == ["Deleted 0 tables.", "Would delete 1 table.", "Deleted 1 table."]
        eventually(lambda: api.get("/healthz").json["tables_in_memory"] == 0)
        assert (old.get().status, recent.view()["top"]) == (404, "5b")


def test_prune_deletes_a_class_only_when_told_to_and_counts_it(capsys):
    store = Store(open_engine("sqlite:///referee.sqlite3"))
    store.create({"TABLE1": [Row(1, 1, "")]}, Classroom("ROOM77", "teacher", "7B", 1))
    assert "--classes-idle" in complaint("prune")
    main(["prune", "--idle", "30d"])
    main(["prune", "--idle", "30d", "--classes-idle", "52w", "--dry-run"])
    assert store.classroom("ROOM77")
    main(["prune", "--classes-idle", "52w"])
    assert not store.classroom("ROOM77")
    assert capsys.readouterr().out.splitlines() == [
        "Deleted 0 tables.",
        "Would delete 1 table and 1 class.",
        "Deleted 1 table and 1 class.",
    ]
    store.engine.dispose()


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("postgresql://127.0.0.1/referee", "use pg_dump"),
        ("sqlite:///absent", "Can't copy absent: there is no such file"),
        ("notes.txt", "must begin with sqlite:///"),
        ("sqlite:///notes.txt", "file is not a database"),
        ("sqlite:file", "must begin with sqlite:///"),
    ],
)
def test_a_backup_that_fails_leaves_no_file(monkeypatch, tmp_path, address, expected):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    monkeypatch.setenv("DATABASE_URL", address)
    assert expected in complaint("backup")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_a_backup_that_is_killed_leaves_nothing_under_its_name(tmp_path):
    open_engine(f"sqlite:///{tmp_path / 'referee.sqlite3'}").dispose()
    killed = "import os; os.fsync = lambda _: os._exit(9); from referee.cli import main; main()"
    command = [sys.executable, "-c", killed, "backup", tmp_path / "copy"]
    assert subprocess.run(command, cwd=ROOT).returncode == 9
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.unfinished"]
    main(["backup", "copy"])
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy"]


@pytest.mark.parametrize("words", [["prune", "--idle", "1d"], ["recover"]])
def test_a_command_makes_no_database_at_a_mistyped_address(
    monkeypatch, tmp_path, database_url, words
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    assert "Referee has stored nothing there" in complaint(*words)
    assert "Referee has stored nothing there" in complaint(*words)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("environment", "each"),
    [
        ({}, 11),
        ({"WEB_CONCURRENCY": "2"}, 9),
        ({"WEB_CONCURRENCY": "8"}, 2),
        ({"WEB_CONCURRENCY": "30"}, 2),
        ({"WEB_CONCURRENCY": "8", "REFEREE_CONNECTIONS": "100"}, 11),
    ],
)
def test_workers_share_the_connections_to_postgresql(environment, each):
    assert (
        Config.from_environment({"DATABASE_URL": "postgres://", **environment}).connections == each
    )
