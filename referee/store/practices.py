"""Practices in the database: anyone's, and those that belong to a class's pupils."""

import hmac
import time
from base64 import urlsafe_b64encode
from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import Connection, select, text

from referee.classroom.register import read_register
from referee.errors import too_busy
from referee.pacing import in_pieces, paced
from referee.practice.keeper import Stored, from_body, to_body
from referee.practice.puzzles import Puzzle
from referee.practice.state import NEW, Practice
from referee.store.log import Store
from referee.store.protocol import Conflict
from referee.store.schema import classes, practice_keys, practices
from referee.tables.identity import device_of, new_code

_TRIES = 20
_PRUNED_AT_ONCE = 200
_TOKEN_BYTES = 24  # as many as `new_token` has
# The SELECT makes this do nothing if the practice has been deleted meanwhile.
_ADD_KEY = text("""
    INSERT INTO practice_keys (code, device) SELECT code, :device FROM practices WHERE code = :code
    ON CONFLICT DO NOTHING
""")


class DatabaseShelf:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, code: str, body: str, key: str) -> bool:
        try:
            with self._store.connect(transaction=True) as connection:
                connection.execute(practices.insert().values(code=code, body=body, at=time.time()))
                connection.execute(_ADD_KEY, {"code": code, "device": key})
        except Conflict:
            return False
        return True

    def read(self, code: str) -> Stored | None:
        query = select(practices.c.body, practices.c.revision).filter_by(code=code)
        with self._store.connect() as connection:
            found = connection.execute(query).first()
        return Stored(*found) if found else None

    def replace(self, code: str, body: str, revision: int) -> bool:
        as_read = practices.update().filter_by(code=code, revision=revision)
        revised = as_read.values(body=body, revision=revision + 1, at=time.time())
        with self._store.connect() as connection:
            return bool(connection.execute(revised).rowcount)

    def has_key(self, code: str, key: str) -> bool:
        query = select(practice_keys).filter_by(code=code, device=key)
        with self._store.connect() as connection:
            return connection.execute(query).first() is not None


def owner_of(store: Store, code: str) -> tuple[str, int] | None:
    """The class and the pupil that a practice belongs to, if it does."""
    query = select(practices.c.classroom, practices.c.pupil).filter_by(code=code)
    with store.connect() as connection:
        classroom, pupil = connection.execute(query).first() or (None, None)
    return (classroom, pupil) if classroom and pupil else None


def of_class(store: Store, classroom: str) -> dict[int, Practice]:
    """The practices of the pupils who have one, by their ids."""
    query = select(practices.c.pupil, practices.c.body).filter_by(classroom=classroom)
    with store.connect() as connection:
        rows = connection.execute(query).all()
    return {pupil: from_body(body) for pupil, body in paced(rows)}


def of_pupils(
    store: Store, classroom: str, pupils: Collection[int], puzzles: Sequence[Puzzle] = ()
) -> dict[int, str]:
    """The code of each pupil's practice, which is made if need be. Any `puzzles` are set in it.

    A pupil who is no longer in the class is left out.
    """
    for _try in range(_TRIES):
        with suppress(Conflict):  # a new code was taken
            with store.connect(transaction=True) as connection:
                codes = _find_or_make(connection, classroom, pupils)
                if puzzles:
                    _assign(connection, codes.values(), puzzles)
            return codes
    raise too_busy()


def _find_or_make(
    connection: Connection, classroom: str, pupils: Collection[int]
) -> dict[int, str]:
    # With the class's row locked, nobody else can remove a pupil or make their practice meanwhile.
    locked = select(classes.c.register).filter_by(code=classroom).with_for_update()
    enrolled = read_register(connection.scalar(locked) or "{}").pupils
    owned = select(practices.c.pupil, practices.c.code).filter_by(classroom=classroom)
    found = dict(connection.execute(owned).all())
    codes = {pupil: found.get(pupil) or new_code() for pupil in pupils if pupil in enrolled}
    new = practices.insert().values(classroom=classroom, body=to_body(NEW), at=time.time())
    if rows := [{"code": codes[pupil], "pupil": pupil} for pupil in codes if pupil not in found]:
        connection.execute(new, rows)
    return codes


def _assign(connection: Connection, codes: Collection[str], puzzles: Sequence[Puzzle]) -> None:
    query = select(practices.c.code, practices.c.body).where(practices.c.code.in_(codes))
    for code, body in connection.execute(query.with_for_update()).all():
        assigned = to_body(from_body(body).assigned(puzzles))
        revised = practices.update().values(body=assigned, revision=practices.c.revision + 1)
        connection.execute(revised.filter_by(code=code))


def issue_tokens(store: Store, codes: Collection[str], secret: str) -> dict[str, str]:
    """A token for each practice. The same secret gives the same ones, so keys don't pile up."""
    tokens = {code: _token(secret, code) for code in codes}
    if keys := [{"code": code, "device": device_of(token)} for code, token in tokens.items()]:
        with store.connect(transaction=True) as connection:
            connection.execute(_ADD_KEY, keys)
    return tokens


def _token(secret: str, code: str) -> str:
    digest = hmac.digest(secret.encode(), f"practice {code}".encode(), "sha256")
    return urlsafe_b64encode(digest[:_TOKEN_BYTES]).decode()


def prune(store: Store, idle_since: float, *, dry_run: bool = False) -> int:
    """Delete the practices of no class that have had no answer since then, and count them."""
    is_idle = practices.c.classroom.is_(None) & (practices.c.at < idle_since)
    with store.connect() as connection:
        codes = list(connection.scalars(select(practices.c.code).where(is_idle)))
    if dry_run:
        return len(codes)
    deleted = 0
    for some in in_pieces(codes, _PRUNED_AT_ONCE):
        still_idle = practices.delete().where(is_idle, practices.c.code.in_(some))
        with store.in_turn() as connection:
            deleted += connection.execute(still_idle).rowcount
    return deleted
