"""The shapes of this game's part of the answers."""

from typing import Annotated, TypedDict

from referee.cards import Rank
from referee.games.cards_were_dealt.moves import Pile
from referee.i18n.messages import Words
from referee.schema.codec import OneOf, Seat

Use = TypedDict(
    "Use",
    {
        "type": Annotated[str, OneOf(("steal", "remove"))],
        "seat": Seat,
        "from": Seat,
        "pile": Pile,
        "card": Rank,
    },
)


class Stack(TypedDict):
    cards: int
    each: int
    over: int


class Skipped(TypedDict):
    seat: Seat
    message: Words


class InView(TypedDict):
    picks: Annotated[int | None, "Each seat's share, unless the stacks are uneven."]
    stacks: dict[str, Stack]
    values: dict[str, int]
    characters: dict[str, Words]
    order: Annotated[list[Seat], "The order of powers."]
    waiting: Annotated[list[Seat], "Seats yet to use a power."]
    skipped: list[Skipped]
    legal: list[Use]
    by_totals: Annotated[bool, "Whether the round was scored by `scores`."]


class Character(TypedDict):
    name: Words
    keeps: Words
    keepable: list[Rank]
    power: Words
    takes: int
    reaches: list[Pile]


class Secrets(TypedDict):
    hand: Annotated[list[Rank] | None, "Null while secret, as are `discards` and `score`."]
    discards: list[Rank] | None
    score: int | None


class InPlayer(Secrets):
    character: Rank | None
    role: Character | None
    picked: int
    finished: bool
    takes_left: int
    removes_left: int


class Copies(TypedDict):
    seat: Seat
    place: Annotated[str, OneOf(("character", "hand", "discards"))]
    count: int


class InWarning(TypedDict, total=False):
    card: Rank
    holders: Annotated[list[Copies], "Where the copies of `card` are."]
    short: Annotated[list[Rank], "The ranks that one of the copies may really be."]
    seat: Seat
    pick: int
    packet: list[Rank]
    keepable: list[Rank]
    summary: Annotated[Words, "How many copies there are, without where they lie."]


class AuditWarning(InWarning):
    code: str
    message: Words


class Round(InView):
    players: list[InPlayer]
    warnings: list[AuditWarning]


ADDS = {"View": InView, "Player": InPlayer, "TableWarning": InWarning}


class Suggestion(TypedDict):
    action: Use
    scores: list[int]
    lead: Annotated[int, "How far it leaves the seat ahead of its nearest rival."]
    message: Words


class Steals(TypedDict):
    steals: list[Suggestion]
