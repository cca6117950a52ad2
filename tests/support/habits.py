"""Pupils with known habits, who play a lesson of sums only through the API."""

from itertools import combinations

from referee.cards import CARDS, rank_of

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def worth(card):
    return (RANKS.index(rank_of(card)) + 1) * (1 if card.endswith("b") else -1)


def adds_well(values):
    return sum(values)


def ignores_signs(values):
    return sum(map(abs, values))


def counts_courts_as_ten(values):
    return sum(max(-10, min(value, 10)) for value in values)


def never_mixes(values):
    return sum(values) if min(values) * max(values) > 0 else None


def only_matches(values):
    return values[0] if len(values) == 1 else None


def play(room, habits, chance, turns=50):
    """A habit, by name, gives what the pupil makes of some values, or None if they won't try."""
    for number, names in room.seating().items():
        table, top = room.table(number), "5b"
        table.act("deal", top=top)
        for _turn in range(turns):
            for seat, name in enumerate(names.split()):
                hand = chance.sample([card for card in sorted(CARDS) if card != top] + [top], 7)
                habit = habits.get(name, adds_well)
                for cards in (one for size in (2, 3, 1) for one in combinations(hand, size)):
                    if habit(list(map(worth, cards))) == worth(top):
                        if table.send("discard", seat=seat, cards=cards).status == 200:
                            top = cards[-1]
                        break
