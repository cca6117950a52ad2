"""How large and how long each measure is, in a full run and in a quick one."""

from dataclasses import dataclass

TAP_INTERVAL_SECONDS = 5.0  # how often a table in a lively game is tapped


@dataclass(frozen=True)
class Plan:
    caption: str
    turns: int  # how often a measure with few samples is repeated
    warm_up_seconds: float
    matches: int  # for each server, when one table plays at a time
    busy_tables: int
    busy_taps: int  # timed at each of those tables
    soak_tables: int
    soak_seconds: float
    idle_seconds: int  # after which the soak's tables may leave the server's memory
    long_log: int  # entries
    long_log_taps: int
    imported_log: int  # entries
    term_lessons: int
    pupils: int  # simulated, with each habit
    database_url: str | None = None


FULL = Plan(
    caption="Full sizes.",
    turns=3,
    warm_up_seconds=3,
    matches=15,
    busy_tables=250,
    busy_taps=4,
    soak_tables=1_000,
    soak_seconds=300,
    idle_seconds=20,
    long_log=10_000,
    long_log_taps=300,
    imported_log=25_000,
    term_lessons=100,
    pupils=100,
)

QUICK = Plan(
    caption="Quick sizes: too few samples for a steady p99, and too short a soak to show a leak.",
    turns=1,
    warm_up_seconds=0.5,
    matches=2,
    busy_tables=25,
    busy_taps=1,
    soak_tables=100,
    soak_seconds=5,
    idle_seconds=6,
    long_log=1_000,
    long_log_taps=100,
    imported_log=2_500,
    term_lessons=10,
    pupils=20,
)
