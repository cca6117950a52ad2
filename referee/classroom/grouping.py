"""Who sits with whom. Nobody is left alone at a table."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import count, islice
from random import Random
from statistics import median
from typing import NamedTuple, TypeVar

from referee.errors import Refusal
from referee.i18n.messages import _

T = TypeVar("T")

Tables = dict[int, list[int]]  # the pupils at each, by its number

KEEP, SHUFFLE, ALIKE, MIXED = WAYS = ("keep", "shuffle", "alike", "mixed")


class Sizes(NamedTuple):
    usual: int
    most: int  # the largest table that the game and its rules allow


def even_tables(names: Sequence[T], per_table: int) -> list[list[T]]:
    """The fewest tables, in roster order, their sizes differing by one at most."""
    if len(names) < 2:
        raise Refusal("bad_rules", _("A class needs at least two names, one on each line."))
    count = math.ceil(len(names) / per_table)
    size, larger = divmod(len(names), count)
    if size < 2:
        message = _(
            "With %(most)s to a table, one of %(pupils)s pupils would sit alone. "
            "Allow one more at a table.",
            most=per_table,
            pupils=len(names),
        )
        raise Refusal("bad_rules", message)
    sizes = [size + 1] * larger + [size] * (count - larger)
    waiting = iter(names)
    return [list(islice(waiting, size)) for size in sizes]


def kept(pupils: Sequence[int], before: Mapping[int, Sequence[int]], sizes: Sizes) -> Tables:
    """Keep the tables of `before`, without absent pupils. Pupils with no table fill the gaps."""
    tables = {
        number: [pupil for pupil in group if pupil in pupils][: sizes.most]
        for number, group in before.items()
    }
    tables = {number: group for number, group in tables.items() if group}
    placed = {pupil for group in tables.values() for pupil in group}
    waiting = [pupil for pupil in pupils if pupil not in placed]
    while waiting and (gaps := [group for group in tables.values() if len(group) < sizes.usual]):
        min(gaps, key=len).append(waiting.pop(0))
    unused = (number for number in count(1) if number not in tables)
    for group in _evenly(waiting, sizes) if len(waiting) > 1 else filter(None, [waiting]):
        tables[next(unused)] = group
    return _with_company(dict(sorted(tables.items())), sizes)


def regrouped(
    way: str, pupils: Sequence[int], skills: Mapping[int, float], sizes: Sizes, chance: Random
) -> Tables:
    """New tables. A pupil whose skill isn't known yet ranks in the middle."""
    order = chance.sample(pupils, len(pupils))
    if way != SHUFFLE:
        middle = median(skills.values() or [0])
        order.sort(key=lambda pupil: skills.get(pupil, middle))
    groups = _evenly(order, sizes)
    if way == MIXED:
        groups = _dealt_to_and_fro(order, [len(group) for group in groups])
    # Neither a table's number nor the order of its names may say how anyone ranks.
    chance.shuffle(groups)
    return {number: chance.sample(group, len(group)) for number, group in enumerate(groups, 1)}


def bring_together(tables: Tables, groups: Iterable[Sequence[int]]) -> None:
    """Swap pupils until each group shares as few tables as it can. No table changes its size.

    A pupil who is in two groups sits with the first.
    """
    settled: set[int] = set()
    for group in groups:
        movable = {pupil for table in tables.values() for pupil in table} - settled
        waiting = [pupil for pupil in dict.fromkeys(group) if pupil in movable]
        while len(waiting) > 1:
            gathered = _gather(tables, waiting, settled)
            settled.update(gathered)
            waiting = [pupil for pupil in waiting if pupil not in gathered]


def _gather(tables: Tables, pupils: Sequence[int], settled: Set[int]) -> list[int]:
    """Seat as many of `pupils` as fit at the table that suits them best, and return those."""

    def room_at(table: list[int]) -> int:
        return min(len(set(table) - settled), len(pupils))

    table = max(tables.values(), key=lambda one: (room_at(one), len(set(one) & set(pupils))))
    room = room_at(table)
    if room > 2 and len(pupils) == room + 1:
        room -= 1  # or the last of them would be left on their own
    gathered = sorted(pupils, key=lambda pupil: pupil not in table)[:room]
    given_up = [seat for seat, pupil in enumerate(table) if pupil not in {*settled, *gathered}]
    for pupil, seat in zip([one for one in gathered if one not in table], given_up, strict=False):
        other = next(other for other in tables.values() if pupil in other)
        other[other.index(pupil)], table[seat] = table[seat], pupil
    return gathered


def _evenly(pupils: Sequence[int], sizes: Sizes) -> list[list[int]]:
    if sizes.usual == 2 and len(pupils) % 2 and sizes.most > 2:
        pairs = [list(pupils[at : at + 2]) for at in range(0, len(pupils) - 3, 2)]
        return [*pairs, list(pupils[-3:])]
    return even_tables(pupils, sizes.usual)


def _dealt_to_and_fro(order: Sequence[int], lengths: Sequence[int]) -> list[list[int]]:
    """Share out ranked pupils in a snake order (1, 2, 3, 3, 2, 1), so that tables are even."""
    groups: list[list[int]] = [[] for _length in lengths]
    tables = list(zip(groups, lengths, strict=True))
    waiting = iter(order)
    for _lap in range(max(lengths)):
        for group, length in tables:
            if len(group) < length:
                group.append(next(waiting))
        tables.reverse()
    return groups


def _with_company(tables: Tables, sizes: Sizes) -> Tables:
    """A pupil alone joins the smallest table, or is joined by one from a table that is crowded."""
    for number in reversed(list(tables)):
        alone = tables[number]
        if len(alone) != 1:
            continue
        others = [group for group in tables.values() if group is not alone]
        smallest, largest = min(others, key=len), max(others, key=len)
        is_crowded = len(smallest) >= sizes.usual and len(largest) > 2
        if is_crowded:
            alone.append(largest.pop())
        else:
            smallest.extend(tables.pop(number))
    return tables
