"""Zero Out's moves as they are sent, and the facts that are ruled on them and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Annotated, ClassVar

from referee import bounds
from referee.cards import Card
from referee.games.rulings import SCORED
from referee.games.zero_out.settings import Rules
from referee.schema.codec import Count, OneOf, Seat, tag_union
from referee.schema.forms import Cards, Flag, ListOf, Nested, OneCard, SeatNumber, Whole

DEAL, PLAY = "deal", "play"
MOST_FORGOTTEN = 40
LARGEST_TOTAL = 100_000


def face_up(rules: Rules) -> bool:
    return rules.face_up


def regular(rules: Rules) -> bool:
    return not rules.face_up


def totals_asked(rules: Rules) -> bool:
    return rules.running_totals


# Mending the hands and the draw pile separately can leave more cards in play than the deck has.
PileSize = Annotated[int, OneOf(range(1000))]
Forgot = Annotated[
    Count, Whole(0, MOST_FORGOTTEN, about="Draws that came first and were never entered.")
]
Drawn = Annotated[
    tuple[Card, ...],
    Cards(may_be_empty=True, only_if=face_up, about="Face-up: the cards of the forgotten draws."),
]


@dataclass(frozen=True, slots=True)
class DealForm:
    """Starts play."""

    TAG: ClassVar = "deal"
    PHASES: ClassVar = (DEAL,)
    top: Annotated[Card | None, OneCard(about="The card turned up.")] = None
    hands: Annotated[
        tuple[tuple[Card, ...], ...] | None,
        ListOf(Cards(may_be_empty=True), about="Face-up: each seat's cards."),
    ] = None
    cards: Annotated[
        tuple[Card, ...] | None,
        Cards(
            may_be_empty=True,
            only_if=face_up,
            about="Face-up, in place of the other two: every hand in order, then the top card.",
        ),
    ] = None


@dataclass(frozen=True, slots=True)
class Deal:
    top: Card
    hands: tuple[tuple[Card, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class Discard:
    """Plays cards that add up to the target."""

    PHASES: ClassVar = (PLAY,)
    seat: Annotated[
        Seat | None, SeatNumber(about="Needed while `counting`, and at a class's table.")
    ] = field(default=None, kw_only=True)
    cards: Annotated[tuple[Card, ...], Cards(about="The last one lands on top.")]
    said: Annotated[
        int | None, Whole(-LARGEST_TOTAL, LARGEST_TOTAL, about="The total that was announced.")
    ] = None
    minus: Annotated[
        tuple[Count, ...], ListOf(Whole(), about="The positions, from 0, of subtracted cards.")
    ] = ()
    forgot: Forgot = 0
    drawn: Drawn = ()
    totals: Annotated[
        tuple[int, ...],
        ListOf(
            Whole(-LARGEST_TOTAL, LARGEST_TOTAL),
            only_if=totals_asked,
            about="Under `running_totals`: the player's total after each card.",
        ),
    ] = ()

    @property
    def has_every_total(self) -> bool:
        return len(self.totals) == len(self.cards)

    @property
    def announced(self) -> int | None:
        return self.totals[-1] if self.totals else self.said


@dataclass(frozen=True, slots=True)
class Draw:
    """Takes a card, and ends the turn."""

    PHASES: ClassVar = (PLAY,)
    seat: Annotated[Seat, SeatNumber()]
    card: Annotated[
        Card | None,
        OneCard(may_be_empty=True, only_if=face_up, about="Face-up, unless there is none to draw."),
    ] = None
    forgot: Forgot = 0
    drawn: Drawn = ()
    ask_first: Annotated[
        bool,
        Flag(about="Answer with a `need` at the round's first reshuffle, or with no card left."),
    ] = False


@dataclass(frozen=True, slots=True)
class End:
    """Ends the round. The fewest cards win, or if the referee isn't `counting`, the `winners`."""

    PHASES: ClassVar = (PLAY,)
    winners: Annotated[
        tuple[Seat, ...], ListOf(SeatNumber(), about="Needed while not `counting`.")
    ] = ()


@dataclass(frozen=True, slots=True)
class TimeUp:
    """Calls time. The same as `end`, but a table that isn't `counting` is asked for its winners."""

    TAG: ClassVar = "time_up"
    PHASES: ClassVar = (PLAY,)


