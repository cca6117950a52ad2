"""The tables in memory, kept in step with the database. Commit first, then publish."""

import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from referee import bounds
from referee.errors import Refusal
from referee.store.log import Classroom, Conflict, Row, Store
from referee.tables.decisions import Decision
from referee.tables.entries import Post, from_row, to_row
from referee.tables.fold import no_such_table as no_such_table
from referee.tables.identity import new_code
from referee.tables.table import Table

_ATTEMPTS = 100


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    table: Table | None = None
    used: float = 0.0


class Registry:
    def __init__(self, store: Store, publish: Callable[[str], None]) -> None:
        self.store = store
        self._publish = publish
        self._slots: dict[str, _Slot] = {}

    def __len__(self) -> int:
        return len(self._slots)

    def create(
        self,
        logs: Callable[[str], Sequence[Sequence[Row]]],
        classroom: Classroom | None = None,
    ) -> tuple[str, list[str]]:
        """Store new tables under fresh codes. `logs` is given the code for their class."""
        for _ in range(_ATTEMPTS):
            class_code = new_code()
            rows = logs(class_code)
            coded: Mapping[str, Sequence[Row]] = {new_code(): log for log in rows}
            if len(coded) == len(rows):
                with suppress(Conflict):
                    self.store.create(coded, classroom and classroom._replace(code=class_code))
                    return class_code, list(coded)
        raise _too_busy()

    @contextmanager
    def open(self, code: str, *, fresh: bool = True) -> Iterator[Table]:
        """A table, locked. With `fresh`, it first learns what other instances have written."""
        slot = self._slots.get(code) or self._slots.setdefault(code, _Slot())
        slot.used = time.monotonic()
        with slot.lock:
            if slot.table is None:
                if not (rows := self.store.read(code)):
                    raise self._forget(code)
                slot.table = Table(code, partial(self.store.read, code), rows)
            elif fresh:
                self.catch_up(slot.table)
            version = slot.table.version
            yield slot.table
            changed = slot.table.version != version
        if changed:
            time.sleep(0)  # the sockets go first: the whole table waits on them, and one on this

    def commit(self, table: Table, decide: Callable[[], Decision], device: str) -> Decision:
        """Decide on an open table and append the entry. A writer that loses decides again.

        The usual cost is one round trip: the table in memory is trusted until the log's key, or
        a decision to write nothing, gives cause to check.
        """
        for _ in range(_ATTEMPTS):
            try:
                decision = decide()
            except Refusal:
                if self.catch_up(table):
                    continue
                raise
            if decision.entry is None:
                if self.catch_up(table):
                    continue
                return decision
            if table.version >= bounds.ENTRIES_IN_TABLE:
                message = "This table's record is full. Export it, and start a new table."
                raise Refusal("too_large", message)
            post = Post(
                table.version + 1,
                time.time(),
                decision.entry,
                sys.intern(device),
                decision.by,
                decision.action_id,
            )
            try:
                self.store.append(table.code, to_row(post))
            except Conflict:
                self.catch_up(table)
                continue
            try:
                table.absorb(post)
            finally:
                self._publish(table.code)
            return decision
        raise _too_busy()

    def delete(self, codes: Collection[str], classroom: str | None = None) -> None:
        self.store.delete(codes, classroom)
        for code in codes:
            self._forget(code)

    def refresh(self, code: str) -> None:
        """Catch up with a table that has changed elsewhere, if it is in memory."""
        if code in self._slots:
            with suppress(Refusal), self.open(code):
                pass

    def refresh_all(self, codes: Collection[str]) -> None:
        versions = self.store.versions(codes) if codes else {}
        for code in codes:
            slot = self._slots.get(code)
            if slot and slot.table and slot.table.version != versions.get(code):
                self.refresh(code)

    def tidy(self, idle_seconds: float, watched: Collection[str]) -> None:
        """Let go of idle tables, and of the old entries of busy ones."""
        for code, slot in list(self._slots.items()):
            if code not in watched and time.monotonic() - slot.used > idle_seconds:
                self._slots.pop(code, None)
            elif slot.table and slot.lock.acquire(blocking=False):
                try:
                    if not slot.table.recalled:
                        slot.table.trim()
                    slot.table.recalled = False
                finally:
                    slot.lock.release()

    def catch_up(self, table: Table) -> bool:
        # Reading from the last known row tells a deleted table from an unchanged one.
        if not (rows := self.store.read(table.code, table.version)):
            raise self._forget(table.code)
        for row in rows[1:]:
            table.absorb(from_row(row, table.game))
        if len(rows) > 1:
            self._publish(table.code)
        return len(rows) > 1

    def _forget(self, code: str) -> Refusal:
        self._slots.pop(code, None)
        self._publish(code)
        return no_such_table()


def _too_busy() -> Refusal:
    return Refusal("unavailable", "The referee is too busy just now. Try again in a moment.")
