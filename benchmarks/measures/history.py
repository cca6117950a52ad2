"""Whether an action costs more on a table with a long history."""

import statistics
from collections.abc import AsyncIterator

from benchmarks.plan import Plan
from benchmarks.report import Figure, Finding, Row, Target
from benchmarks.subjects import Subject

TARGET = Target("at most 1.5×", at_most=1.5)
TAPS_WHILE_NEW = 25  # After this many a table no longer counts as new, and another takes over.


async def measure(subject: Subject, plan: Plan) -> AsyncIterator[Finding]:
    async with subject.serve() as server, subject.tables(server, 1) as (old_table,):
        entries = 0
        for length in plan.history_lengths:
            for _ in range(length - entries):
                await old_table.tap()

            old_taps, new_taps = [], []
            for _ in range(plan.history_samples // TAPS_WHILE_NEW):
                async with subject.tables(server, 1) as (new_table,):
                    # Taking turns lets the machine's noise fall on both alike.
                    for _ in range(TAPS_WHILE_NEW):
                        old_taps.append(await old_table.tap())
                        new_taps.append(await new_table.tap())
            entries = length + len(old_taps)

            old, new = statistics.median(old_taps), statistics.median(new_taps)
            label = f"an action after {length:,} entries, against one on a new table"
            yield Figure(Row(label, "{:.2f}×", TARGET), old / new)
            yield f"{length:,} entries: median {old * 1000:.2f} ms, new table {new * 1000:.2f} ms."
