"""The hint solver on a hand of 40, under the house rules that make it work hardest."""

import itertools
import random
import statistics
import time
from collections.abc import AsyncIterator

from benchmarks.plan import Plan
from benchmarks.report import HEADING, Finding
from referee.games.zero_out.judging.solver import best_discard

HAND_SIZE = 40
REPEATS = 5
# What the hands are drawn from. Even values never reach an odd target, so no search ends early.
VALUE_RANGES = (range(1, 14), range(1, 101), range(88, 101), range(2, 101, 2))
TARGETS = (0, 1, -37, 100)


async def measure(_plan: Plan) -> AsyncIterator[Finding]:
    cases = itertools.product(VALUE_RANGES, TARGETS, (False, True), (1, 3))
    slowest = max(_median_seconds(*case) for case in cases)
    yield HEADING
    yield f"a hint for a hand of {HAND_SIZE}, slowest case", f"{slowest * 1000:.2f} ms"


def _median_seconds(values: range, target: int, subtract: bool, min_cards: int) -> float:
    dealer = random.Random(0)
    samples = []
    for _ in range(REPEATS):
        # A new hand each time, so that a cache can't answer.
        hand = [dealer.choice(values) * dealer.choice((1, -1)) for _ in range(HAND_SIZE)]
        started = time.perf_counter()
        best_discard(hand, target, subtract=subtract, min_cards=min_cards)
        samples.append(time.perf_counter() - started)
    return statistics.median(samples)
