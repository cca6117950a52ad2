"""One change to a class, while it is being decided.

Whatever changes a class is a function of a `Change`. It works on copies of the register and of the
tables, so a refusal at any point leaves nothing behind. `live/registers.py` then stores all of it
in one transaction, or decides it again if someone else has written first.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from referee.classroom.register import Register
from referee.schema.fields import Fields
from referee.tables.actions import pipeline
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.log.events import Event, Open, Redacted
from referee.tables.log.redaction import renamed
from referee.tables.log.rows import Row, first_row, own_row, to_row, up_to_gap
from referee.tables.log.table import Table


class Stored(NamedTuple):
    """How a change reads the class's tables."""

    log: Callable[[str], Sequence[Row]]  # by a table's code
    with_newcomers: Callable[[], Iterable[str]]  # the codes of those where a player was ever added


class Edit(NamedTuple):
    """What a change does to a table that was there before it."""

    replaced: Sequence[Row]
    appended: Sequence[Row]


class Change:
    def __init__(
        self, code: str, teacher: str, register: Register, stored: Stored, now: float
    ) -> None:
        self.code, self.teacher, self.register = code, teacher, register
        self.stored, self.now = stored, now
        self.erases_names = False  # if so, the database is told to wipe the old rows
        self.asked_at: dict[str, Decision] = {}  # by table, the action that asked for this change
        self._as_read: dict[str, Sequence[Row]] = {}
        self._logs: dict[str, list[Row]] = {}
        self._tables: dict[str, Table] = {}

    def log(self, code: str) -> list[Row]:
        """A table's rows as this change leaves them. There are none if it has been deleted."""
        if code not in self._logs:
            self._as_read[code] = up_to_gap(self.stored.log(code), 1)
            self._logs[code] = list(self._as_read[code])
        return self._logs[code]

    def table(self, code: str) -> Table:
        """A private copy of the table as this change leaves it. It needs no lock."""
        if code not in self._tables:
            self._tables[code] = Table.from_rows(code, self.log(code))
        return self._tables[code]

    def open(self, code: str, opening: Open) -> None:
        self._logs[code] = [first_row(opening, self.teacher, self.now)]

    def act(self, code: str, **action: object) -> None:
        """Send an action to a table as the teacher. The table may refuse it."""
        if event := pipeline.decide(Attempt(self.table(code), self.teacher, Fields(action))).event:
            self.add(code, event)

    def add(self, code: str, event: Event) -> None:
        table, asked = self.table(code), self.asked_at.pop(code, Decision())
        entry = table.next_entry(event, self.now, self.teacher, asked.by, asked.action_id)
        self.log(code).append(to_row(entry))
        table.add(entry)

    def rename(self, code: str, names: Mapping[int, str]) -> None:
        """Rewrite a table's rows as if these players had always had these names."""
        log = self.log(code)
        if (rewritten := renamed(log, names)) != log:
            action_id = self.asked_at.pop(code, Decision()).action_id
            notice = own_row(len(log) + 1, Redacted(), self.teacher, self.now, action_id)
            self._logs[code] = [*rewritten, notice]
            self._tables.pop(code, None)

    @property
    def new_tables(self) -> dict[str, list[Row]]:
        return {code: log for code, log in self._logs.items() if code not in self._as_read}

    @property
    def edits(self) -> dict[str, Edit]:
        """The changes to existing tables, by code.

        Each appends a row, so storing it fails if someone else has written that row first.
        """
        found = {}
        for code, old in self._as_read.items():
            log = self._logs[code]
            if appended := log[len(old) :]:
                replaced = [row for row, was in zip(log, old, strict=False) if row != was]
                found[code] = Edit(replaced, appended)
        return found
