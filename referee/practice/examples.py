"""A finding's real sums, as questions for a whole class. Nothing in them says whose they were."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from referee.games.zero_out.moves import Sum
from referee.games.zero_out.working import Worked, working
from referee.practice.evidence import Evidence
from referee.practice.puzzles import RULES

_NUMBER_CARDS = [rank + colour for rank in "98765432A" for colour in "br"]


class Question(NamedTuple):
    done: Evidence

    @property
    def working(self) -> Worked | None:
        """A wrong sum put right. For a right one, its total made with both signs, if it can be."""
        done = self.done
        if not done.is_right:
            return working(done.cards, replace(done.sum, target=done.sum.total))
        for cards in chain(product(_NUMBER_CARDS, repeat=2), product(_NUMBER_CARDS, repeat=3)):
            values = tuple(RULES.worth[card] for card in cards)
            if sum(values) == done.given and min(values) < 0 < max(values):
                return working(cards, Sum(values, (), done.given))
        return None


def questions(examples: Iterable[Evidence]) -> list[Question]:
    """Each different example once. The clearest come first: two cards that don't cancel."""
    different = {(one.cards, one.given): one for one in examples}.values()
    in_order = sorted(different, key=lambda one: (abs(len(one.cards) - 2), one.sum.total == 0))
    return [Question(one) for one in in_order]
