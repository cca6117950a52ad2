"""The log in chapters, so that part of it can be read again without all that came before.

A chapter starts with each round, and about every `ENTRIES_IN_CHAPTER` entries within a long one.
Each can be replayed from the position kept for its start. So when an undo or a correction concerns
an entry of an earlier chapter, the chapters from that one on are joined into one.
"""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from referee.games.protocol import AnyGame
from referee.tables.log import rows
from referee.tables.log.entries import Entry
from referee.tables.log.events import AboutAnother, Answer, Correct, Event, Finish, read_event
from referee.tables.log.play import Play
from referee.tables.log.rows import Row
from referee.tables.log.timeline import Timeline, needs_whole_round

ENTRIES_IN_CHAPTER = 40  # the fewest in a chapter that ends within a round


class Stretch(NamedTuple):
    """One or more whole chapters."""

    entries: Sequence[Entry]
    timeline: Timeline  # after the last of the entries; it reaches back at least to the first


def rests_on(event: Event, subject: Entry | None) -> int | None:
    """The earliest entry that must be in memory to apply an event. None if the latest will do."""
    if subject:
        return subject.round_key if isinstance(event, Correct) else subject.number - 1
    if isinstance(event, Finish):
        return event.after
    return min(event.dropped) - 1 if isinstance(event, Answer) and event.dropped else None


class Chapters:
    def __init__(self, game: AnyGame, first: Timeline) -> None:
        self._game = game
        self._starts = [first]

    def start_of(self, number: int) -> Timeline:
        """The first entry of the chapter that holds this entry, with the position after it."""
        return self._starts[self._index_of(number)]

    def end_of(self, number: int) -> int | None:
        """The last entry of the chapter that holds this entry, or None if that chapter is open."""
        following = self._index_of(number) + 1
        return self._starts[following].entry.number - 1 if following < len(self._starts) else None

    def add(self, entry: Entry, play: Play) -> None:
        """Start or join chapters for a new entry. Call it after `play.add(entry)`."""
        position = play.timeline.position
        if (number := rests_on(entry.event, entry.subject)) is not None:
            self.join_from(number)
        if needs_whole_round(self._game, position.state):
            self.join_from(position.round.key)
        if play.timeline.entry is entry and self._starts_one(entry, play):
            self._starts.append(Timeline(entry, position, None))

    def join_from(self, number: int) -> None:
        del self._starts[self._index_of(number) + 1 :]

    def _index_of(self, number: int) -> int:
        return max(bisect_right(self._starts, number, key=lambda start: start.entry.number) - 1, 0)

    def _starts_one(self, entry: Entry, play: Play) -> bool:
        position = play.timeline.position
        if position.round.key == entry.number:
            return True
        return (
            entry.number - self._starts[-1].entry.number >= ENTRIES_IN_CHAPTER
            and entry.subject is None
            and play.undoable() is entry
            and not needs_whole_round(self._game, entry.before.state)
            and not needs_whole_round(self._game, position.state)
        )


def read_again(game: AnyGame, start: Timeline, log: Sequence[Row]) -> Stretch:
    """Replay whole chapters. `log` holds their rows, beginning with that of `start.entry`."""
    play, entries, first = Play(game, start), [start.entry], start.entry.number
    bodies = rows.bodies(log)
    next(bodies)
    for row, body in zip(log[1:], bodies, strict=True):
        event = read_event(body["event"], game)
        subject = entries[event.target - first] if isinstance(event, AboutAnother) else None
        device, before = sys.intern(body["device"]), play.timeline.position
        entry = Entry(row.seq, row.at, event, device, body["by"], body.get("id"), before, subject)
        entries.append(entry)
        play.add(entry)
    return Stretch(entries, play.timeline)
