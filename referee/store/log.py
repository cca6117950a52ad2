"""Reading and appending tables' logs, and the classes that group tables."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress

from sqlalchemy import Connection, Engine, bindparam, func, select, text
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from referee.errors import Refusal
from referee.i18n.messages import _
from referee.pacing import Pace, in_pieces
from referee.store import removal
from referee.store.engine import reason
from referee.store.group_commit import GroupCommit
from referee.store.protocol import Classroom, Conflict
from referee.store.schema import class_keys, classes, entries, presence, tables
from referee.tables.log.rows import SAME_TIME_SECONDS, Row

logger = logging.getLogger(__name__)

CHANNEL = "referee"

# SQLite has one connection, so long logs are read and written a piece at a time.
_ROWS_AT_ONCE = 500
_HIGHEST_NUMBER = 2**31 - 1
_LARGEST_REBUILT = 100_000_000  # bytes

_READ_BACK = (
    select(entries.c.seq, entries.c.at, entries.c.body)
    .where(entries.c.code == bindparam("code"))
    .where(entries.c.seq.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.seq.desc())
    .limit(_ROWS_AT_ONCE)
)
_SIZE_IN_BYTES = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
_ROW_BEFORE = f"""
    code = :code AND seq = :seq - 1 AND ABS(at - COALESCE(:follows, at)) <= {SAME_TIME_SECONDS}
"""
_APPEND = f"""
    INSERT INTO entries (code, seq, at, body) SELECT code, seq + 1, :at, :body FROM entries
    WHERE {_ROW_BEFORE} AND NOT EXISTS (SELECT 1 FROM entries WHERE code = :code AND seq >= :seq)
"""
# One statement, so that the notice goes out exactly when the row commits.
_APPEND_AND_NOTIFY = text(f"{_APPEND} RETURNING pg_notify('{CHANNEL}', :notice)")
_INSERT_IF_MISSING = text("""
    INSERT INTO entries (code, seq, at, body) VALUES (:code, :seq, :at, :body)
    ON CONFLICT DO NOTHING
""")
_DROP_ROWS_AFTER_GAP = text(f"""
    DELETE FROM entries WHERE code = :code AND seq > :seq
    AND EXISTS (SELECT 1 FROM entries WHERE {_ROW_BEFORE})
    AND NOT EXISTS (SELECT 1 FROM entries WHERE code = :code AND seq = :seq)
