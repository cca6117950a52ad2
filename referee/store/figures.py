"""A cache of pupils' figures at the tables of ended lessons, so that no log is read twice."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, text

from referee.store.log import Store
from referee.store.schema import entries, figures

_LATEST = select(func.max(entries.c.seq)).where(entries.c.code == figures.c.code)
_STILL_TRUE = select(figures.c.code, figures.c.body).where(
    figures.c.code.in_(bindparam("codes")), figures.c.version == _LATEST.scalar_subquery()
)
# The SELECT makes this do nothing if the table has been deleted meanwhile.
_KEEP = text("""
    INSERT INTO figures (code, version, body, sums) SELECT code, :version, :body, :sums FROM tables
    WHERE code = :code
    ON CONFLICT (code) DO UPDATE
    SET version = excluded.version, body = excluded.body, sums = excluded.sums
""")


class Kept(NamedTuple):
    code: str
    version: int  # the table's version when the figures were worked out
    body: str
    sums: str


def kept_figures(store: Store, codes: Collection[str]) -> dict[str, str]:
    """The cached figures, by table code. A table whose log has grown since is left out."""
    with store.connect() as connection:
        return dict(connection.execute(_STILL_TRUE, {"codes": list(codes)}).all())


def kept_sums(store: Store, codes: Collection[str]) -> dict[str, str]:
    """The sums that were cached with these tables' figures, by table code."""
    query = select(figures.c.code, figures.c.sums).where(figures.c.code.in_(codes))
    with store.connect() as connection:
        return dict(connection.execute(query).all())


def keep_figures(store: Store, worked_out: Sequence[Kept]) -> None:
    with store.connect(transaction=True) as connection:
        connection.execute(_KEEP, [kept._asdict() for kept in worked_out])


def keep_true_across(connection: Connection, code: str, entry: int) -> None:
    """Keep a table's cached figures valid after a new entry that changes none of them."""
    true_before = figures.update().filter_by(code=code, version=entry - 1)
    connection.execute(true_before.values(version=entry))
