"""The measures, by the names that `--only` takes. Each yields its findings for one subject."""

from collections.abc import AsyncIterator, Callable

from benchmarks.measures import history, latency, page, soak, solver, throughput
from benchmarks.plan import Plan
from benchmarks.report import Finding
from benchmarks.subjects import Subject

MEASURES: dict[str, Callable[[Subject, Plan], AsyncIterator[Finding]]] = {
    "latency": latency.measure,
    "throughput": throughput.measure,
    "soak": soak.measure,
    "history": history.measure,
    "page": page.measure,
    "solver": solver.measure,
}
RATIOS = ("latency", "throughput")  # their targets are set against the peer
