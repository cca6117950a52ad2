"""The five characters, in the order in which they use their powers."""

from collections.abc import Callable
from dataclasses import dataclass

HAND, DISCARDS = "hand", "discards"
PILES = (HAND, DISCARDS)


@dataclass(frozen=True)
class Limit:
    words: str
    allows: Callable[[int], bool]


ANY = Limit("any value", lambda value: True)


@dataclass(frozen=True)
class Role:
    name: str
    keeps: Limit
    power: str
    takes: int
    reaches: tuple[str, ...]
    may_take: Limit = ANY
    removes: int = 0
    stopped_by: str | None = None  # the character whose hand this one can't take from


ROLES = {
    "Q": Role(
        "Queen Boss",
        keeps=Limit("even cards", lambda value: value % 2 == 0),
        power="Take a card from a hand (not a King Pin's), and remove one to its owner's discards.",
        takes=1,
        reaches=(HAND,),
        removes=1,
        stopped_by="K",
    ),
    "K": Role(
        "King Pin",
        keeps=Limit("7 or higher", lambda value: value >= 7),
        power="Take two cards of 7 or lower, from hands or discards.",
        takes=2,
        reaches=PILES,
        may_take=Limit("7 or lower", lambda value: value <= 7),
    ),
    "J": Role(
        "Jack of All Trades",
        keeps=Limit("7 or lower", lambda value: value <= 7),
        power="Take two cards of 8 or higher, from discards only.",
        takes=2,
        reaches=(DISCARDS,),
        may_take=Limit("8 or higher", lambda value: value >= 8),
    ),
    "A": Role(
        "The Ace",
        keeps=Limit("odd cards and 10s", lambda value: value % 2 == 1 or value == 10),
        power="Take any one card, from a hand or discards.",
        takes=1,
        reaches=PILES,
    ),
    "Joker": Role(
        "Joke of Society",
        keeps=Limit("5 or lower", lambda value: value <= 5),
        power="Take any one card from discards.",
        takes=1,
        reaches=(DISCARDS,),
    ),
}