@dataclass(frozen=True, slots=True)
class StopCounting:
    """Sums only, for the rest of the round. For the regular version."""

    TAG: ClassVar = "stop_counting"
    PHASES: ClassVar = (DEAL, PLAY)


@dataclass(frozen=True, slots=True)
class Lap:
    """Everyone drew once more than was entered."""

    PHASES: ClassVar = (PLAY, SCORED)
    drawn: Drawn = ()


@dataclass(frozen=True, slots=True)
class CatchUp:
    """Draws that were never entered, starting with the seat whose turn it is."""

    TAG: ClassVar = "catch_up"
    PHASES: ClassVar = (PLAY,)
    draws: Annotated[Count, Whole(1, MOST_FORGOTTEN)]
    drawn: Drawn = ()


HandSize = Annotated[
    Count | None, Whole(0, bounds.CARDS_IN_ACTION, only_if=regular, about="Regular version.")
]
Hand = Annotated[
    tuple[Card, ...] | None, Cards(may_be_empty=True, only_if=face_up, about="Face-up version.")
]


@dataclass(frozen=True, slots=True)
class Holding:
    """What one seat really holds."""

    seat: Annotated[Seat, SeatNumber()]
    count: HandSize = None
    hand: Hand = None


@dataclass(frozen=True, slots=True)
class Set:
    """The real table is right: whatever is given replaces what the referee had."""

    PHASES: ClassVar = (PLAY, SCORED)
    seat: Annotated[Seat | None, SeatNumber(about="Whose `count` or `hand` is given.")] = None
    count: HandSize = None
    hand: Hand = None
    holdings: Annotated[
        tuple[Holding, ...], ListOf(Nested(Holding), about="The same, for several seats.")
    ] = ()
    top: Annotated[Card | None, OneCard()] = None
    draw_pile: Annotated[Count | None, Whole(0, bounds.CARDS_IN_ACTION)] = None
    turn: Annotated[Seat | None, SeatNumber()] = None

    @property
    def all_holdings(self) -> tuple[Holding, ...]:
        if self.seat is None:
            return self.holdings
        return (Holding(self.seat, self.count, self.hand), *self.holdings)


FORMS = (DealForm, Discard, Draw, End, TimeUp, StopCounting, Lap, CatchUp, Set)
Action = Deal | Discard | Draw | Lap | CatchUp | End | TimeUp | StopCounting | Set
tag_union(Action, "type")


@dataclass(frozen=True, slots=True)
class Drawing:
    seat: Seat
    card: Card | None = None
    reshuffled: PileSize = 0  # how many discards became the new draw pile
    empty: bool = False  # there was no card to take


@dataclass(frozen=True, slots=True)
class Sum:
    values: tuple[int, ...]
    minus: tuple[Count, ...]
    target: int

    @property
    def terms(self) -> list[int]:
        return [-value if at in self.minus else value for at, value in enumerate(self.values)]

    @property
    def steps(self) -> list[int]:
        return list(accumulate(self.terms))

    @property
    def total(self) -> int:
        return sum(self.terms if self.minus else self.values)

    def first_wrong(self, totals: Sequence[int]) -> int | None:
        """The step at which a player's running totals leave the true ones."""
        pairs = enumerate(zip(totals, self.steps, strict=False))
        return next((step for step, (given, true) in pairs if given != true), None)

    def step(self, at: int) -> "Sum":
        """One step as a sum of its own: the total so far, and the next card."""
        if at == 0:
            return Sum(self.values[:1], (), self.target)
        minus = (1,) if at in self.minus else ()
        return Sum((self.steps[at - 1], self.values[at]), minus, self.target)


@dataclass(frozen=True, slots=True)
class Facts:
    action: Action
    drawings: tuple[Drawing, ...] = ()
    sum: Sum | None = None  # left out of a miss whose working isn't shown
    larger: PileSize = 0  # the size of a larger discard that the hand held
    winners: tuple[Seat, ...] = ()
    wrong_step: Count | None = None  # the first of a discard's `totals` that is wrong
    pile_ran_out: bool = False  # the round was ended with the draw pile empty
