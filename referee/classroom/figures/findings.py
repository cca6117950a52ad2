"""Who needs what: each pupil's sums, from lessons and from practice, and what they show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from referee.classroom.figures.progress import Played
from referee.classroom.register import Register
from referee.games import GAMES
from referee.pacing import paced
from referee.practice.evidence import Evidence, skill
from referee.practice.findings import WINDOW, Finding, findings
from referee.practice.puzzles import SET_SIZE
from referee.practice.state import Practice
from referee.practice.wording import WORDS, Wording

# Seven turns in ten are draws whoever plays, so a shorter run may be only bad luck.
_DRAWS_THAT_TELL = 12


@dataclass
class Learner:
    """What is known of one pupil's adding."""

    id: int
    label: str
    practice: Practice | None
    at_tables: list[Evidence] = field(default_factory=list)  # from their latest lessons
    idle_draws: int = 0  # in the lessons since they last tried a sum

    @cached_property
    def evidence(self) -> list[Evidence]:
        return [*self.at_tables, *(self.practice.evidence if self.practice else ())]

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.evidence)

    @cached_property
    def skill(self) -> float | None:
        """From 0 to 1. None if nothing is known of it."""
        if self.evidence:
            return skill(self.evidence)
        return 0 if self.only_draws else None

    @property
    def only_draws(self) -> bool:
        return self.idle_draws >= _DRAWS_THAT_TELL

    @property
    def puzzles_done(self) -> int:
        return self.practice.answered if self.practice else 0

    @property
    def latest_marks(self) -> list[bool]:
        """Whether each of the latest puzzles was right, since the teacher last set some."""
        answers = (
            self.practice.answers_from(self.practice.number - SET_SIZE) if self.practice else ()
        )
        return [answer.is_right for answer in answers]


class FindingGroup(NamedTuple):
    """The pupils who have the same finding."""

    code: str
    words: Wording
    pupils: list[tuple[Learner, Finding]]

    @property
    def is_shared(self) -> bool:
        return len(self.pupils) > 1

    @property
    def ids(self) -> list[int]:
        return [learner.id for learner, _finding in self.pupils]


def learners(
    register: Register, tables: Sequence[Played], practices: Mapping[int, Practice]
) -> dict[int, Learner]:
    """By pupil. `tables` are earliest first, and are read only as far back as findings look."""
    found = {id_: Learner(id_, name, practices.get(id_)) for id_, name in register.labels().items()}
    has_tried: set[int] = set()
    for played in paced(reversed(tables)):
        for player, counts in played.figures.items():
            if not (learner := found.get(played.group.pupils.get(player, 0))):
                continue
            if counts["sums"]:
                has_tried.add(learner.id)
                if len(learner.at_tables) < WINDOW:
                    learner.at_tables += played.evidence_of(player)
            elif learner.id not in has_tried:
                learner.idle_draws += GAMES[played.lesson.game].teaching.turns(counts)[1]
    return found


def by_finding(pupils: Iterable[Learner]) -> dict[str, FindingGroup]:
    """By code, the finding that most pupils have first."""
    groups = [FindingGroup(code, words, []) for code, words in WORDS.items()]
    members = {group.code: group.pupils for group in groups}
    for learner in paced(pupils):
        for finding in learner.findings:
            members[finding.code].append((learner, finding))
    groups.sort(key=lambda group: -len(group.pupils))
    return {group.code: group for group in groups if group.pupils}


def skills(pupils: Iterable[Learner]) -> dict[int, float]:
    return {pupil.id: pupil.skill for pupil in paced(pupils) if pupil.skill is not None}
