"""A finding's real sums, as questions for a whole class. Nothing in them says whose they were."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from referee.games.zero_out.moves import Sum
from referee.games.zero_out.working import Worked, cancelled, working
from referee.practice.evidence import Evidence
from referee.practice.puzzles import RULES

_RANKS = [*"98765432A", "10", *"JQK"]  # in the order in which they make a clear example
_CARDS = [rank + colour for rank in _RANKS for colour in "br"]


class Question(NamedTuple):
    done: Evidence

    @property
    def working(self) -> Worked | None:
        """A wrong sum put right. For a right one, its total made with both signs, if it can be."""
        done = self.done
        if not done.is_right:
            return working(done.cards, replace(done.sum, target=done.sum.total))
        for cards in chain(product(_CARDS, repeat=2), product(_CARDS, repeat=3)):
            values = tuple(RULES.worth[card] for card in cards)
            goes_past_and_back = values[0] * done.given > 0 > values[-1] * done.given
            if sum(values) == done.given and goes_past_and_back and not cancelled(values):
                return working(cards, Sum(values, (), done.given))
        return None


def questions(examples: Iterable[Evidence]) -> list[Question]:
    """Each different example once. The clearest come first: two cards that don't cancel."""
    different = {(one.cards, one.given): one for one in examples}.values()
    in_order = sorted(different, key=lambda one: (abs(len(one.cards) - 2), one.sum.total == 0))
    return [Question(one) for one in in_order]
