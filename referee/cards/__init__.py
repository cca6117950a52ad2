"""Cards, as they are written and named.

A rank is `A`, `2` … `10`, `J`, `Q`, `K` or `Joker`. Where colour matters, a card is a rank
followed by `b` or `r`.
"""

from dataclasses import dataclass
from typing import Annotated

from referee.cards import card_words
from referee.i18n.messages import Words, _, language
from referee.schema.codec import OneOf

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
NUMBER_RANKS = RANKS[1:10]
JOKER = "Joker"
FACE_VALUES = {rank: value for value, rank in enumerate(RANKS, 1)} | {JOKER: 0}
COLOURS = {"b": "black", "r": "red"}
CARDS = tuple(rank + colour for colour in COLOURS for rank in RANKS)

Rank = Annotated[str, OneOf((*RANKS, JOKER))]
Card = Annotated[str, OneOf(CARDS)]


def rank_of(card: Card) -> Rank:
    return card[:-1]


def colour_of(card: Card) -> str:
    return COLOURS[card[-1]]


@dataclass(frozen=True, slots=True)
class Printed(Words):
    """A rank as the viewer's cards print it, perhaps with more after it: “Q”, “D = 12”."""

    rank: Rank
    then: str = ""

    def __str__(self) -> str:
        names = {**dict(zip("JQK", language.get().courts, strict=True)), JOKER: _("Joker")}
        return f"{names.get(self.rank, self.rank)}{self.then}"


def worth_of(rank: Rank, worth: int) -> Words:
    return Printed(rank, f"\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{worth}")


def card_name(card: Card | Rank) -> str:
    """Its name in the viewer's language. Sentences use `card_words` instead."""
    return str(card_words.named(card))
