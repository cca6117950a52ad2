"""Each folder imports only what it may, and shared code can't be confused with a game's."""

import subprocess
import sys
from dataclasses import dataclass
from typing import ClassVar

import pytest

from referee.games import GAMES
from referee.games.zero_out import ZeroOut
from referee.web.app import create_app
from tests.support.server import ROOT


def test_the_contracts_in_pyproject_are_kept():
    code = (
        "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 broken" in done.stdout


@pytest.mark.parametrize("name", ["undo", "sit", "hint", "draw"])
def test_a_game_whose_move_has_a_name_that_is_taken_is_refused(service, monkeypatch, name):
    @dataclass(frozen=True)
    class Clashing:
        TAG: ClassVar = name
        PHASES: ClassVar = ("play",)

    class Careless(ZeroOut):
        key = "careless"
        moves = (*ZeroOut.moves, Clashing)

    monkeypatch.setitem(GAMES, "careless", Careless())
    with pytest.raises(TypeError, match=f"careless has an action whose name is taken: {name}"):
        create_app(service)


def test_a_game_whose_sheet_has_a_name_that_is_taken_is_refused(service, monkeypatch):
    class Careless(ZeroOut):
        sheets = ("menu",)

    monkeypatch.setitem(GAMES, "careless", Careless())
    with pytest.raises(TypeError, match="route that is taken: /t/<code>/menu"):
        create_app(service)
