"""The most actions a second that one process delivers to all four phones."""

from collections.abc import AsyncIterator

from benchmarks.driver.load import play_flat_out
from benchmarks.driver.server import CpuMeter
from benchmarks.plan import Plan
from benchmarks.report import Figure, Finding, Row, Target
from benchmarks.subjects import Subject

TABLES = 50  # enough that the server always has work waiting
ROW = Row(
    "most actions a second, one process",
    "{:,.0f}",
    Target("at least a third of the peer", at_least=1 / 3, relative_to_peer=True),
)


async def measure(subject: Subject, plan: Plan) -> AsyncIterator[Finding]:
    async with (
        subject.serve_warm(plan.warm_up_seconds) as server,
        subject.tables(server, TABLES) as tables,
    ):
        meter = CpuMeter(server)
        yield Figure(ROW, await play_flat_out(tables, plan.throughput_seconds))
        yield f"throughput: {TABLES} tables for {plan.throughput_seconds:g} s; {meter.summary()}."
