"""The measures, by the names that `--only` takes. Each starts the servers that it needs."""

from collections.abc import AsyncIterator, Callable

from benchmarks.measures import (
    feel,
    history,
    latency,
    lists,
    page,
    practice,
    soak,
    solver,
    term,
    waiting,
)
from benchmarks.plan import Plan
from benchmarks.report import Finding

MEASURES: dict[str, Callable[[Plan], AsyncIterator[Finding]]] = {
    "latency": latency.one_table,
    "busy": latency.many_tables,
    "throughput": latency.throughput,
    "soak": soak.measure,
    "history": history.measure,
    "waiting": waiting.measure,
    "term": term.measure,
    "lists": lists.measure,
    "feel": feel.measure,
    "page": page.measure,
    "solver": solver.measure,
    "practice": practice.measure,
}
