"""Listing classes, and storing a change to one: its register and its tables' rows together."""

from sqlalchemy import Connection, func, select

from referee.classroom.changes.change import Change, Edit
from referee.classroom.register import register_text
from referee.pacing import paced
from referee.store.figures import keep_true_across
from referee.store.log import Store, insert_tables
from referee.store.protocol import Classroom, Conflict
from referee.store.schema import classes, entries, practices, tables


def every_classroom(store: Store) -> list[Classroom]:
    with store.connect() as connection:
        oldest_first = connection.execute(select(classes).order_by(classes.c.created))
        return [Classroom(*row) for row in oldest_first]


def stamp_of(store: Store, code: str) -> tuple[int, int] | None:
    """A value that changes whenever the class changes or loses a table. None if it is gone."""
    count = select(func.count()).where(tables.c.classroom == code).scalar_subquery()
    with store.connect() as connection:
        found = connection.execute(select(classes.c.revision, count).filter_by(code=code)).first()
    return (found[0], found[1]) if found else None


def tables_with_newcomers(store: Store, classroom: str) -> list[str]:
    """The codes of the class's tables that have gained a player since they were opened."""
    adds_one = entries.c.body.contains('"newcomers":["')
    has_any = select(entries.c.seq).where(entries.c.code == tables.c.code, adds_one).exists()
    query = select(tables.c.code).where(tables.c.classroom == classroom, has_any)
    with store.connect() as connection:
        return list(connection.scalars(query))


def store_change(store: Store, change: Change, revision: int) -> None:
    """Store the whole change, or nothing.

    Raises `Conflict` if the class is no longer at `revision`, or one of the tables has a new row.
    """
    code = change.code
    as_read = classes.update().filter_by(code=code, revision=revision)
    revised = as_read.values(register=register_text(change.register), revision=revision + 1)
    made = select(func.coalesce(func.max(tables.c.number), 0)).filter_by(classroom=code)
    has_left = practices.c.pupil.not_in(change.register.pupils)
    with store.connect(transaction=True) as connection:
        if not connection.execute(revised).rowcount:
            raise Conflict
        connection.execute(practices.delete().filter_by(classroom=code).where(has_left))
        insert_tables(connection, change.new_tables, code, connection.execute(made).scalar_one())
        for table, edit in paced(change.edits.items()):
            _edit(connection, table, edit)
            store.notify(connection, "changed", table)
        store.notify(connection, "class", code)
    if change.erases_names:
        store.erase()


def _edit(connection: Connection, code: str, edit: Edit) -> None:
    for row in edit.appended:
        connection.execute(entries.insert(), {"code": code, **row._asdict()})
        # Delete any rows after a gap in a damaged log, or the new rows would join up with them.
        connection.execute(entries.delete().where(entries.c.code == code, entries.c.seq > row.seq))
    for row in edit.replaced:
        connection.execute(entries.update().filter_by(code=code, seq=row.seq).values(body=row.body))
    if edit.replaced and len(edit.appended) == 1:  # only names have changed
        keep_true_across(connection, code, edit.appended[0].seq)
