"""How a game runs under some house rules, found by playing it a few hundred times.

The games are played in a low-priority process of their own, so that no live table waits.
"""

import json
import math
import os
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypedDict

from referee.errors import Refusal
from referee.games import GAMES
from referee.games.protocol import AnyGame
from referee.games.settings import read_rules, rules_json
from referee.i18n.messages import _
from referee.schema.forms import Whole
from referee.tables.actions.opening import GameKey, HouseRules

GAMES_PLAYED = 300
MOST_SECONDS = 8
MOST_KEPT = 1000
SECONDS_PER_TURN = 15  # an assumption, not a measurement

Length = int | None  # of a game in turns, or None if it stalled


@dataclass(frozen=True)
class Trial:
    """What to forecast."""

    game: GameKey
    players: Annotated[int, Whole(0, 100)]
    rules: HouseRules = None
    finds: Annotated[
        int | None,
        Whole(1, about="The most cards that the trial players put into one sum. By default, any."),
    ] = None


class Forecast(TypedDict):
    games: int
    players: int
    stalled: int
    median_turns: int | None
    long_turns: Annotated[int | None, "One game in ten takes at least this many."]
    seconds_per_turn: Annotated[int, "What the minutes assume."]
    median_minutes: int | None
    long_minutes: int | None


class Forecaster:
    enough_games = 50  # fewer means that the machine was busy, so the figures are not kept

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._known: dict[str, Forecast] = {}

    def forecast(
        self, game: AnyGame, rules: Any, players: int, finds: int | None = None
    ) -> Forecast:
        if not game.simulated:
            raise Refusal("bad_request", game.why_not_simulated)
        job = json.dumps([game.key, rules_json(game.for_trials(rules)), players, finds])
        if known := self._known.get(job):
            return known
        if not self._one_at_a_time.acquire(timeout=2 * MOST_SECONDS):
            raise Refusal("too_fast", _("Other rules are being tried out. Ask again in a moment."))
        try:
            figures = self._known.get(job) or self._play(job)
            if figures["games"] >= self.enough_games:
                self._known[job] = figures
            if len(self._known) > MOST_KEPT:
                del self._known[next(iter(self._known))]
            return figures
        finally:
            self._one_at_a_time.release()

    def _play(self, job: str) -> Forecast:
        command = [sys.executable, "-m", __name__, job]
        # `-m` imports from the working directory first, so make that the one holding this package.
        home = Path(__file__).parents[1]
        try:
            done = subprocess.run(
                command, cwd=home, capture_output=True, check=True, timeout=4 * MOST_SECONDS
            )
        except (OSError, subprocess.SubprocessError):
            raise Refusal(
                "unavailable", _("The trial games couldn't be played just now.")
            ) from None
        figures: Forecast = json.loads(done.stdout)
        return figures


def read_job(job: str) -> tuple[AnyGame, Any, int, int | None]:
    key, chosen, players, finds = json.loads(job)
    return GAMES[key], read_rules(GAMES[key].rules_type, chosen), players, finds


def play(
    game: AnyGame, rules: Any, players: int, finds: int | None = None, games: int = GAMES_PLAYED
) -> Forecast:
    return figures_of(list(trials(game, rules, players, finds, games)), players)


def trials(
    game: AnyGame, rules: Any, players: int, finds: int | None = None, games: int = GAMES_PLAYED
) -> Iterator[Length]:
    """The length of each trial game. The shuffle is seeded, so the same rules forecast the same."""
    shuffle, spent = random.Random(0).shuffle, 0.0
    for _game in range(games):
        began = time.monotonic()
        length = game.simulate(rules, players, shuffle, finds)
        spent += time.monotonic() - began  # time that the caller spends between games doesn't count
        yield length
        if spent >= MOST_SECONDS:
            return


def figures_of(lengths: Sequence[Length], players: int) -> Forecast:
    finished = sorted(turns for turns in lengths if turns is not None)
    median = statistics.median_high(finished) if finished else None
    long = finished[len(finished) * 9 // 10] if finished else None
    return {
        "games": len(lengths),
        "players": players,
        "stalled": len(lengths) - len(finished),
        "median_turns": median,
        "long_turns": long,
        "seconds_per_turn": SECONDS_PER_TURN,
        "median_minutes": minutes_for(median),
        "long_minutes": minutes_for(long),
    }


def minutes_for(turns: int | None) -> int | None:
    return None if turns is None else math.ceil(turns * SECONDS_PER_TURN / 60)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    print(json.dumps(play(*read_job(sys.argv[1]))))
