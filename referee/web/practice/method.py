"""An answer worked through on the number line, one jump at a time."""

from dataclasses import dataclass

from referee.cards import Card
from referee.games.protocol import Json
from referee.i18n.messages import Words, _, signed
from referee.practice.puzzles import Add, Answer

_FURTHEST = 50  # a total beyond this isn't drawn, as it would squeeze the jumps into a corner


@dataclass(frozen=True, slots=True)
class Step:
    card: Card
    words: Words
    lands_on: int
    remark: Words | None  # on the jump where the learner's way parted from the right one


@dataclass(frozen=True, slots=True)
class Method:
    working: Json  # with only the jumps shown so far, on the scale of them all
    steps: list[Step]
    to_come: list[Card]

    @property
    def is_finished(self) -> bool:
        return not self.to_come


def method(answer: Answer, shown: int) -> Method | None:
    """The first jumps of a wrong answer, or all those of a right one. None if there are none."""
    if (whole := answer.working) is None:
        return None
    jumps = whole["jumps"] if answer.is_right else whole["jumps"][: max(shown, 1)]
    to_come = [jump["card"] for jump in whole["jumps"][len(jumps) :]]
    working: Json = {**whole, "jumps": jumps, "sum": jumps[-1]["to"]}
    stops = [0, *(jump["to"] for jump in whole["jumps"])]
    if isinstance(answer.puzzle, Add) and abs(answer.total) > _FURTHEST:
        working |= {"low": min(stops), "high": max(stops), "target": working["sum"]}
    if to_come or isinstance(answer.puzzle, Add):
        working["distance"] = 0  # no gap is drawn
    steps = [
        Step(jump["card"], _in_words(jump["from"], jump["to"]), jump["to"], _remark(answer, at))
        for at, jump in enumerate(jumps)
    ]
    return Method(working, steps, to_come)


def _in_words(start: int, end: int) -> Words:
    size = abs(end - start)
    if start * end < 0:
        parts = {"size": size, "first": abs(start), "rest": abs(end)}
        if end > 0:
            return _("Jump %(size)s to the right: %(first)s to zero, and %(rest)s more", **parts)
        return _("Jump %(size)s to the left: %(first)s to zero, and %(rest)s more", **parts)
    if end > start:
        return _("Jump %(size)s to the right", size=size)
    return _("Jump %(size)s to the left", size=size)


def _remark(answer: Answer, at: int) -> Words | None:
    if answer.parted != at:
        return None
    if at == len(answer.puzzle.cards) - 1:
        return _("✗ Here you went to %(total)s.", total=signed(answer.total))
    return _("✗ This jump is probably where it went wrong.")


def ruling(answer: Answer) -> Words:
    """What is said of an answer before any jump is shown."""
    if isinstance(answer.puzzle, Add):
        if answer.is_right:
            return _("✓ That's right!")
        return _("✗ Not %(total)s", total=signed(answer.total))
    target = signed(answer.puzzle.target)
    if answer.star:
        return _("★ Right, and with the most cards!")
    if answer.is_right:
        return _("✓ That's right!") if answer.cards else _("✓ Right! In a game you would draw.")
    if answer.cards:
        return _("✗ Those don't make %(target)s", target=target)
    return _("✗ You can make %(target)s", target=target)
