"""The entries of a table's log. Their names and fields are format 1: add, never change.

A *player* is a number that stays with a person; a *seat* is a place in one round.
"""

import json
import sys
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from referee.codec import Seat, converter, tag_union
from referee.games.protocol import AnyGame
from referee.store.log import Row

HOST = -1  # in place of a player: the host's role


@dataclass(frozen=True, slots=True)
class Open:
    game: str
    names: tuple[str, ...]
    dealer: Seat
    rules: dict[str, Any]  # every setting in force
    chosen: dict[str, Any]  # those that were asked for, to settle again if the players change
    classroom: str | None = None


# What happens in the game. All but a miss can be undone.


@dataclass(frozen=True, slots=True)
class Move:
    facts: Any
    overruled: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Miss:
    facts: Any
    foul: str


@dataclass(frozen=True, slots=True)
class Next:
    dealer: Seat


@dataclass(frozen=True, slots=True)
class Abandon:
    dealer: Seat


@dataclass(frozen=True, slots=True)
class Setup:
    """The players and rules of the next round, or of this one if it hasn't begun."""

    lineup: tuple[int, ...]
    rules: dict[str, Any]
    chosen: dict[str, Any]
    newcomers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Revision:
    target: int
    move: Move | None  # None removes it


@dataclass(frozen=True, slots=True)
class Correct:
    """One move changed, with the new rulings on every later move that this affects."""

    target: int
    revisions: tuple[Revision, ...]


# Entries about other entries.


@dataclass(frozen=True, slots=True)
class Undo:
    target: int
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class Redo:
    target: int
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class Strike:
    target: int


# People.


@dataclass(frozen=True, slots=True)
class Rename:
    player: int
    name: str
    was: str


@dataclass(frozen=True, slots=True)
class Hint:
    player: int
    level: int


@dataclass(frozen=True, slots=True)
class Withheld:
    """Holds the place of an entry that a record left out."""


# Devices. The device concerned is the one that made the entry.


@dataclass(frozen=True, slots=True)
class Sit:
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Free:
    player: int


@dataclass(frozen=True, slots=True)
class Ask:
    role: int


@dataclass(frozen=True, slots=True)
class Answer:
    request: int
    role: int
    granted: bool


@dataclass(frozen=True, slots=True)
class Reclaim:
    role: int


@dataclass(frozen=True, slots=True)
class Appoint:
    """The host's role goes to this player's device."""

    player: int


@dataclass(frozen=True, slots=True)
class Lock:
    locked: bool


Undoable = Move | Next | Abandon | Setup | Correct
Seating = Sit | Free | Ask | Answer | Reclaim | Appoint | Lock
Entry = Open | Undoable | Miss | Undo | Redo | Strike | Rename | Hint | Withheld | Seating
tag_union(Entry, "kind")


class Post(NamedTuple):
    """An entry with its envelope: one row of the log."""

    seq: int
    at: float
    entry: Entry
    device: str
    by: int = HOST
    action_id: str | None = None


def entry_json(entry: Entry) -> dict[str, Any]:
    written: dict[str, Any] = converter.unstructure(entry, Entry)
    return written


def read_entry(data: object, game: AnyGame) -> Entry:
    entry: Entry = converter.structure(data, Entry)  # type: ignore[arg-type]

    def typed(move: Any) -> Any:
        return move and replace(move, facts=converter.structure(move.facts, game.facts_type))

    if isinstance(entry, Correct):
        revisions = (
            Revision(revision.target, typed(revision.move)) for revision in entry.revisions
        )
        return Correct(entry.target, tuple(revisions))
    return typed(entry) if isinstance(entry, Move | Miss) else entry


def to_row(post: Post) -> Row:
    body = {"entry": entry_json(post.entry), "device": post.device, "by": post.by}
    if post.action_id is not None:
        body["id"] = post.action_id
    return Row(post.seq, post.at, json.dumps(body, separators=(",", ":")))


def from_row(row: Row, game: AnyGame) -> Post:
    body = json.loads(row.body)
    entry = read_entry(body["entry"], game)
    return Post(row.seq, row.at, entry, sys.intern(body["device"]), body["by"], body.get("id"))
