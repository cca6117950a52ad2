"""Pupils with known habits, who play a lesson of sums only through the API."""

from itertools import combinations

from referee.cards import CARDS
from tests.support.people.real_tables import worth

IGNORING_SIGNS = ("2b 3r", "4r Ab", "3b 2r", "Ar 4b", "2r 3r", "Ar 4r")  # each is "5"


def never_mixes(values):
    return sum(values) if min(values) * max(values) > 0 else None


def only_matches(values):
    return values[0] if len(values) == 1 else None


def ignore_signs(table, seat, token=None):
    """Miss a target of 5 six times, and give the entries."""
    entries = []
    for cards in IGNORING_SIGNS:
        assert table.send("discard", token, seat=seat, cards=cards).status == 422
        entries.append(table.view()["version"])
    return entries


def play(room, habits, chance, turns):
    """A habit, by name, gives what the pupil makes of some values, or None if they won't try."""
    for number, names in room.seating().items():
        table, top = room.table(number), "5b"
        table.act("deal", top=top)
        for _turn in range(turns):
            for seat, name in enumerate(names.split()):
                hand = chance.sample([card for card in sorted(CARDS) if card != top] + [top], 7)
                habit = habits.get(name, sum)
                for cards in (one for size in (2, 3, 1) for one in combinations(hand, size)):
                    if habit(list(map(worth, cards))) == worth(top):
                        if table.send("discard", seat=seat, cards=cards).status == 200:
                            top = cards[-1]
                        break
