"""One table in memory: what its log adds up to. Use it only under its lock in the registry."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from referee.errors import Refusal, too_busy
from referee.games import GAMES
from referee.games.protocol import AnyGame
from referee.games.rulings import Seats
from referee.i18n.messages import _
from referee.pacing import paced
from referee.schema.codec import tag_of
from referee.schema.names import distinct
from referee.tables.log import rows, timeline
from referee.tables.log.chapters import Chapters, Stretch, read_again, rests_on
from referee.tables.log.devices import Devices
from referee.tables.log.entries import KEPT, ActionIds, Entries, Entry
from referee.tables.log.events import (
    HOST,
    AboutAnother,
    Event,
    Open,
    Redacted,
    Rename,
    Setup,
    Undo,
    read_event,
)
from referee.tables.log.memo import Memo, across_moves, per_version
from referee.tables.log.people import People
from referee.tables.log.play import Play, secrets_of
from referee.tables.log.position import Match, Position, start_round
from referee.tables.log.rows import Row
from referee.tables.log.timeline import Timeline

# The rows from one number to another, or to the end.
ReadLog = Callable[[int, int | None], Sequence[Row]]


def no_such_table() -> Refusal:
    return Refusal("not_found", _("There is no table with that code. Check it and try again."))


class Table:
    """Play needs only the end of the log: `trim` frees the rest, and `recall` reads it again."""

    def __init__(self, code: str, read_log: ReadLog) -> None:
        self.code = code
        self.recalled = False  # since the last upkeep; if so, the next upkeep doesn't trim it
        self._read_log = read_log
        self._read()

    @classmethod
    def from_rows(cls, code: str, log: Sequence[Row]) -> "Table":
        """A table whose log is this list, and not a database."""
        return cls(code, lambda first, last: log[first - 1 : last])

    def _read(self) -> None:
        if not (log := rows.up_to_gap(self._read_log(1, None), 1)):
            raise no_such_table()
        bodies = rows.bodies(log)
        self._open(log[0], next(bodies))
        for row, body in zip(log[1:], bodies, strict=True):
            self._add_row(row, body)

    def _open(self, row: Row, body: dict[str, Any]) -> None:
        self.game: AnyGame = GAMES[body["event"]["game"]]
        opening, host = read_event(body["event"], self.game), body["device"]
        assert isinstance(opening, Open)
        setup = Setup(tuple(range(len(opening.names))), opening.rules, opening.chosen)
        position = start_round(self.game, row.seq, setup, opening.dealer, Match(), None)
        first = Entry(row.seq, row.at, opening, host, HOST, None, position)
        self.classroom = opening.classroom
        self.memo = Memo()
        self.entries = Entries(first)
        self.play = Play(self.game, Timeline(first, position, None))
        self._chapters = Chapters(self.game, self.play.timeline)
        # From this entry on, the entries and the timeline are whole. It is None once trimmed.
        self._whole_from: int | None = 1
        self.people = People(self.game, opening, host)
        self.action_ids = ActionIds()

    # Adding to the log

    def next_entry(
        self, event: Event, at: float, device: str, by: int, action_id: str | None = None
    ) -> Entry:
        subject = self._subject_of(event)
        device = sys.intern(device)  # a long log names the same few devices over and over
        return Entry(self.version + 1, at, event, device, by, action_id, self.position, subject)

    def add(self, entry: Entry) -> None:
        before = self.play.timeline
        self.play.add(entry)
        self.people.add(entry, before, self.play.timeline)
        self.entries.add(entry)
        self._chapters.add(entry, self.play)
        self.action_ids.add(entry)
        self.memo.forget_after(entry)

    def catch_up(self) -> bool:
        """Learn what other instances have written or the database has lost. False if nothing."""
        latest = self.entries.latest
        log = rows.up_to_gap(self._read_log(latest.number, None), latest.number)
        if not log or abs(log[0].at - latest.at) > rows.SAME_TIME_SECONDS:
            self._read()
            return True
        self.add_rows(log[1:])
        return len(log) > 1

    def add_rows(self, new: Sequence[Row]) -> None:
        for row in paced(new):
            body = json.loads(row.body)
            # A redaction has rewritten earlier rows, so it too means reading the whole log again.
            if rows.needs_earlier_rows(body) or body["event"]["kind"] == tag_of(Redacted):
                self._read()
                return
            self._add_row(row, body)

    def _add_row(self, row: Row, body: dict[str, Any]) -> None:
        event = read_event(body["event"], self.game)
        self.add(self.next_entry(event, row.at, body["device"], body["by"], body.get("id")))
        if rows.needs_earlier_rows(body):
            self._chapters.join_from(1)

    def _subject_of(self, event: Event) -> Entry | None:
        """The entry that an event is about, if any. It also `recall`s what the event changes."""
        latest = self.play.timeline.entry
        undoes_latest = isinstance(event, Undo) and event.target == latest.number
        if undoes_latest and timeline.needed_to_play(self.game, self.play.timeline.earlier):
            return latest
        subject = self.entry(event.target) if isinstance(event, AboutAnother) else None
        if (number := rests_on(event, subject)) is not None:
            self.recall(number)
        return subject

    # Reading the log

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.version:
            raise IndexError(number)
        self.recall(number)
        return self.entries.kept[number - self.entries.kept[0].number]

    def entries_after(self, number: int) -> Iterator[Entry]:
        """The entries after the one of this number, latest first."""
        if self.entries.kept[0].number > number + 1:
            self.recall(number + 1)
        for entry in reversed(self.entries.kept):
            if entry.number <= number:
                return
            yield entry

    def entries_from(self, number: int = 1) -> Iterator[Entry]:
        """The entries from the one of this number on, earliest first."""
        self.recall(number)
        return paced(self.entries.kept[number - self.entries.kept[0].number :])

    def stretch(self, first: int = 1, last: int | None = None) -> Stretch:
        """The whole chapters that hold the entries from `first` to `last`."""
        start = self._chapters.start_of(first)
        if last and (end := self._chapters.end_of(last)):
            return self._read_again(start, end)
        self.recall(first)
        kept = self.entries.kept
        return Stretch(kept[start.entry.number - kept[0].number :], self.play.timeline)

    def recall(self, number: int = 1) -> None:
        """Have the entries and the timeline in memory from this entry's chapter on."""
        self.recalled = True
        start = self._chapters.start_of(number)
        if self._whole_from is None or start.entry.number < self._whole_from:
            entries, self.play.timeline = self._read_again(start, self.version)
            self.entries.kept, self._whole_from = list(entries), start.entry.number

    def _read_again(self, start: Timeline, last: int) -> Stretch:
        first = start.entry.number
        log = self._read_log(first, last)
        if len(log) <= last - first:
            self._read()  # the database has lost rows
            raise too_busy()
        return read_again(self.game, start, log)

    def trim(self) -> None:
        if len(self.entries.kept) > KEPT:
            self.entries.trim()
            self.play.timeline = timeline.trimmed(self.game, self.play.timeline)
            self._whole_from = None

    # Where the table stands

    @property
    def version(self) -> int:
        return self.entries.latest.number

    @property
    def position(self) -> Position:
        return self.play.timeline.position

    @property
    def state(self) -> Any:
        return self.play.timeline.position.state

    @property
    def turn(self) -> int | None:
        turn: int | None = self.state.outcome.turn
        return turn

    @property
    def veiled(self) -> bool:
        return self.game.veiled(self.state)

    @property
    def lineup(self) -> tuple[int, ...]:
        return self.play.timeline.position.round.lineup

    def changes_class(self, event: Event | None, before: Position) -> bool:
        """Whether an event renames or reseats pupils, which only their class may do."""
        changes_seats = isinstance(event, Setup) and event.lineup != before.setup.lineup
        return self.classroom is not None and (changes_seats or isinstance(event, Rename))

    def undoable(self, seat: int | None = None) -> Entry | None:
        return self._unless_of_class(self.play.undoable(seat))

    def redoable(self, seat: int | None = None) -> Entry | None:
        return self._unless_of_class(self.play.redoable(seat))

    def _unless_of_class(self, entry: Entry | None) -> Entry | None:
        """Only the class changes who sits at its table, so undo can't reverse such a change.

        Nor can it reopen a round that had other players, who would have their seats again.
        """
        if entry is None or self.classroom is None:
            return entry
        then, now = entry.before.round, self.position
        had_other_players = then.key != now.round.key and then.lineup != now.setup.lineup
        return None if had_other_players or self.changes_class(entry.event, entry.before) else entry

    # Who is who

    @property
    def devices(self) -> Devices:
        return self.people.devices

    @property
    def players(self) -> tuple[int, ...]:
        """The players of this round, then those who join at the next."""
        return tuple(dict.fromkeys((*self.lineup, *self.position.setup.lineup)))

    def secrets_of(self, role: int) -> list[Entry]:
        """A player's moves that are still secret, latest first."""
        if role not in self.lineup:
            return []
        return list(secrets_of(self.game, self.play.timeline, self.lineup.index(role)))

    def labels(self, players: Iterable[int]) -> list[str]:
        """The players' names, made distinct where two are the same."""
        labels = self._labels()
        return [labels.get(player) or self.people.names[player] for player in players]

    def label(self, player: int) -> str:
        return self.labels([player])[0]

    @property
    @across_moves
    def seat_labels(self) -> list[str]:
        return self.labels(self.lineup)

    @across_moves
    def _labels(self) -> dict[int, str]:
        present = sorted({*self.players, *self.position.round.totals})
        names = (self.people.names[player] for player in present)
        return dict(zip(present, distinct(names), strict=True))

    def holder(self, seat: int) -> str | None:
        """The device that acts for a seat.

        If no device holds the seat, that is the host's, unless the seat was freed while it had
        secret moves: then it is None. It is None too for a seat in `People.sealed`.
        """
        player = self.lineup[seat]
        if player in self.people.sealed:
            return None
        if player in self.devices.holders:
            return self.devices.holders[player]
        sealed = player in self.devices.freed and self.play.has_secrets(seat)
        return None if sealed else self.devices.host

    def seats_of(self, device: str | None) -> Seats:
        return self._seats_by_holder().get(device, frozenset()) if device else frozenset()

    @per_version
    def _seats_by_holder(self) -> dict[str | None, Seats]:
        held: dict[str | None, Seats] = {}
        for seat in range(len(self.lineup)):
            holder = self.holder(seat)
            held[holder] = held.get(holder, frozenset()) | {seat}
        return held

    def is_member(self, device: str | None) -> bool:
        """Whether a device may act: it is the host, or holds a seat in this round or the next."""
        return device in self._members()

    @across_moves
    def _members(self) -> set[str | None]:
        return set(map(self.devices.holders.get, (HOST, *self.players))) - {None}
