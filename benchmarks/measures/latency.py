"""From a tap to the last of four phones."""

import statistics
from collections.abc import AsyncIterator

from benchmarks.driver.load import play_paced
from benchmarks.driver.server import CpuMeter
from benchmarks.plan import BUSY_TABLES, TAP_INTERVAL_SECONDS, Plan
from benchmarks.report import Figure, Finding, Row, Target
from benchmarks.subjects import Subject

MEDIAN_TARGET = Target("at most 2× the peer", at_most=2, relative_to_peer=True)
P99_TARGET = Target("at most 3× the peer", at_most=3, relative_to_peer=True)

# One table tapped every five seconds would take an hour to give a p99, so it is tapped as often
# as all the busy tables together.
ONE_TABLE_INTERVAL_SECONDS = TAP_INTERVAL_SECONDS / BUSY_TABLES


async def measure(subject: Subject, plan: Plan) -> AsyncIterator[Finding]:
    loads = (
        ("1 table", 1, ONE_TABLE_INTERVAL_SECONDS, plan.one_table_seconds),
        (f"{BUSY_TABLES} tables", BUSY_TABLES, TAP_INTERVAL_SECONDS, plan.busy_tables_seconds),
    )
    async with subject.serve_warm(plan.warm_up_seconds) as server:
        for label, count, interval, seconds in loads:
            async with subject.tables(server, count) as tables:
                for table in tables:
                    await table.tap()  # The deal, which would otherwise crowd out ordinary turns.
                meter = CpuMeter(server)
                taps = await play_paced(tables, interval, seconds)
                usage = meter.summary()
            if taps.failures:
                raise taps.failures[0]
            for figure in _figures(label, taps.latencies):
                yield figure
            yield f"{label}: {len(taps.latencies):,} taps, {interval:g} s apart a table; {usage}."


def _figures(load: str, latencies: list[float]) -> list[Figure]:
    median = statistics.median(latencies)
    p99 = statistics.quantiles(latencies, n=100, method="inclusive")[-1]
    label = f"tap to the last of four phones, {load}"
    return [
        Figure(Row(f"{label}, median", "{:.2f} ms", MEDIAN_TARGET), median * 1000),
        Figure(Row(f"{label}, p99", "{:.2f} ms", P99_TARGET), p99 * 1000),
    ]
