"""One sum that a pupil did, in practice or at a table, and the skill that such sums show."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from referee.cards import Card
from referee.games.zero_out.judging.rules import add_up
from referee.games.zero_out.moves import Discard, Facts, Sum
from referee.games.zero_out.state import State
from referee.games.zero_out.working import Worked, terms, working
from referee.i18n.messages import signed

_SUMS_FOR_SKILL = 60


@dataclass(frozen=True, slots=True)
class Evidence:
    cards: tuple[Card, ...]
    sum: Sum
    given: int  # the total that the pupil gave, or chose these cards to make
    chosen: bool  # whether the pupil chose the cards
    at: float
    at_table: bool = False

    @property
    def is_right(self) -> bool:
        return self.given == self.sum.total

    @property
    def mixes_signs(self) -> bool:
        return min(self.sum.values) < 0 < max(self.sum.values)

    @property
    def working(self) -> Worked:
        return working(self.cards, self.sum)

    @property
    def written(self) -> str:
        """The sum with the pupil's total: 9 + (−4) = 13"""
        return f"{' '.join(terms(self.sum))} = {signed(self.given)}"

    @property
    def row(self) -> list[Any]:
        """A sum at a table, as a class's cache holds it. A page reads thousands, so it is flat."""
        return [self.cards, self.sum.values, self.sum.minus, self.given, self.at]

    @classmethod
    def from_row(cls, row: list[Any]) -> "Evidence":
        cards, values, minus, given, at = row
        done = Sum(tuple(values), tuple(minus), given)
        return cls(tuple(cards), done, given, chosen=True, at=at, at_table=True)


def from_table(state: object, facts: object, at: float) -> Evidence | None:
    """The sum in a move or a miss that was made in `state`, if it is a discard in Zero Out."""
    if not (isinstance(state, State) and isinstance(facts, Facts)):
        return None
    if not isinstance(discard := facts.action, Discard):
        return None
    added = facts.sum or add_up(state, discard)
    given = added.target if discard.announced is None else discard.announced
    length = len(discard.cards)
    if (step := added.first_wrong(discard.totals)) is not None:
        length, given = step + 1, discard.totals[step]  # later totals only carry the mistake on
    minus = tuple(position for position in added.minus if position < length)
    done = Sum(added.values[:length], minus, given)
    return Evidence(discard.cards[:length], done, given, chosen=True, at=at, at_table=True)


def skill(evidence: Iterable[Evidence]) -> float:
    """From 0 to 1: the mean credit for the latest sums, starting from two that get half."""
    latest = sorted(evidence, key=lambda one: one.at)[-_SUMS_FOR_SKILL:]
    marks = [(0.5, 2.0), *map(_credit_and_weight, latest)]
    return sum(credit * weight for credit, weight in marks) / sum(weight for _, weight in marks)


def _credit_and_weight(one: Evidence) -> tuple[float, float]:
    """An easy sum earns little. It also weighs little, since the deal may have allowed no other."""
    if not one.is_right:
        return 0.0, 1.0
    if len(one.cards) == 1:
        return 0.1, 0.25
    return (1.0, 1.0) if one.mixes_signs else (0.6, 0.5)
