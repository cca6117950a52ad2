"""The two ways to play many tables at once: at a set pace, and as fast as they will go."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.driver.http import RefusedError
from benchmarks.driver.table import Table

# OSError includes timeouts, and EOFError an answer cut short.
TAP_FAILURES = (RefusedError, OSError, EOFError)


@dataclass
class Taps:
    latencies: list[float] = field(default_factory=list)
    failures: list[Exception] = field(default_factory=list)


async def play_paced(tables: Sequence[Table], interval: float, seconds: float) -> Taps:
    """Tap each table once an interval. A table stops at its first failure: its state is unknown."""
    taps = Taps()
    started = time.perf_counter()
    # Real tables don't take turns, so taps may collide. The seed gives every subject the same ones.
    offsets = random.Random(0)

    async def play(table: Table, due: float) -> None:
        try:
            while due < started + seconds and time.perf_counter() < started + seconds + interval:
                await asyncio.sleep(max(0, due - time.perf_counter()))
                taps.latencies.append(await table.tap())
                due += interval
        except TAP_FAILURES as failure:
            taps.failures.append(failure)

    await asyncio.gather(*(play(table, started + offsets.uniform(0, interval)) for table in tables))
    return taps


async def play_flat_out(tables: Sequence[Table], seconds: float) -> float:
    """Tap each table again as soon as all its phones have the last tap. Return taps a second."""
    started = time.perf_counter()

    async def play(table: Table) -> int:
        count = 0
        while time.perf_counter() < started + seconds:
            await table.tap()
            count += 1
        return count

    counts = await asyncio.gather(*map(play, tables))
    return sum(counts) / (time.perf_counter() - started)