""")


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError):
        raise Conflict from None
    except (SQLAlchemyError, sqlite3.Error) as error:
        logger.warning("The database failed: %s", reason(error))
        message = _("The referee can't reach or write to its database. Try again in a moment.")
        raise Refusal("unavailable", message) from None


def insert_tables(
    connection: Connection, logs: Mapping[str, Sequence[Row]], classroom: str | None, after: int = 0
) -> None:
    """They are numbered from `after` + 1, since a class's numbers run on across its lessons."""
    for number, (code, rows) in enumerate(logs.items(), after + 1):
        table = {"code": code, "classroom": classroom, "number": number}
        connection.execute(tables.insert(), table)
        connection.execute(entries.insert(), [{"code": code, **row._asdict()} for row in rows])


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.name == "postgresql"  # other instances may be using it
        self.instance = secrets.token_hex(8)
        self._group = None if self.shared else GroupCommit(engine, _APPEND)

    @contextmanager
    def connect(self, *, transaction: bool = False) -> Iterator[Connection]:
        """A connection. Without `transaction`, each statement commits in one round trip."""
        turn = self._group.turn if self._group else nullcontext()
        with _failures_named(), turn, self.engine.connect() as connection:
            if self.shared and not transaction:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            if transaction and not self.shared:
                # Take the write lock now. SQLite would otherwise wait for the first write.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def check(self) -> None:
        """Raises a `Refusal` unless a write works. On a full disk, reads still work."""
        probe = {"code": "", "instance": secrets.token_hex(8), "devices": "", "until": 0}
        with self.connect(transaction=True) as connection:
            connection.execute(presence.insert(), probe)
            connection.execute(presence.delete().filter_by(**probe))

    def create(self, logs: Mapping[str, Sequence[Row]], classroom: Classroom | None = None) -> None:
        """Store new tables, and any class of theirs. If a code is taken, nothing is stored.

        A long log is written in pieces from its end, and can't be opened until complete. If that
        is interrupted, creating the same table again finishes it, and a prune removes it.
        """
        in_class = classroom.code if classroom else None
        try:
            with self.connect(transaction=True) as connection:
                if classroom:
                    connection.execute(classes.insert(), classroom._asdict())
                ends = {code: rows[-_ROWS_AT_ONCE:] for code, rows in logs.items()}
                insert_tables(connection, ends, in_class)
        except Conflict:
            if classroom or not all(self._is_half_written(*log) for log in logs.items()):
                raise
        for code, rows in logs.items():
            for piece in in_pieces(rows[:-_ROWS_AT_ONCE][::-1], _ROWS_AT_ONCE):
                with self.connect(transaction=True) as connection:
                    values = [{"code": code, **row._asdict()} for row in piece]
                    connection.execute(_INSERT_IF_MISSING, values)

    def _is_half_written(self, code: str, rows: Sequence[Row]) -> bool:
        """Whether an earlier `create` of these same rows was interrupted.

        A row names the device that wrote it, so nobody else's log has the same last row.
        """
        stored_end = [row.body for row in self.read(code, rows[-1].seq)]
        return stored_end == [rows[-1].body] and not self.read(code, 1, 1)

    def append(self, code: str, row: Row, follows: float | None = None) -> None:
        values = {"code": code, "follows": follows, **row._asdict()}
        if self._append(values):
            return
        # A damaged log is opened up to its first missing row. Delete the rows after that gap, so
        # that play can go on from there.
        with self.connect() as connection:
            connection.execute(_DROP_ROWS_AFTER_GAP, values)
        raise Conflict

    def _append(self, values: dict[str, object]) -> bool:
        if self._group:
            with _failures_named():
                return self._group.write(values)
        notice = {"notice": f"changed {self.instance} {values['code']}"}
        with self.connect() as connection:
            return bool(connection.execute(_APPEND_AND_NOTIFY, values | notice).all())

    def read(self, code: str, first: int = 1, last: int | None = None) -> list[Row]:
        """Rows `first` to `last`, read in pieces from the end.

        A rename rewrites old rows and appends one. If that happens during the read, the new row is
        missing from the result, so the table will see that it has to catch up.
        """
        rows: list[Row] = []
        wanted, pace = {"code": code, "first": first, "last": last or _HIGHEST_NUMBER}, Pace()
        while True:
            with self.connect() as connection:
                piece = connection.execute(_READ_BACK, wanted).all()
            rows += map(Row._make, piece)
            if len(piece) < _ROWS_AT_ONCE:
                return rows[::-1]
            wanted["last"] = rows[-1].seq - 1
            pace.give_way()

    def versions(self, codes: Collection[str]) -> dict[str, int]:
        latest = select(func.max(entries.c.seq)).where(entries.c.code == tables.c.code)
        query = select(tables.c.code, latest.scalar_subquery()).where(tables.c.code.in_(codes))
        with self.connect() as connection:
            return dict(connection.execute(query).all())

    def classroom(self, code: str) -> tuple[Classroom, dict[str, int]] | None:
        """A class, and the numbers of its tables by code."""
        members = select(tables.c.code, tables.c.number).where(tables.c.classroom == code)
        with self.connect() as connection:
            found = connection.execute(select(classes).where(classes.c.code == code)).first()
            numbers = connection.execute(members.order_by(tables.c.number)).all()
        return (Classroom(*found), dict(numbers)) if found else None

    def classrooms_of(self, teachers: Collection[str], most: int) -> list[Classroom]:
        let_in = select(class_keys.c.classroom).where(class_keys.c.device.in_(teachers))
        query = select(classes).where(classes.c.teacher.in_(teachers) | classes.c.code.in_(let_in))
        with self.connect() as connection:
            newest = connection.execute(query.order_by(classes.c.created.desc()).limit(most))
            return [Classroom(*row) for row in newest]

    def delete(self, codes: Collection[str], classroom: str | None = None) -> None:
        with self.in_turn() as connection:
            removal.close(connection, codes, classroom)
        self._clear_away(codes)
        if classroom:
            self.erase()
        else:
            self._empty_write_ahead_log()

    def prune(
        self, idle_since: float | None, *, classes_since: float | None = None, dry_run: bool = False
    ) -> removal.Pruned:
        """Delete the tables in no class, and the classes, with no entry since these times."""
        idle = removal.Idle(idle_since, classes_since)
        with self.connect() as connection:
            batches = idle.find(connection)
        if not dry_run:
            batches = [deleted for batch in batches for deleted in self._prune(idle, batch)]
            self._empty_write_ahead_log()
        return removal.count(batches)

    def _prune(self, idle: removal.Idle, batch: removal.Batch) -> list[removal.Batch]:
        """Delete as much of the batch as is still idle, and return that."""
        with self.in_turn() as connection:
            still_idle = idle.find(connection, batch)
            for codes, classroom in still_idle:
                removal.close(connection, codes, classroom)
        for codes, _classroom in still_idle:
            self._clear_away(codes)
        return still_idle

    def _clear_away(self, codes: Collection[str]) -> None:
        while True:
            with self.in_turn() as connection:
                if removal.clear_some(connection, codes, _ROWS_AT_ONCE):
                    for code in codes:
                        self.notify(connection, "changed", code)
                    return

    @contextmanager
    def in_turn(self) -> Iterator[Connection]:
        """A transaction followed, on SQLite, by a pause twice as long.

        A server in another process polls for SQLite's write lock, and would otherwise never get it.
        """
        with self.connect(transaction=True) as connection:
            began = time.monotonic()
            yield connection
        if not self.shared:
            time.sleep(2 * (time.monotonic() - began))

    def notify(self, connection: Connection, topic: str, code: str) -> None:
        if self.shared:
            connection.execute(select(func.pg_notify(CHANNEL, f"{topic} {self.instance} {code}")))

    def erase(self) -> None:
        """Wipe the names of removed or renamed pupils from SQLite's files.

        `secure_delete` misses the stale copies that SQLite leaves when it moves rows between pages.
        Only VACUUM clears those. It blocks every table while it runs, so a large file is skipped.
        """
        if not self.shared:
            with suppress(Refusal), self.connect() as connection:
                if connection.execute(_SIZE_IN_BYTES).scalar_one() <= _LARGEST_REBUILT:
                    connection.exec_driver_sql("VACUUM")
        self._empty_write_ahead_log()

    def _empty_write_ahead_log(self) -> None:
        """Deleted rows would otherwise linger in SQLite's write-ahead log."""
        if not self.shared:
            # The deletion has committed, so a failure here must not report it as refused.
            with suppress(Refusal), self.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
