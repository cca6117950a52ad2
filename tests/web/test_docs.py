"""The manual's examples run, and its tables match the code."""

import json
import re
from importlib import import_module

from referee import bounds
from referee.games import GAMES
from referee.tables.actions.pipeline import TABLE_ACTIONS
from tests.support.server import ROOT

MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
LIMITS = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")


def test_the_table_of_limits_is_the_codes():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([^|]+) \|", LIMITS, re.MULTILINE)
    assert dict(rows) == {
        name: f"{value:,}" if isinstance(value, int) else value
        for name, value in vars(bounds).items()
        if name.isupper()
    }


def test_the_manual_names_every_route_and_action(app):
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            short = re.sub(r"/api/(tables|classes|practice)/<code>(?=/)", "…", rule.rule).replace(
                "int:", ""
            )
            assert f"{short}`" in MANUAL
    moves = (kind for game in GAMES.values() for kind in (*game.forms, *game.aids))
    for kind in (*moves, *TABLE_ACTIONS):
        assert f"`{kind}`" in MANUAL


def test_the_example_runs(api):
    [example] = re.findall(r"```http\n(.*?)```", MANUAL, re.DOTALL)
    table = {"code": "", "token": None}
    for exchange in example.strip().split("\n\n"):
        request, answer = exchange.split("\n")
        method, path, *body = request.replace("<code>", table["code"]).split(" ", 2)
        status, expected = answer.split(" ", 1)
        got = api.request(method, path, body[0].encode() if body else None, table["token"])
        assert got.status == int(status), request
        for field, value in json.loads(expected).items():
            assert got.json[field] if value == "…" else got.json[field] == value, request
        table = got.json if "token" in got.json else table


def test_the_modules_that_it_promises_can_be_imported():
    promised = re.findall(r"`(referee\.[\w.]+)`", MANUAL.partition("What will keep working")[2])
    released = ("hosting", "cli", "service", "config", "web.app", "games", "reader", "cards")
    assert set(promised) >= {f"referee.{name}" for name in released}
    for name in promised:
        import_module(name)


def test_the_teachers_guide_is_one_printed_page():
    guide = (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")
    assert len(guide.split()) <= 600
