"""Wrong ways of adding, and how well each explains a pupil's sums.

A pupil with a habit follows it in some share of their sums, and any pupil slips in some share.
Neither share is known, so the likelihood of the sums is averaged over a few values of each.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.cards import Card, rank_of
from referee.practice.evidence import Evidence


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


# What the pupil gets from the total so far, `a`, and the next card, `b`.
_STEPS: dict[str, Callable[[int, int], int]] = {
    "ignores_signs": lambda a, b: abs(a) + abs(b),
    "adds_then_minus": lambda a, b: -(abs(a) + abs(b)) if a * b < 0 else a + b,
    "two_negatives": lambda a, b: abs(a) + abs(b) if a < 0 and b < 0 else a + b,
    "wrong_sign": lambda a, b: -(a + b) if a * b < 0 else a + b,
    "skips_zero": lambda a, b: a + b + _sign(b) if a * (a + b) < 0 else a + b,
    "counts_the_start": lambda a, b: a + b - _sign(b),
}
HABITS = (*_STEPS, "court_values")

_STRENGTHS = (0.4, 0.65, 0.9)  # how often a habit shows where it can
# A pupil who chooses the cards may keep to safe sums, and so show it less.
_WHEN_CHOOSING = (1, 0.2)
_SLIP_RATES = {0.08: 0.7, 0.3: 0.2, 0.8: 0.1}  # each with its share of pupils
_MOST_BY_ONE_SLIP = 0.2  # the same mistake in more sums than this is no longer a slip
_CACHED = 16_384

Values = tuple[int, ...]


def _step(habit: str, total: int | None, card: Card, value: int) -> int:
    """The pupil's total after one more card. Before the first card, `total` is None."""
    if habit == "court_values":
        return (total or 0) + (10 * _sign(value) if rank_of(card) in ("J", "Q", "K") else value)
    if total is None:
        return abs(value) if habit == "ignores_signs" else value
    return _STEPS[habit](total, value)


def totals_with(habit: str, cards: Sequence[Card], values: Values) -> list[int]:
    """The total after each card, for a pupil who follows the habit at every step."""
    totals: list[int] = []
    for card, value in zip(cards, values, strict=True):
        totals.append(_step(habit, totals[-1] if totals else None, card, value))
    return totals


class Fit(NamedTuple):
    """If a pupil follows a habit in a sum: the chances of the total given, and of a wrong one."""

    given: float
    wrong: float


@lru_cache(maxsize=_CACHED)
def _fit(habit: str, cards: tuple[Card, ...], values: Values, given: int) -> Fit:
    """In a long sum the habit may show at every step, only at the last, or at any."""
    right = sum(values)
    every = totals_with(habit, cards, values)[-1]
    last = _step(habit, sum(values[:-1]), cards[-1], values[-1]) if cards[1:] else every
    totals = {values[0], _step(habit, None, cards[0], values[0])}
    for card, value in zip(cards[1:], values[1:], strict=True):
        totals = {to for at in totals for to in (at + value, _step(habit, at, card, value))}
    some = totals - {right} or {right}

    def chance(total: int) -> float:
        return (5 * (total == every) + 3 * (total == last) + 2 * (total in some) / len(some)) / 10

    return Fit(chance(given), 1 - chance(right))


def fit(habit: str, one: Evidence) -> Fit:
    return _fit(habit, one.cards, one.sum.values, one.given)


def shows(habit: str, one: Evidence) -> bool:
    return not one.is_right and fit(habit, one).given > 0


def _chance_of_slip(one: Evidence) -> float:
    """The chance that a slip gives this total.

    Each figure is for a pupil who favours that kind of slip, so together they come to more than 1.
    That keeps a favourite slip from passing for a habit.
    """
    right, values = one.sum.total, one.sum.values
    off = one.given - right
    if off == 0:
        return 0.0
    if one.given == -right:
        return 0.6
    if abs(off) == 1:
        return 0.4
    misread_a_card = any(off in (-value, -2 * value) for value in values)
    return 0.2 if misread_a_card or abs(off) <= 3 else 0.03


def support(habit: str, evidence: Iterable[Evidence]) -> float:
    """How many times likelier these sums are with the habit than with slips alone."""
    alike = Counter((fit(habit, one).given, _chance_of_slip(one), one.chosen) for one in evidence)

    def likelihood(strength: float, when_choosing: float, slip_rate: float) -> float:
        product = 1.0
        for (fits, slip, chosen), count in alike.items():
            follows = strength * when_choosing if chosen else strength
            unless_slipping = follows * fits + (1 - follows) * (slip == 0)
            slipping = min(slip_rate * slip, _MOST_BY_ONE_SLIP)
            product *= ((1 - slip_rate) * unless_slipping + slipping) ** count
        return product

    def averaged(strengths: Sequence[float]) -> float:
        pupils = [(strength, choosing) for strength in strengths for choosing in _WHEN_CHOOSING]
        return sum(
            share / len(pupils) * likelihood(strength, choosing, rate)
            for strength, choosing in pupils
            for rate, share in _SLIP_RATES.items()
        )

    return averaged(_STRENGTHS) / averaged([0])
