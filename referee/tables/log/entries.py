"""The entries of a table's log, and the few that are kept in memory."""

from collections import deque
from typing import Any, NamedTuple

from referee.games.protocol import AnyGame, seat_of
from referee.games.rulings import Secret
from referee.tables.log.events import Correct, Event, Helped, Miss, Move, Setup, Withheld
from referee.tables.log.position import Position

KEPT = 6
RECENT = 3


class Entry(NamedTuple):
    number: int  # from 1. The latest entry's number is the table's version.
    at: float
    event: Event
    device: str
    by: int  # the player whom the history names, or `HOST`
    action_id: str | None
    # These two aren't stored: they follow from the entries before.
    before: Position
    subject: "Entry | None" = None  # what it undoes, redoes, corrects or strikes out

    @property
    def round_key(self) -> int:
        """The round that it changes. For a correction, that may be the last one scored."""
        if isinstance(self.event, Correct) and self.subject:
            return self.subject.round_key
        return self.before.round.key

    @property
    def action(self) -> Any:
        """The game's action, in the round then in play, that this entry records or corrects."""
        if isinstance(self.event, Correct) and self.subject:
            return self.subject.action if self.round_key == self.before.round.key else None
        return self.event.facts.action if isinstance(self.event, Move | Miss) else None

    @property
    def seat(self) -> int | None:
        return seat_of(self.action)

    @property
    def waits_for_next_round(self) -> bool:
        """Whether it is a class's change of players in mid-round. Undo passes over these."""
        return isinstance(self.event, Setup) and not self.before.between_rounds

    def secret(self, game: AnyGame) -> Secret | None:
        return game.secret(self.before.state, self.action) if self.action else None


class Entries:
    """The end of the log: as much as has been read, or a few entries once it is trimmed."""

    def __init__(self, first: Entry) -> None:
        self.kept = [first]
        self.recent = deque([first], maxlen=RECENT)  # the last few that a page would show

    @property
    def latest(self) -> Entry:
        return self.kept[-1]

    def add(self, entry: Entry) -> None:
        self.kept.append(entry)
        if not isinstance(entry.event, Helped | Withheld):
            self.recent.append(entry)

    def trim(self) -> None:
        self.kept = self.kept[-KEPT:]


class ActionIds:
    """The ids that came with actions, so that an action sent twice counts once."""

    def __init__(self) -> None:
        self.accepted: set[str] = set()
        self.missed: dict[str, int] = {}  # the number of the miss's entry, by id

    def add(self, entry: Entry) -> None:
        if entry.action_id is None:
            return
        if isinstance(entry.event, Miss):
            self.missed[entry.action_id] = entry.number
        else:
            self.accepted.add(entry.action_id)
