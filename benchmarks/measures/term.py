"""How long a teacher waits, on a server that has just started, once a class has a long past."""

import statistics
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from benchmarks.driver.server import Server
from benchmarks.driver.table import PLAYERS
from benchmarks.machine import scratch_folder
from benchmarks.plan import Plan
from benchmarks.report import Finding
from benchmarks.subjects import referee
from benchmarks.subjects.pupils import Pupil
from benchmarks.subjects.records import log_of
from benchmarks.subjects.zero_out import endless_game
from referee.practice.findings import WINDOW
from referee.practice.habits import HABITS
from referee.practice.keeper import to_body
from referee.practice.state import NEW
from referee.store import practices
from referee.store.engine import open_engine
from referee.store.log import Store
from referee.store.schema import entries
from referee.tables.identity import device_of

PUPILS = 200
TABLES = PUPILS // len(PLAYERS)
MOVES = 100  # at each table in each lesson: one every 15 seconds for 25 minutes
PROGRESS = {
    "the Progress page": "/class/{}/progress",
    "`GET …/progress`": "/api/classes/{}/progress",
}


class Taught(NamedTuple):
    code: str
    key: str


async def measure(plan: Plan) -> AsyncIterator[Finding]:
    """It has a SQLite file of its own, which outlasts each start of the server."""
    lessons = plan.term_lessons
    with scratch_folder() as folder:
        database = f"sqlite:///{folder / 'referee.db'}"
        async with referee.serve(database) as server:
            long = await _teach(server, database, lessons)
            short = await _teach(server, database, lessons // 10)

        async def first(path: str, taught: Taught, patch: object = None) -> float:
            """Start a server, and return the seconds that its first request takes."""
            async with referee.serve(database) as server:
                started, method = time.perf_counter(), "PATCH" if patch else "GET"
                await server.download(path.format(taught.code), taught.key, method, patch)
                return time.perf_counter() - started

        yield f"from cold, {PUPILS} pupils", f"{lessons} lessons", f"{lessons // 10}", "ratio"
        renames = [
            await first(f"/api/classes/{{}}/pupils/{turn + 1}", long, {"name": f"New {turn}"})
            for turn in range(plan.turns)
        ]
        yield "renaming a pupil", f"{statistics.median(renames):.2f} s", "", ""
        for name, path in PROGRESS.items():
            pairs = [(await first(path, long), await first(path, short)) for _ in range(plan.turns)]
            slow, quick = map(statistics.median, zip(*pairs, strict=True))
            yield name, f"{slow:.2f} s", f"{quick:.2f} s", f"{slow / quick:.1f}×"


async def _teach(server: Server, database: str, lessons: int) -> Taught:
    """The moves go straight into the database, since tapping them in would take a quarter hour."""
    names = [[f"{name} {table}" for name in PLAYERS] for table in range(TABLES)]
    made = await server.post("/api/classes", {"game": "zero-out", "tables": names})
    taught = Taught(made["code"], made["token"])
    games = (islice(endless_game(seed), MOVES) for seed in range(TABLES + 1))
    logs = cycle([log_of(game, device_of(taught.key))[1:] for game in games])
    store = Store(open_engine(database))
    for lesson in range(lessons):
        if lesson:
            path = f"/api/classes/{taught.code}/lessons"
            made = await server.post(path, {"regroup": "shuffle"}, taught.key)
        rows = [
            {"code": table["code"], **row._asdict()}
            for table, log in zip(made["tables"], logs, strict=False)
            for row in log
        ]
        with store.connect(transaction=True) as connection:
            connection.execute(entries.insert(), rows)
    await server.post(f"/api/classes/{taught.code}/close", {}, taught.key)
    _practise(store, taught.code)
    store.engine.dispose()
    return taught


def _practise(store: Store, classroom: str) -> None:
    """Every pupil answers as many puzzles as a practice keeps. One in four has a habit."""
    codes = practices.of_pupils(store, classroom, range(1, PUPILS + 1))
    for number, code in codes.items():
        pupil = Pupil(None if number % 4 else HABITS[number % len(HABITS)])
        practice, chance = NEW, Random(number)
        for _puzzle in range(WINDOW):
            answer = replace(pupil.answer(practice.puzzle, chance), at=time.time())
            practice = practice.after(answer, chance)
        practices.DatabaseShelf(store).replace(code, to_body(practice), 0)
