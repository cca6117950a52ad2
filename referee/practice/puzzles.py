"""The two kinds of puzzle, and an answer to one. Cards count as under Zero Out's Classic rules."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from referee.cards import Card
from referee.games.zero_out.judging.solver import best_discard
from referee.games.zero_out.moves import Sum
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.working import Worked, working
from referee.practice.evidence import Evidence
from referee.practice.habits import HABITS, totals_with
from referee.schema.codec import tag_union

RULES = Rules()
SET_SIZE = 10


def values_of(cards: Sequence[Card]) -> tuple[int, ...]:
    return tuple(map(RULES.worth.__getitem__, cards))


def _worked(cards: Sequence[Card], target: int) -> Worked:
    return working(cards, Sum(values_of(cards), (), target))


@dataclass(frozen=True, slots=True)
class Add:
    """Add these cards."""

    TAG: ClassVar = "add"
    cards: tuple[Card, ...]
    _: KW_ONLY
    stage: int = 0
    again: bool = False  # it was missed before

    @property
    def total(self) -> int:
        return sum(values_of(self.cards))

    @property
    def solution(self) -> tuple[Card, ...]:
        return self.cards

    @property
    def working(self) -> Worked:
        return _worked(self.cards, self.total)


@dataclass(frozen=True, slots=True)
class Make:
    """Make the target from this hand."""

    TAG: ClassVar = "make"
    hand: tuple[Card, ...]
    target: int
    _: KW_ONLY
    stage: int = 0
    again: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.hand

    @property
    def solution(self) -> tuple[Card, ...]:
        """As many cards as can be used, which may be none."""
        best = best_discard(values_of(self.hand), self.target)
        return tuple(self.hand[at] for at in best.added) if best else ()

    @property
    def working(self) -> Worked | None:
        return _worked(cards, self.target) if (cards := self.solution) else None


Puzzle = Add | Make
tag_union(Puzzle, "kind")


@dataclass(frozen=True, slots=True)
class Answer:
    """A `total` for an `Add`, or `cards` for a `Make`. No cards says that none make the target."""

    puzzle: Puzzle
    total: int = 0
    cards: tuple[Card, ...] = ()
    at: float = 0.0

    @property
    def evidence(self) -> Evidence | None:
        if isinstance(self.puzzle, Add):
            cards, given, chosen = self.puzzle.cards, self.total, False
        else:
            cards, given, chosen = self.cards, self.puzzle.target, True
        added = Sum(values_of(cards), (), given)
        return Evidence(cards, added, given, chosen, self.at) if cards else None

    @property
    def is_right(self) -> bool:
        return evidence.is_right if (evidence := self.evidence) else not self.puzzle.solution

    @property
    def star(self) -> bool:
        """Whether it makes the target with as many cards as can be used."""
        return self.is_right and 0 < len(self.cards) == len(self.puzzle.solution)

    @property
    def working(self) -> Worked | None:
        """The jumps of the cards given or chosen, with the pupil's total as their `target`.

        If no cards were chosen, it has the jumps of the solution, if there is one.
        """
        return evidence.working if (evidence := self.evidence) else self.puzzle.working

    @property
    def parted(self) -> int | None:
        """The jump, from 0, at which a wrong total left the right ones, where that can be told."""
        if not isinstance(self.puzzle, Add) or self.is_right:
            return None
        cards, values = self.puzzle.cards, values_of(self.puzzle.cards)
        right = Sum(values, (), self.total)
        ways = (totals_with(habit, cards, values) for habit in HABITS)
        jumps = {right.first_wrong(totals) for totals in ways if totals[-1] == self.total}
        if len(jumps) == 1:
            return jumps.pop()
        return 1 if len(cards) == 2 else None
