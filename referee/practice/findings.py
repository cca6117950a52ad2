"""The diagnosis: what a pupil's sums show, from practice and from the table together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

from referee.cards import Card
from referee.i18n.messages import Message, Text, Words
from referee.practice.evidence import Evidence
from referee.practice.habits import HABITS, fit, shows, support
from referee.practice.wording import WORDS

WINDOW = 60  # the latest sums in which habits are looked for

_LONGEST_SUM = 10  # in a longer one, a habit could give almost any total
_LEAST_EXAMPLES = 3
_LEAST_SHARE = 1 / 3  # of the sums in which the habit could have shown
_LEAST_SUPPORT = 100
_LEAST_LEAD = 4  # over another habit that explains the same sums
_MENDED_AFTER = 8  # right sums in a row in which the habit could have shown
_ENOUGH_DISCARDS = 12


class Example(TypedDict):
    cards: list[Card]
    given: Annotated[int, "The total that the pupil gave, or chose these cards to make."]
    sum: Annotated[int, "The right total."]
    written: str
    at_table: bool


class FindingShape(TypedDict):
    code: str
    message: Words
    examples: list[Example]


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    examples: tuple[Evidence, ...]  # earliest first
    out_of: int  # the sums that could have shown it

    def about(self, name: Text) -> Message:
        return WORDS[self.code].about(name)

    @property
    def to_learner(self) -> Words:
        return WORDS[self.code].to_learner

    def as_json(self, name: Text | None = None) -> FindingShape:
        """With a name, for the teacher. Without one, for the learner."""
        message = self.to_learner if name is None else self.about(name)
        return {"code": self.code, "message": message, "examples": [*map(_example, self.examples)]}


def _example(one: Evidence) -> Example:
    return {
        "cards": list(one.cards),
        "given": one.given,
        "sum": one.sum.total,
        "written": one.written,
        "at_table": one.at_table,
    }


def findings(evidence: Iterable[Evidence]) -> list[Finding]:
    """The habits, best supported first, and then what the pupil never plays."""
    in_order = sorted(evidence, key=lambda one: one.at)
    return [*_habits(_sums(in_order)), *_never_played(in_order)]


def suspicions(in_order: Sequence[Evidence]) -> dict[str, float]:
    """Each habit's `support`, since the pupil last showed that they don't have it."""
    sums = _sums(in_order)
    return {habit: support(habit, _since_mended(habit, sums)) for habit in HABITS}


def _sums(in_order: Sequence[Evidence]) -> list[Evidence]:
    """The latest sums that bear on habits. One wrong answer given twice running counts once."""
    sums: list[Evidence] = []
    for one in in_order:
        only_matches = len(one.cards) == 1 and one.is_right
        repeats = bool(sums) and _wrong_answer(one) == _wrong_answer(sums[-1]) is not None
        if not (only_matches or repeats or one.sum.minus or len(one.cards) > _LONGEST_SUM):
            sums.append(one)
    return sums[-WINDOW:]


def _wrong_answer(one: Evidence) -> tuple[int, ...] | None:
    return None if one.is_right else (*sorted(one.sum.values), one.given)


def _habits(sums: Sequence[Evidence]) -> list[Finding]:
    """The likeliest habit takes the sums that it explains. Any other must stand on the rest."""
    wrong = [one for one in sums if not one.is_right]
    shown = {habit: {one for one in wrong if shows(habit, one)} for habit in HABITS}
    supports = {
        habit: support(habit, sums) for habit in HABITS if len(shown[habit]) >= _LEAST_EXAMPLES
    }
    if not supports:
        return []
    best = max(supports, key=supports.__getitem__)
    others = _habits([one for one in sums if one not in shown[best]])
    theirs = {one for other in others for one in other.examples}
    finding = _finding(best, _since_mended(best, [one for one in sums if one not in theirs]))
    return [finding, *others] if finding and _leads(best, supports, shown) else others


def _leads(best: str, supports: Mapping[str, float], shown: Mapping[str, set[Evidence]]) -> bool:
    return all(
        supports[best] >= _LEAST_LEAD * supports[rival]
        for rival in supports
        if rival != best and 2 * len(shown[rival] & shown[best]) > len(shown[best])
    )


def _finding(habit: str, sums: Sequence[Evidence]) -> Finding | None:
    examples = tuple(one for one in sums if shows(habit, one))
    chances = [_chance_to_show(habit, one) for one in sums]
    is_convincing = (
        len(set(map(_wrong_answer, examples))) >= _LEAST_EXAMPLES
        and len(examples) >= _LEAST_SHARE * sum(chances)
        and support(habit, sums) >= _LEAST_SUPPORT
    )
    out_of = sum(chance > 0 for chance in chances)
    return Finding(habit, examples, out_of) if is_convincing else None


def _chance_to_show(habit: str, one: Evidence) -> float:
    """Cards that the pupil chose count half, since they may have kept to a safe sum."""
    return fit(habit, one).wrong / (2 if one.chosen else 1)


def _since_mended(habit: str, sums: Sequence[Evidence]) -> Sequence[Evidence]:
    """The sums from the start of the latest run that is right for long enough; else all of them."""
    run = 0.0
    for at in reversed(range(len(sums))):
        if sums[at].is_right:
            run += _chance_to_show(habit, sums[at])
        elif shows(habit, sums[at]):
            run = 0
        if run >= _MENDED_AFTER:
            return sums[at:]
    return sums


def _never_played(in_order: Sequence[Evidence]) -> list[Finding]:
    """Only a table can show this, or end it. A puzzle may leave no other way to its target."""
    chosen = [one for one in in_order if one.at_table]
    discards = [one for one in chosen if one.is_right]
    if len(discards) < _ENOUGH_DISCARDS or any(one.mixes_signs for one in chosen):
        return []
    code = "avoids_mixed_signs" if any(one.cards[1:] for one in chosen) else "single_cards"
    return [Finding(code, tuple(discards[-_ENOUGH_DISCARDS:]), _ENOUGH_DISCARDS)]
