"""Simulated pupils. Their habits are written out here apart from the product's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from referee.practice.puzzles import Add, Answer, Puzzle, values_of
from referee.practice.state import NEW, Practice

Slip = Callable[[Sequence[int], Random], int]

SLIPS: dict[str, Slip] = {
    "near": lambda values, chance: sum(values) + chance.choice((-3, -2, -1, 1, 2, 3)),
    "by one": lambda values, chance: sum(values) + chance.choice((-1, 1)),
    "anywhere": lambda values, chance: chance.randint(-20, 20),
    "sign of the total": lambda values, chance: -sum(values),
    "sign of a card": lambda values, chance: sum(values) - 2 * chance.choice(values),
}


def step(habit: str | None, a: int, b: int) -> int:
    forward = 1 if b > 0 else -1
    match habit:
        case "ignores_signs" if a < 0 or b < 0:
            return abs(a) + abs(b)
        case "adds_then_minus" if min(a, b) < 0 < max(a, b):
            return -abs(a) - abs(b)
        case "two_negatives" if max(a, b) < 0:
            return -a - b
        case "wrong_sign" if min(a, b) < 0 < max(a, b):
            return -a - b
        case "skips_zero" if min(a, a + b) < 0 < max(a, a + b):
            return a + b + forward
        case "counts_the_start":
            return a + b - forward
    return a + b


@dataclass(frozen=True)
class Pupil:
    habit: str | None = None
    strength: float = 4 / 5  # how often the habit shows
    slip_rate: float = 1 / 12
    slip: str = "near"
    harder_by: float = 0  # what each stage adds to the rate of slips
    steps: str = "every"  # where it shows in a long sum: "every", "last", or "any" by chance
    makes: str = "by habit"  # how the pupil makes a target; or "soundly", or "gives up"

    def answer(self, puzzle: Puzzle, chance: Random) -> Answer:
        values = values_of(puzzle.cards)
        slips = chance.random() < self.slip_rate + self.harder_by * puzzle.stage
        habit = self.habit if self.steps == "any" or chance.random() < self.strength else None
        if isinstance(puzzle, Add):
            total = SLIPS[self.slip](values, chance) if slips else self._add(habit, values, chance)
            return Answer(puzzle, total=total)
        if self.makes == "gives up":
            return Answer(puzzle)
        habit = None if self.makes == "soundly" else habit
        sizes = range(len(values), 0, -1)
        sets = [cards for size in sizes for cards in combinations(puzzle.hand, size)]
        found = (one for one in sets if self._add(habit, values_of(one), chance) == puzzle.target)
        return Answer(puzzle, cards=chance.choice(sets) if slips else next(found, ()))

    def _add(self, habit: str | None, values: Sequence[int], chance: Random) -> int:
        if habit == "court_values":
            is_misread = self.steps != "any" or chance.random() < self.strength
            return sum(max(-10, min(value, 10)) if is_misread else value for value in values)
        total = values[0]
        for position, value in enumerate(values[1:], 2):
            skipped = {"last": position < len(values), "any": chance.random() > self.strength}
            total = step(None if skipped.get(self.steps) else habit, total, value)
        return total

    def practise(self, puzzles: int, chance: Random, practice: Practice = NEW) -> Practice:
        for _puzzle in range(puzzles):
            practice = practice.after(self.answer(practice.puzzle, chance), chance)
        return practice
