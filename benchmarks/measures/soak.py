"""Many tables for a long time: nothing lost, nothing dropped, and memory that stays put."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence

from benchmarks.driver.load import play_paced
from benchmarks.driver.server import CpuMeter, Server
from benchmarks.driver.table import SEATS, Table
from benchmarks.plan import TAP_INTERVAL_SECONDS, Plan
from benchmarks.report import Figure, Finding, Row, Target
from benchmarks.subjects import Referee, Subject
from benchmarks.subjects.referee import stored_version

MEMORY_SAMPLES = 10
SWEEP_ALLOWANCE_SECONDS = 70  # An idle table leaves at the next sweep, not on the dot.

NONE = Target("none", at_most=0)
LOST = Row("soak: actions lost", "{:,.0f}", NONE)
DROPPED = Row("soak: sockets dropped", "{:,.0f}", NONE)
PER_SOCKET = Row("soak: memory a socket", "{:.1f} KB", Target("at most 80 KB", at_most=80))
GROWTH = Row(
    "soak: memory growth over the second half", "{:+.1%}", Target("flat: at most 5%", at_most=0.05)
)
STILL_IN_MEMORY = Row("soak: idle tables still in memory", "{:,.0f}", NONE)
BEHIND = Row("soak: tables missing an action when read back", "{:,.0f}", NONE)


async def measure(subject: Subject, plan: Plan) -> AsyncIterator[Finding]:
    is_referee = isinstance(subject, Referee)
    seconds = plan.soak_seconds if is_referee else plan.reference_soak_seconds
    async with subject.serve_warm(plan.warm_up_seconds) as server:
        empty = server.memory_bytes()
        async with subject.tables(server, plan.soak_tables) as tables:
            meter = CpuMeter(server)
            taps, memory = await asyncio.gather(
                play_paced(tables, TAP_INTERVAL_SECONDS, seconds), _watch_memory(server, seconds)
            )
            usage = meter.summary()
            dropped = sum(not phone.is_open for table in tables for phone in table.phones)

        yield Figure(LOST, len(taps.failures))
        yield Figure(DROPPED, dropped)
        # At the peak, and with the tables' own state charged to their sockets.
        yield Figure(PER_SOCKET, (max(memory) - empty) / (len(tables) * len(SEATS)) / 1024)
        yield (
            f"soak: {len(tables):,} tables × {len(SEATS)} phones for {seconds:g} s, "
            f"{len(taps.latencies):,} actions; {usage}. Resident MB: {empty / 2**20:.0f} empty, "
            f"then {', '.join(f'{sample / 2**20:.0f}' for sample in memory)}."
        )
        if taps.failures:
            yield f"soak: the first action lost met {taps.failures[0]!r}."
        if is_referee:
            yield Figure(GROWTH, memory[-1] / memory[MEMORY_SAMPLES // 2 - 1] - 1)
            yield Figure(STILL_IN_MEMORY, await _tables_left_after_idling(server, plan))
            # They have left memory by now, so this reads what the database kept.
            yield Figure(BEHIND, await _count_behind(server, tables))


async def _watch_memory(server: Server, seconds: float) -> list[int]:
    samples = []
    for _ in range(MEMORY_SAMPLES):
        await asyncio.sleep(seconds / MEMORY_SAMPLES)
        samples.append(server.memory_bytes())
    return samples


async def _tables_left_after_idling(server: Server, plan: Plan) -> int:
    deadline = time.monotonic() + plan.idle_seconds + SWEEP_ALLOWANCE_SECONDS
    while True:
        health = await server.http.get("/healthz")
        if not health["tables_in_memory"] or time.monotonic() > deadline:
            return int(health["tables_in_memory"])
        await asyncio.sleep(0.5)


async def _count_behind(server: Server, tables: Sequence[Table]) -> int:
    return sum([await stored_version(server.http, table.code) < table.version for table in tables])
