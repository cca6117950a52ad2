"""Zero Out's actions, the facts ruled on them, and how they are read from a request."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

from referee.cards import Card
from referee.codec import Count, OneOf, Seat, tag_union
from referee.errors import Refusal
from referee.fields import Fields, one_card, some_cards
from referee.games.zero_out.settings import Rules
from referee.reader import read_cards

MOST_FORGOTTEN = 40
LARGEST_TOTAL = 100_000

# Mending the hands and the draw pile separately can leave more cards in play than the deck has.
PileSize = Annotated[int, OneOf(range(1000))]


@dataclass(frozen=True, slots=True)
class Deal:
    top: Card
    hands: tuple[tuple[Card, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class Discard:
    seat: Seat
    cards: tuple[Card, ...]
    said: int | None = None
    minus: tuple[Count, ...] = ()
    forgot: Count = 0  # draws that came first and were never entered
    drawn: tuple[Card, ...] = ()  # their cards, in the face-up version


@dataclass(frozen=True, slots=True)
class Draw:
    seat: Seat
    card: Card | None = None
    forgot: Count = 0
    drawn: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Lap:
    """Everyone drew once more than was entered."""

    drawn: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class End:
    pass


@dataclass(frozen=True, slots=True)
class Set:
    """The real table is right: whatever is given replaces what the referee had."""

    seat: Seat | None = None
    count: Count | None = None
    hand: tuple[Card, ...] | None = None
    top: Card | None = None
    draw_pile: Count | None = None
    turn: Seat | None = None


Action = Deal | Discard | Draw | Lap | End | Set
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
        return sum(self.terms)


@dataclass(frozen=True, slots=True)
class Facts:
    action: Action
    drawings: tuple[Drawing, ...] = ()
    sum: Sum | None = None
    larger: PileSize = 0  # the size of a larger discard that the hand held
    winners: tuple[Seat, ...] = ()


def cards_in(rules: Rules, raw: object) -> tuple[Card, ...]:
    return read_cards(raw, rules.worth, rules.ranks)


def read(rules: Rules, players: int, kind: str, fields: Fields) -> Action:
    if kind == "deal":
        return _read_deal(rules, players, fields)
    if kind == "end":
        return End()
    if kind == "set":
        return _read_set(rules, players, fields)
    drawn = cards_in(rules, fields.raw("drawn")) if rules.face_up and "drawn" in fields else ()
    if kind == "lap":
        return Lap(drawn)
    seat = fields.seat(players)
    forgot = fields.number("forgot", 0, MOST_FORGOTTEN) if "forgot" in fields else 0
    if drawn and not forgot:
        raise Refusal("bad_request", "“drawn” needs “forgot”: how many draws were never entered.")
    if kind == "draw":
        named = cards_in(rules, fields.raw("card")) if rules.face_up and "card" in fields else ()
        return Draw(seat, one_card(named) if named else None, forgot, drawn)
    cards = some_cards(cards_in(rules, fields.raw("cards")))
    said = fields.number("said", -LARGEST_TOTAL, LARGEST_TOTAL) if "said" in fields else None
    return Discard(seat, cards, said, _read_minus(rules, len(cards), fields), forgot, drawn)


def _read_deal(rules: Rules, players: int, fields: Fields) -> Deal:
    if not rules.face_up:
        if "hands" in fields:
            raise Refusal("bad_request", "Hands are entered only in the face-up version.")
        return Deal(one_card(cards_in(rules, fields.raw("top"))))
    size = rules.hand_size
    wanted = f"The deal needs {size} cards for each of {players} players, and the top card."
    if "cards" in fields:
        cards = cards_in(rules, fields.raw("cards"))
        if len(cards) != size * players + 1:
            raise Refusal(
                "bad_request", f"{wanted} That is {size * players + 1}, not {len(cards)}."
            )
        return Deal(
            cards[-1], tuple(cards[at : at + size] for at in range(0, len(cards) - 1, size))
        )
    top = one_card(cards_in(rules, fields.raw("top")))
    if len(fields.items("hands")) != players:
        raise Refusal("bad_request", wanted)
    hands = tuple(cards_in(rules, hand) for hand in fields.items("hands"))
    for number, hand in enumerate(hands, 1):
        if len(hand) != size:
            raise Refusal("bad_request", f"{wanted} Hand {number} has {len(hand)}.")
    return Deal(top, hands)


def _read_minus(rules: Rules, cards: int, fields: Fields) -> tuple[int, ...]:
    minus = fields.items("minus") if "minus" in fields else []
    if minus and not rules.subtract:
        raise Refusal("bad_request", "This table's rules don't allow subtracting a card.")
    if any(type(at) is not int or not 0 < at < cards for at in minus):
        raise Refusal("bad_request", "Only a card after the first can be subtracted.")
    return tuple(sorted(set(minus)))


def _read_set(rules: Rules, players: int, fields: Fields) -> Set:
    seat = fields.seat(players) if any(f in fields for f in ("seat", "count", "hand")) else None
    hand = count = None
    if seat is not None and rules.face_up:
        hand = cards_in(rules, fields.raw("hand"))
        count = len(hand)
    elif seat is not None:
        count = fields.number("count", 0, rules.deck_size - 1)
    action = Set(
        seat,
        count,
        hand,
        one_card(cards_in(rules, fields.raw("top"))) if "top" in fields else None,
        fields.number("draw_pile", 0, rules.deck_size - 1) if "draw_pile" in fields else None,
        fields.seat(players, "turn") if "turn" in fields else None,
    )
    if action == Set():
        raise Refusal("bad_request", "Say what to set: a hand, top, draw_pile or turn.")
    return action
