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
    queue: tuple[Puzzle, ...] = ()  # set by a teacher

    @property
    def tip(self) -> Words | None:
        return TUTORIAL.get(self.puzzle) if self.number <= len(TUTORIAL) else None

    @property
    def evidence(self) -> list[Evidence]:
        return [one for answer in self.answers if (one := answer.evidence)]

    def findings(self) -> list[Finding]:
        return findings(self.evidence)

    def answer_to(self, number: int) -> Answer | None:
        """None if that puzzle is still to be answered, or too long ago."""
        ago = self.number - number
        return self.answers[-ago] if 0 < ago <= len(self.answers) else None

    def set_of(self, number: int) -> list[Answer]:
        """The answers so far in the set that has this puzzle."""
        first = number - (number - 1) % SET_SIZE
        return [*filter(None, map(self.answer_to, range(first, first + SET_SIZE)))]

    def assigned(self, puzzles: Sequence[Puzzle]) -> "Practice":
        """With these to come next, after the present puzzle and the tutorial."""
        return replace(self, queue=tuple(puzzles))

    def after(self, answer: Answer, chance: Random) -> "Practice":
        kept = (*self.answers, answer)[-ANSWERS_KEPT:]
        done = replace(self, number=self.number + 1, answers=kept, passed=self._passed(answer))
        if done.number <= len(_FIRST_PUZZLES):
            return replace(done, puzzle=_FIRST_PUZZLES[done.number - 1])
        if done.queue:
            return replace(done, puzzle=done.queue[0], queue=done.queue[1:])
        stage, habits = done.passed // _TO_PASS, [finding.code for finding in done.findings()]
        return replace(done, puzzle=next_puzzle(done.number, stage, done.answers, habits, chance))

    def _passed(self, answer: Answer) -> int:
        stage = self.passed // _TO_PASS
        if answer.puzzle.stage != stage or self.tip:
            return self.passed
        return self.passed + 1 if answer.is_right else stage * _TO_PASS


NEW = Practice(_FIRST_PUZZLES[0])
