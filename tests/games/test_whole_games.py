"""Whole games from shuffled decks, step by step against a running server."""

import json
from pathlib import Path

import pytest

GAMES = sorted((Path(__file__).parents[1] / "data" / "games").glob("*.json"))


def in_any_order(value):
    return sorted(value) if isinstance(value, list) else value


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_every_step_gets_the_right_answer(live_api, path):
    game = json.loads(path.read_text())
    table = live_api.table(
        game["table"]["game"], game["table"]["players"], **game["table"]["rules"]
    )
    for step in game["steps"]:
        answer = table.post("/actions", step["action"])
        if "foul" in step:
            assert answer.error == (422, step["foul"]), step
            continue
        view, expected = answer.json, dict(step["view"])
        for seat, player in enumerate(expected.pop("players", [])):
            for field, value in player.items():
                assert in_any_order(view["players"][seat][field]) == in_any_order(value), step
        assert {field: view[field] for field in expected} == expected, step
    assert table.view()["phase"] == "scored"
