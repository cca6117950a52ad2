"""What a judge answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from referee.wording import copies_of, in_words

F = TypeVar("F")
Names = Sequence[str]


@dataclass(frozen=True)
class Offer:
    """A likely cause of a foul, and the fields to change to send the action again."""

    label: str
    change: Mapping[str, Any]


@dataclass(frozen=True)
class Foul:
    code: str
    message: str
    overrulable: bool = False
    miss: bool = False  # the whole table sees it, and the history keeps it
    veiled: bool = False  # it depends on a secret, so it is told only when it is also recorded
    details: Mapping[str, Any] = field(default_factory=dict)
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Need:
    """A field that the action can't do without, and how to ask for it."""

    field: str
    question: str
    kind: Literal["cards", "number"] = "cards"
    count: int = 1


@dataclass(frozen=True)
class Ruling(Generic[F]):
    """The fouls, in order, and the facts that stand if there are none or all are overruled."""

    facts: F
    fouls: Sequence[Foul] = ()
    need: Need | None = None


@dataclass(frozen=True)
class Secret:
    """Who may know of a move while the round is veiled. Only the owner enters or changes it."""

    owner: int
    witnesses: frozenset[int]
    correctable: bool = True


@dataclass(frozen=True)
class Told:
    """A move in words. `sentence` has no full stop; `label` completes “Undo …”."""

    sentence: str
    label: str
    working: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Result:
    """One seat's part in a scored round."""

    score: int
    won: bool
    receipt: str
    role: str | None = None


def out_of_turn(turn: str, seat: str, *, offers: tuple[Offer, ...] = ()) -> Foul:
    message = f"It's {turn}'s turn, not {seat}'s."
    return Foul("not_your_turn", message, overrulable=True, offers=offers)


def too_many_copies(card: str, seen: int, copies: int) -> Foul:
    message = f"That makes {copies_of(seen, card)}, and the deck has only {in_words(copies)}."
    return Foul("too_many_copies", message if copies else f"This deck has no {card}.", True)


def from_dealers_left(dealer: int, players: int) -> list[int]:
    return [(dealer + step) % players for step in range(1, players + 1)]
