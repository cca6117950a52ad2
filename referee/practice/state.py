"""One learner's practice. It keeps only its latest answers, so it never grows past a fixed size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from referee.bounds import ANSWERS_KEPT
from referee.i18n.messages import Words
from referee.practice.choosing import next_puzzle
from referee.practice.dealing import TUTORIAL
from referee.practice.evidence import Evidence
from referee.practice.findings import Finding, findings
from referee.practice.puzzles import SET_SIZE, Answer, Puzzle

_FIRST_PUZZLES = tuple(TUTORIAL)
_TO_PASS = 2  # puzzles in a row at a stage


@dataclass(frozen=True, slots=True)
class Practice:
    """The names of these fields, and of `Answer`'s and the puzzles', are the stored format."""

    puzzle: Puzzle
    number: int = 1  # of `puzzle`
    answers: tuple[Answer, ...] = ()
    passed: int = 0  # `_TO_PASS` for each stage that is behind, and those so far at this one
    assignment: tuple[Puzzle, ...] = ()  # the puzzles that a teacher set last
    first: int = 1  # the number of the first of those. Sets are counted from it.
    answered: int = 0

    @property
    def tip(self) -> Words | None:
        is_tutorial = not self.assignment and self.number <= len(TUTORIAL)
        return TUTORIAL[self.puzzle] if is_tutorial else None

    @property
    def evidence(self) -> list[Evidence]:
        return [one for answer in self.answers if (one := answer.evidence)]

    def findings(self) -> list[Finding]:
        return findings(self.evidence)

    def answer_to(self, number: int) -> Answer | None:
        """None if that puzzle is still to be answered, too long ago, or before the assignment."""
        ago = self.number - number
        return self.answers[-ago] if self.first <= number and 0 < ago <= len(self.answers) else None

    def answers_from(self, number: int) -> list[Answer]:
        """The answers to a set's worth of puzzles, starting with this one."""
        return [*filter(None, map(self.answer_to, range(number, number + SET_SIZE)))]

    def nth(self, number: int) -> int:
        """Where that puzzle comes in its set, from 1."""
        return (number - self.first) % SET_SIZE + 1

    def assigned(self, puzzles: Sequence[Puzzle]) -> "Practice":
        """With these as a new set, at once. Setting the same ones again changes nothing.

        The present puzzle's number is skipped, so that a late answer to it can't count for another.
        """
        if (assignment := tuple(puzzles)) == self.assignment:
            return self
        first = self.number + 1
        return replace(self, puzzle=puzzles[0], number=first, assignment=assignment, first=first)

    def after(self, answer: Answer, chance: Random) -> "Practice":
        kept = (*self.answers, answer)[-ANSWERS_KEPT:]
        done = replace(
            self,
            number=self.number + 1,
            answers=kept,
            passed=self._passed(answer),
            answered=self.answered + 1,
        )
        if to_come := (self.assignment or _FIRST_PUZZLES)[done.number - self.first :]:
            return replace(done, puzzle=to_come[0])
        stage, habits = done.passed // _TO_PASS, [finding.code for finding in done.findings()]
        return replace(done, puzzle=next_puzzle(done.number, stage, done.answers, habits, chance))

    def _passed(self, answer: Answer) -> int:
        stage = self.passed // _TO_PASS
        if answer.puzzle.stage != stage or self.tip:
            return self.passed
        return self.passed + 1 if answer.is_right else stage * _TO_PASS


NEW = Practice(_FIRST_PUZZLES[0])
