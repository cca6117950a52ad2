"""Gunicorn's settings, read without binding anything."""

import json
import os
import runpy
import subprocess
import sys
from unittest.mock import Mock

import pytest

from referee.config import Config
from referee.service import Service
from referee.web.app import create_app
from tests.support.api import Api
from tests.support.server import ROOT, Server, free_port

pytest.importorskip("gunicorn")

POSTGRES = "postgres://127.0.0.1/referee"


def procfile(*more, **environment):
    command = (ROOT / "Procfile").read_text().removeprefix("web:").split()
    return subprocess.run(
        [sys.executable, "-m", *command, *more],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=60,
    )


def settings(monkeypatch, **environment):
    monkeypatch.setattr(os, "environ", environment)
    return runpy.run_path(str(ROOT / "referee/hosting.py"))


def test_the_procfile_binds_to_port_with_gevent():
    printed = procfile("--print-config", PORT="5432", DATABASE_URL="sqlite://").stdout
    config = dict(map(str.strip, line.partition("=")[::2]) for line in printed.splitlines())
    assert (config["bind"], config["worker_class"]) == ("['0.0.0.0:5432']", "gevent")
    assert config["preload_app"] == "False"


@pytest.mark.parametrize(
    ("environment", "reason"),
    [
        ({"DATABASE_URL": "sqlite:///no/such/folder/db"}, "Can't open the database"),
        ({"DATABASE_URL": "", "DYNO": "web.1"}, "set DATABASE_URL"),  # the disk would be wiped
    ],
)
def test_with_no_database_to_rely_on_gunicorn_ends_with_a_reason(environment, reason):
    ended = procfile("--bind", f"127.0.0.1:{free_port()}", **environment)
    assert (ended.returncode, ended.stderr.count(reason)) == (4, 1)
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize(("address", "workers"), [(POSTGRES, 3), ("sqlite:///db", 1)])
def test_only_postgresql_gets_several_workers(monkeypatch, address, workers):
    assert settings(monkeypatch, DATABASE_URL=address, WEB_CONCURRENCY="3")["workers"] == workers


@pytest.mark.parametrize(
    ("environment", "warns"),
    [
        ({}, True),
        ({"DYNO": "web.1"}, False),  # it is refused instead
        ({"DYNO": "web.1", "DATABASE_URL": "sqlite:///db"}, True),
        ({"DYNO": "web.1", "DATABASE_URL": POSTGRES}, False),
        ({"DATABASE_URL": "sqlite:////srv/referee.sqlite3"}, False),
    ],
)
def test_sqlite_on_a_disk_that_may_be_wiped_is_warned_of(monkeypatch, environment, warns):
    arbiter = Mock()
    monkeypatch.setattr("resource.setrlimit", Mock())
    settings(monkeypatch, **environment)["on_starting"](arbiter)
    assert ("wipe that disk" in str(arbiter.log.warning.call_args)) == warns


@pytest.mark.parametrize(
    ("environment", "secure"),
    [({"DYNO": "web.1"}, True), ({"DYNO": "web.1", "REFEREE_PROXIES": "0"}, False), ({}, False)],
)
def test_a_known_hosts_proxy_is_believed_so_cookies_are_secure(tmp_path, environment, secure):
    database = {"DATABASE_URL": f"sqlite:///{tmp_path / 'db'}"}
    service = Service(Config.from_environment(database | environment))
    browser = create_app(service).test_client()
    page = browser.get("/new/zero-out", headers={"X-Forwarded-Proto": "https"})
    service.stop()
    assert ("; Secure" in page.headers["Set-Cookie"]) == secure


def test_the_deploy_button_brings_a_database_and_keeps_to_herokus_schema():
    app = json.loads((ROOT / "app.json").read_text())
    assert set(app) <= {"name", "description", "keywords", "success_url", "addons", "buildpacks"}
    assert 3 <= len(app["name"]) <= 30 and len(app["description"]) <= 140
    assert app["addons"] == ["heroku-postgresql:essential-0"]


def test_idle_connections_outlast_those_of_herokus_router(monkeypatch):
    assert settings(monkeypatch)["keepalive"] > 90


def test_the_access_log_that_heroku_turns_on_holds_no_code_or_address(tmp_path):
    with Server(tmp_path, gunicorn=True, GUNICORN_CMD_ARGS="--access-logfile -") as server:
        table = Api(server.url).table()
        table.view()
    requests = [line for line in server.log.read_text().splitlines() if "[INFO]" not in line]
    assert any(line.startswith("POST 201 ") for line in requests)
    assert not any(table.code in line or "127.0.0.1" in line for line in requests)
