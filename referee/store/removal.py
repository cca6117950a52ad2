"""The steps of deleting tables. Each is short, since SQLite lets only one writer in at a time."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, true, tuple_

from referee.store.schema import classes, entries, practices, tables

_TABLES_AT_ONCE = 50

_LAST_ENTRY_AT = func.coalesce(
    select(entries.c.at)
    .where(entries.c.code == tables.c.code)
    .order_by(entries.c.seq.desc())
    .limit(1)
    .scalar_subquery(),
    0,
)


class Batch(NamedTuple):
    """Tables that are deleted together: all of one class's, or a few that are in no class."""

    codes: list[str]
    classroom: str | None = None


class Pruned(NamedTuple):
    tables: int  # including the classes' tables
    classes: int


class Idle(NamedTuple):
    """Finds the tables and classes with no entry since these times. None means to find none."""

    tables_since: float | None
    classes_since: float | None

    def find(self, connection: Connection, among: Batch | None = None) -> list[Batch]:
        if among is None:
            return self._tables(connection, true()) + self._classes(connection, true())
        if among.classroom:
            return self._classes(connection, classes.c.code == among.classroom)
        return self._tables(connection, tables.c.code.in_(among.codes))

    def _tables(self, connection: Connection, among: ColumnElement[bool]) -> list[Batch]:
        if self.tables_since is None:
            return []
        loose = select(tables.c.code).where(among, tables.c.classroom.is_(None))
        codes = list(connection.scalars(loose.where(self.tables_since > _LAST_ENTRY_AT)))
        starts = range(0, len(codes), _TABLES_AT_ONCE)
        return [Batch(codes[start : start + _TABLES_AT_ONCE]) for start in starts]

    def _classes(self, connection: Connection, among: ColumnElement[bool]) -> list[Batch]:
        """A class is idle if it was made before `classes_since`, with no play or practice since."""
        if self.classes_since is None:
            return []
        practised = select(practices.c.code).where(
            practices.c.classroom == classes.c.code, practices.c.at >= self.classes_since
        )
        query = (
            select(classes.c.code, tables.c.code, _LAST_ENTRY_AT)
            .select_from(classes.outerjoin(tables))
            .where(among, classes.c.created < self.classes_since, ~practised.exists())
        )
        by_class: dict[str, list[str]] = defaultdict(list)
        active = set()
        for classroom, code, at in connection.execute(query):
            by_class[classroom] += [code] if code else []
            if at >= self.classes_since:
                active.add(classroom)
        return [Batch(codes, code) for code, codes in by_class.items() if code not in active]


def count(batches: Collection[Batch]) -> Pruned:
    return Pruned(
        tables=sum(len(batch.codes) for batch in batches),
        classes=sum(batch.classroom is not None for batch in batches),
    )


def close(connection: Connection, codes: Collection[str], classroom: str | None) -> None:
    """Make tables unusable at once. `clear_some` then deletes their other rows.

    Without its first row a log can't be opened. Without its last, an instance that still has the
    table in memory can't append to it.
    """
    # Lock the class's row first, as `store_change` does, or the two could deadlock.
    connection.execute(select(classes.c.code).filter_by(code=classroom).with_for_update())
    for code in codes:
        last = connection.scalar(select(func.max(entries.c.seq)).filter_by(code=code))
        ends = entries.c.seq.in_([1, last])
        connection.execute(entries.delete().where(entries.c.code == code, ends))
    connection.execute(tables.update().where(tables.c.code.in_(codes)).values(classroom=None))
    connection.execute(classes.delete().where(classes.c.code == classroom))


def clear_some(connection: Connection, codes: Collection[str], most: int) -> bool:
    """Delete rows of closed tables, and say whether those were the last."""
    key = (entries.c.code, entries.c.seq)
    some = select(*key).where(entries.c.code.in_(codes)).limit(most)
    if connection.execute(entries.delete().where(tuple_(*key).in_(some))).rowcount == most:
        return False
    connection.execute(tables.delete().where(tables.c.code.in_(codes)))
    return True
