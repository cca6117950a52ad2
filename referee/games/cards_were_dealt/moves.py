"""The game's moves as they are sent, and the facts that are ruled on them and stored."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from referee.cards import Rank
from referee.games.cards_were_dealt.characters import HAND, PILES
from referee.games.rulings import SCORED
from referee.schema.codec import Count, OneOf, Seat, tag_union
from referee.schema.forms import Cards, ListOf, Nested, OneCard, Option, SeatNumber, Whole

DRAFT, POWERS = "draft", "powers"
HIGHEST_SCORE = 10_000

Pile = Annotated[str, OneOf(PILES)]
Mover = Annotated[Seat, SeatNumber()]
Source = Annotated[Seat, SeatNumber(sent_as="from", about="The seat that has the card.")]


@dataclass(frozen=True, slots=True)
class Become:
    """The character card that a seat turned up."""

    TAG: ClassVar = "character"
    PHASES: ClassVar = (DRAFT,)
    seat: Mover
    card: Annotated[Rank, OneCard()]


@dataclass(frozen=True, slots=True)
class Pick:
    """Cards drafted. They are secret, so only the seat's holder can enter them."""

    PHASES: ClassVar = (DRAFT,)
    seat: Mover
    cards: Annotated[tuple[Rank, ...], Cards()]
    pile: Annotated[Pile | None, Option(PILES, about="Without it, each card is sorted.")] = None


@dataclass(frozen=True, slots=True)
class Done:
    """Ends a seat's picks."""

    PHASES: ClassVar = (DRAFT,)
    seat: Mover


@dataclass(frozen=True, slots=True)
class Steal:
    """Takes a card with a power."""

    PHASES: ClassVar = (POWERS,)
    seat: Mover
    source: Source
    pile: Annotated[Pile, Option(PILES)]
    card: Annotated[Rank, OneCard()]


@dataclass(frozen=True, slots=True)
class Remove:
    """A Queen Boss sends a card from a hand to its owner's discards."""

    PHASES: ClassVar = (POWERS,)
    seat: Mover
    source: Source
    card: Annotated[Rank, OneCard()]

    @property
    def pile(self) -> str:
        return HAND


@dataclass(frozen=True, slots=True)
class Pass:
    """Ends a seat's power."""

    PHASES: ClassVar = (POWERS,)
    seat: Mover


@dataclass(frozen=True, slots=True)
class RealPile:
    """What one of a seat's piles really holds."""

    seat: Mover
    pile: Annotated[Pile, Option(PILES)]
    cards: Annotated[tuple[Rank, ...], Cards(may_be_empty=True)]


@dataclass(frozen=True, slots=True)
class Set:
    """The real table is right: whatever is given replaces what the referee had."""

    PHASES: ClassVar = (DRAFT, POWERS, SCORED)
    seat: Annotated[Seat | None, SeatNumber(about="Whose `pile` holds `cards`.")] = None
    pile: Annotated[Pile | None, Option(PILES)] = None
    cards: Annotated[tuple[Rank, ...] | None, Cards(may_be_empty=True)] = None
    piles: Annotated[
        tuple[RealPile, ...],
        ListOf(Nested(RealPile), about="Several piles. While they are secret, one seat's only."),
    ] = ()
    turn: Annotated[Seat | None, SeatNumber(about="As the move `turn`.")] = None

    @property
    def all_piles(self) -> tuple[RealPile, ...]:
        if self.seat is None or self.pile is None or self.cards is None:
            return self.piles
        return (RealPile(self.seat, self.pile, self.cards), *self.piles)


@dataclass(frozen=True, slots=True)
class Scores:
    """Scores the round from totals that the players added up themselves."""

    PHASES: ClassVar = (DRAFT, POWERS)
    scores: Annotated[tuple[int, ...], ListOf(Whole(0, HIGHEST_SCORE), about="One for each seat.")]


@dataclass(frozen=True, slots=True)
class Turn:
    """The real table is right: this seat is using its power."""

    PHASES: ClassVar = (POWERS, SCORED)
    seat: Mover


FORMS = (Become, Pick, Done, Steal, Remove, Pass, Set, Turn, Scores)
Action = Become | Pick | Done | Steal | Remove | Pass | Set | Turn | Scores
Use = Steal | Remove
tag_union(Action, "type")


@dataclass(frozen=True, slots=True)
class Facts:
    action: Action
    # Stored with a character: how many picks each seat makes, unless the stacks are uneven.
    share: Count | None = None
    kept: tuple[bool, ...] = ()  # for each card picked, whether it went to the hand
    returned: bool = False  # a card pulled blind was out of range
    # A `set`'s piles, sorted for a character corrected since.
    sorted_again: tuple[RealPile, ...] = ()
