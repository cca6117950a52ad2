"""The game's actions, the facts ruled on them, and how they are read from a request."""

from dataclasses import dataclass
from typing import Annotated

from referee.cards import Rank
from referee.codec import OneOf, Seat, tag_union
from referee.fields import Fields, one_card, some_cards
from referee.games.cards_were_dealt.characters import HAND, PILES
from referee.reader import read_ranks

Pile = Annotated[str, OneOf(PILES)]


@dataclass(frozen=True, slots=True)
class Character:
    seat: Seat
    card: Rank


@dataclass(frozen=True, slots=True)
class Pick:
    seat: Seat
    cards: tuple[Rank, ...]
    pile: Pile | None = None


@dataclass(frozen=True, slots=True)
class Done:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Steal:
    seat: Seat
    source: Seat
    pile: Pile
    card: Rank


@dataclass(frozen=True, slots=True)
class Remove:
    seat: Seat
    source: Seat
    card: Rank

    @property
    def pile(self) -> str:
        return HAND


@dataclass(frozen=True, slots=True)
class Pass:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Set:
    """The real table is right: this is what one of a seat's piles holds."""

    seat: Seat
    pile: Pile
    cards: tuple[Rank, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """The real table is right: this seat is using its power."""

    seat: Seat


Action = Character | Pick | Done | Steal | Remove | Pass | Set | Turn
tag_union(Action, "type")


@dataclass(frozen=True, slots=True)
class Facts:
    action: Action
    kept: tuple[bool, ...] = ()  # for each card picked, whether it went to the hand
    returned: bool = False  # a card pulled blind was out of range


def read(players: int, kind: str, fields: Fields) -> Action:
    seat = fields.seat(players)

    def card() -> Rank:
        return one_card(read_ranks(fields.raw("card")))

    match kind:
        case "character":
            return Character(seat, card())
        case "pick":
            pile = fields.choice("pile", PILES) if "pile" in fields else None
            return Pick(seat, some_cards(read_ranks(fields.raw("cards"))), pile)
        case "steal":
            return Steal(seat, fields.seat(players, "from"), fields.choice("pile", PILES), card())
        case "remove":
            return Remove(seat, fields.seat(players, "from"), card())
        case "set":
            return Set(seat, fields.choice("pile", PILES), read_ranks(fields.raw("cards")))
        case "done":
            return Done(seat)
        case "turn":
            return Turn(seat)
    return Pass(seat)
