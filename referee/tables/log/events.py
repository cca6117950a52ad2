"""What an entry can say happened. These names and fields are the stored format: add, never change.

An `outcome` is the game's `Outcome` once the event has happened, as it was ruled at the time.
"""

from dataclasses import dataclass, replace
from typing import Any

from referee.games.protocol import AnyGame
from referee.schema.codec import Seat, converter, tag_union

HOST = -1  # the host's role; every other role is a player's id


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
    outcome: Any = None


@dataclass(frozen=True, slots=True)
class Miss:
    facts: Any
    foul: str
    outcome: Any = None


@dataclass(frozen=True, slots=True)
class Next:
    dealer: Seat
    overruled: tuple[str, ...] = ()  # `match_over`, if the table played on


@dataclass(frozen=True, slots=True)
class Finish:
    """The table chose to end the match."""

    after: int | None = None  # the key of the last scored round, if the one in play is abandoned


@dataclass(frozen=True, slots=True)
class Rematch:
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
    move: Move | None  # None removes it. The correction holds the outcome.


@dataclass(frozen=True, slots=True)
class Correct:
    """One move changed, with the new rulings on every later move that this affects."""

    target: int
    revisions: tuple[Revision, ...]
    outcome: Any = None  # of the target's round. If it ends the match, that round is current again.
    also: tuple[int, ...] = ()  # later moves that were changed along with the target
    dealer: Seat | None = None  # of the round after the target's, if that changes
    restores_limits: bool = False  # the table played on past a limit that wasn't really reached


# Events about earlier entries. They store an outcome only if it had to be worked out afresh.


@dataclass(frozen=True, slots=True)
class Undo:
    target: int
    seat: Seat | None = None
    outcome: Any = None


@dataclass(frozen=True, slots=True)
class Redo:
    target: int
    seat: Seat | None = None
    outcome: Any = None


@dataclass(frozen=True, slots=True)
class Strike:
    target: int
    outcome: Any = None


# People.


@dataclass(frozen=True, slots=True)
class Rename:
    player: int
    name: str
    was: str


@dataclass(frozen=True, slots=True)
class Helped:
    """A pupil used one of the game's aids."""

    player: int
    aid: str
    asked: dict[str, int]


@dataclass(frozen=True, slots=True)
class Withheld:
    """Stands in for an entry that a record left out, so that later entries keep their numbers."""


@dataclass(frozen=True, slots=True)
class Redacted(Withheld):
    """A pupil's name has been replaced in the entries before this one."""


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
    # Secret moves dropped in the handover, and what followed from them.
    dropped: tuple[int, ...] = ()
    outcome: Any = None


@dataclass(frozen=True, slots=True)
class Reclaim:
    role: int


@dataclass(frozen=True, slots=True)
class Appoint:
    """The host's role goes to this player's device."""

    player: int


@dataclass(frozen=True, slots=True)
class Eject:
    """The device that claimed this player's seat is barred."""

    player: int


@dataclass(frozen=True, slots=True)
class Admit:
    player: int


@dataclass(frozen=True, slots=True)
class Lock:
    locked: bool


Undoable = Move | Next | Finish | Rematch | Abandon | Setup | Correct
AboutDevices = Sit | Free | Ask | Answer | Reclaim | Appoint | Eject | Admit | Lock
AboutAnother = Correct | Undo | Redo | Strike
WithOutcome = Move | Miss | AboutAnother | Answer
Unseen = Withheld | Redacted
Event = Open | Undoable | Miss | Undo | Redo | Strike | Rename | Helped | Unseen | AboutDevices
tag_union(Event, "kind")


def event_json(event: Event) -> dict[str, Any]:
    written: dict[str, Any] = converter.unstructure(event, Event)
    return written


def read_event(written: object, game: AnyGame) -> Event:
    plain = converter.structure(written, Event)  # type: ignore[arg-type, var-annotated]
    event: Event = _in_game_terms(plain, game)
    return event


def _in_game_terms(event: Event, game: AnyGame) -> Any:
    """Convert an event's facts and outcome from plain JSON to the game's own types."""
    if isinstance(event, Move | Miss):
        event = replace(event, facts=converter.structure(event.facts, game.facts_type))
    if isinstance(event, Correct):
        revisions = tuple(
            Revision(revision.target, revision.move and _in_game_terms(revision.move, game))
            for revision in event.revisions
        )
        event = replace(event, revisions=revisions)
    if isinstance(event, WithOutcome) and event.outcome is not None:
        event = replace(event, outcome=converter.structure(event.outcome, game.outcome_type))
    return event
