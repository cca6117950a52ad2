"""What was stored by each released format opens whole. The files in tests/data never change."""

import json
import shutil
from pathlib import Path

import pytest

from referee.config import Config
from referee.service import Service
from referee.web.app import create_app
from tests.support.api import Api, Table

FOLDERS = sorted((Path(__file__).parent / "data").glob("format-*"))
TABLE_FIELDS = ("version", "phase", "round", "dealer", "turn", "winners", "top", "draw_pile")
PLAYER_FIELDS = ("name", "total", "cards", "hand", "character", "picked", "discards", "score")

each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def essentials(table):
    view = table.view()
    return {
        **{field: view.get(field) for field in TABLE_FIELDS},
        "players": [[player.get(field) for field in PLAYER_FIELDS] for player in view["players"]],
        "scores": table.get("/scores.csv").text,
    }


def undoes_to_the_start(table):
    while table.send("undo").status == 200:
        assert table.get("/history").status == 200
    view = table.view()
    return view["round"] == 1 and view["undo"] is None


@each_format
def test_a_database_opens_whole(folder, tmp_path):
    expected = json.loads((folder / "expected.json").read_text())
    service = Service(Config(f"sqlite:///{shutil.copy(folder / 'database.db', tmp_path)}"))
    api = Api(create_app(service))
    room = expected["class"]
    pupils = api.get(f"/api/classes/{room['code']}/report", room["token"]).json["pupils"]
    assert all(old.items() <= new.items() for old, new in zip(room["pupils"], pupils, strict=True))
    for stored in expected["tables"].values():
        table = Table(api, stored["code"], stored["token"])
        assert essentials(table) == stored["shows"]
        assert table.view()["you"]["seats"] == stored["seats"]
        assert undoes_to_the_start(table)
    service.stop()


@each_format
def test_records_open_whole(folder, api):
    for name, stored in json.loads((folder / "expected.json").read_text())["tables"].items():
        imported = api.post("/api/records", (folder / f"{name}.record.json").read_bytes()).json
        table = Table(api, imported["code"], imported["token"])
        assert essentials(table) == stored["shows"]
        assert undoes_to_the_start(table)
