"""The largest legal discard in a hand: subset sum, by dynamic programming over bit sets.

For n cards whose values add up to at most V in size, it takes O(n²) shifts of 2V-bit integers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from referee.cards import Card
from referee.games.zero_out.state import State


class Solution(NamedTuple):
    """Positions in the hand. At least one card is added, since a sum has to start somewhere."""

    added: tuple[int, ...]
    subtracted: tuple[int, ...]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.subtracted)


# A set of totals is an integer, in which bit `zero + t` is set if the total t can be made. Adding a
# card to every total in the set is then one shift.
#
# For each number of cards there are two sets, because a discard can't begin with a subtraction:
# the totals made by subtracting alone, and those made with at least one card added.
Reach = list[tuple[int, int]]


def solve(state: State, hand: Sequence[Card], most: int | None = None) -> Solution | None:
    rules = state.rules
    values = [rules.worth[card] for card in hand]
    return best_discard(
        values, state.target, subtract=rules.subtract, min_cards=rules.min_cards, most=most
    )


def arrange(hand: Sequence[Card], solution: Solution) -> tuple[tuple[Card, ...], tuple[int, ...]]:
    """A solution as a discard's `cards` and `minus`."""
    cards = tuple(hand[at] for at in solution.added + solution.subtracted)
    return cards, tuple(range(len(solution.added), len(cards)))


def best_discard(
    values: Sequence[int],
    target: int,
    *,
    subtract: bool = False,
    min_cards: int = 1,
    most: int | None = None,
) -> Solution | None:
    """With `most`, only sums of up to that many cards are found."""
    zero = sum(map(abs, values))  # the bit of the total 0; no total is further below it
    if abs(target) > zero:
        return None
    largest = min(len(values), most or len(values))
    no_cards: Reach = [(1 << zero, 0)]
    reaches = [no_cards]  # at index n, what the first n cards can make
    for value in values:
        reaches.append(_with_card(reaches[-1], value, subtract)[: largest + 1])
    smallest = min(min_cards, len(values))  # a whole hand is always enough
    for size in reversed(range(smallest, largest + 1)):
        _only_subtracted, some_added = reaches[-1][size]
        if _has(some_added, zero + target):
            return _trace(reaches, values, size, zero + target, subtract)
    return None


def _with_card(reach: Reach, value: int, subtract: bool) -> Reach:
    """What can be made once one more card may be left out, added or subtracted."""
    left_out = [*reach, (0, 0)]
    extended = [left_out[0]]
    for size in range(1, len(left_out)):
        only_subtracted, some_added = left_out[size]
        only_subtracted_before, some_added_before = reach[size - 1]
        some_added |= _shift(only_subtracted_before | some_added_before, value)
        if subtract:
            only_subtracted |= _shift(only_subtracted_before, -value)
            some_added |= _shift(some_added_before, -value)
        extended.append((only_subtracted, some_added))
    return extended


def _shift(totals: int, by: int) -> int:
    return totals << by if by >= 0 else totals >> -by


def _has(totals: int, bit: int) -> bool:
    return bit >= 0 and (totals >> bit) & 1 == 1


def _trace(
    reaches: list[Reach], values: Sequence[int], size: int, bit: int, subtract: bool
) -> Solution:
    """Find the cards: going back from the last, use each if those before it can make the rest."""
    added: list[int] = []
    subtracted: list[int] = []
    for at in reversed(range(len(values))):
        if size == 0:
            break
        only_subtracted, some_added = reaches[at][size - 1]
        any_total = only_subtracted | some_added
        # Until some card has been added, one of the earlier cards has to be.
        before_subtracting = any_total if added else some_added
        if _has(any_total, bit - values[at]):
            added.append(at)
            bit -= values[at]
            size -= 1
        elif subtract and _has(before_subtracting, bit + values[at]):
            subtracted.append(at)
            bit += values[at]
            size -= 1
    return Solution(tuple(reversed(added)), tuple(reversed(subtracted)))
