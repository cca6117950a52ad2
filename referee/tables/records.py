"""A table as one JSON document, with no tokens, devices or times in it."""

import hashlib
import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee import bounds
from referee.errors import Refusal
from referee.fields import Fields, read_name
from referee.games.protocol import Json, Seats
from referee.store.log import Row
from referee.tables import history
from referee.tables.disclosure import Disclosure
from referee.tables.entries import (
    HOST,
    Correct,
    Entry,
    Miss,
    Open,
    Post,
    Rename,
    Seating,
    Setup,
    Strike,
    Withheld,
    entry_json,
    read_entry,
    to_row,
)
from referee.tables.rounds import read_game, settled
from referee.tables.standings import standings
from referee.tables.table import Table
from referee.tables.timeline import Line

KIND = "referee-record"
FORMAT = 1


def export(table: Table, device: str | None) -> Json:
    disclosure = Disclosure(table, device)
    lines = table.recall()
    entries = [_shareable(table, line, disclosure) for line in lines]
    written = [
        entry_json(entry) | ({} if isinstance(entry, Withheld) else {"by": line.post.by})
        for line, entry in zip(lines, entries, strict=True)
    ]
    return {
        "kind": KIND,
        "format": FORMAT,
        "game": table.game.key,
        "partial": any(
            line.seq in disclosure.standing and not disclosure.may_see(line) for line in lines
        ),
        "entries": written,
        "checksum": checksum(written),
    }


def checksum(entries: object) -> str:
    return hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()


def _shareable(table: Table, line: Line, disclosure: Disclosure) -> Entry:
    entry = line.post.entry
    if isinstance(entry, Seating) or not _may_share(line, disclosure):
        return Withheld()
    if isinstance(entry, Open):
        return replace(entry, classroom=None)
    if isinstance(entry, Correct):
        # A correction that was undone may hold secrets that were never revealed.
        private = line.seq not in disclosure.standing and line.post.device != disclosure.device
        shown = (
            revision
            for revision in entry.revisions
            if disclosure.may_see(revised := table.line(revision.target))
            if not (private and revised.secret(table.game))
        )
        return replace(entry, revisions=tuple(shown))
    return entry


def _may_share(line: Line, disclosure: Disclosure) -> bool:
    """An entry about one that is left out is left out too."""
    return disclosure.may_see(line) and (not line.subject or _may_share(line.subject, disclosure))


def rows_from(document: object, host: str) -> list[Row]:
    """The log of a new table. Its moves are checked for shape, and never judged again."""
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise Refusal("bad_request", "That isn't a Referee record.")
    version, entries = document.get("format"), document.get("entries")
    if type(version) is int and version > FORMAT:
        message = f"This record is format {version}, from a newer Referee. Upgrade to open it."
        raise Refusal("bad_request", message)
    if type(version) is not int or version != FORMAT:
        raise _damaged("its format isn't given")
    if not isinstance(entries, list) or not entries:
        raise _damaged("it has no entries")
    if len(entries) > bounds.ENTRIES_IN_TABLE:
        raise Refusal("too_large", f"A record can hold {bounds.ENTRIES_IN_TABLE} entries at most.")
    if document.get("checksum") != checksum(entries):
        raise _damaged("its entries don't match its checksum")
    return _tried(Fields(document), entries, host)


def _tried(document: Fields, entries: Sequence[Any], host: str) -> list[Row]:
    """Fold and show every entry once, so that nothing is stored that can't be opened."""
    game, now = read_game(document), time.time()
    rows: list[Row] = []
    table: Table | None = None
    for seq, data in enumerate(entries, 1):
        try:
            post = Post(seq, now, read_entry(data, game), host, data.get("by", HOST))
            _check(post, game.key)
            rows.append(to_row(post))
            if table:
                table.absorb(post)
            else:
                table = Table("", lambda: rows, rows)
            _show(table)
            if seq == len(entries):
                standings(table)
        except Exception:  # whatever trips the fold, the fault is the record's
            raise _damaged(f"entry {seq} can't be read") from None
        if table.replayed > 2 * bounds.REPLAYED_ENTRIES:
            raise Refusal("too_large", "This record has more corrections than a table can take.")
        if seq % 20 == 0:
            time.sleep(0.0001)  # under gevent, this is when live tables get their turn
    return rows


def _check(post: Post, game: str) -> None:
    entry = post.entry
    names: Sequence[str] = ()
    sound = type(post.by) is int and post.by >= HOST and not isinstance(entry, Seating)
    sound &= isinstance(entry, Open) == (post.seq == 1)
    match entry:
        case Open():
            names = entry.names
            sound &= (entry.game, entry.classroom) == (game, None)
            sound &= 2 <= len(names) <= bounds.SEATS
        case Setup():
            names = entry.newcomers
            sound &= 2 <= len(set(entry.lineup)) == len(entry.lineup) <= bounds.SEATS
            sound &= min(entry.lineup) >= 0 and len(names) <= bounds.SEATS
        case Rename():
            names = (entry.name, entry.was)
    if not sound or any(read_name(name) != name for name in names):
        raise ValueError(post.seq)


def _show(table: Table) -> None:
    line, game, state = table.lines[-1], table.game, table.state
    every_seat: Seats = frozenset(range(len(table.lineup)))
    history.item(table, line, openly=True)
    for revision in line.post.entry.revisions if isinstance(line.post.entry, Correct) else ():
        history.item(table, table.line(revision.target), openly=True, move=revision.move)
    if isinstance(line.post.entry, Open | Setup):
        setup = table.position.setup
        for rules in (setup.rules, setup.chosen):
            settled(game, rules, len(setup.lineup))
    struck = line.subject if isinstance(line.post.entry, Strike) else None
    if struck and not isinstance(struck.post.entry, Miss):
        raise ValueError(line.seq)
    players = game.view(state, every_seat, table.seat_labels)["players"]
    if any(player.get("cards", 0) < 0 for player in players):
        raise ValueError(line.seq)
    if state.dealer not in every_seat or state.turn not in (None, *every_seat):
        raise ValueError(line.seq)


def _damaged(reason: str) -> Refusal:
    return Refusal("bad_request", f"This record is damaged: {reason}. Nothing was imported.")
