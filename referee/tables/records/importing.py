"""Reading a record. Its moves are checked for shape, and never judged again."""

import time
from collections.abc import Sequence
from typing import Any

from referee import bounds
from referee.errors import Refusal, bad_request
from referee.games import GAMES
from referee.games.protocol import AnyGame
from referee.games.settings import describe, stored_rules
from referee.i18n.messages import _, ngettext
from referee.pacing import paced
from referee.schema.fields import Fields
from referee.schema.names import read_name
from referee.tables.format1 import Upgrade
from referee.tables.log.events import (
    HOST,
    AboutDevices,
    Correct,
    Event,
    Miss,
    Move,
    Next,
    Open,
    Redo,
    Rename,
    Setup,
    Strike,
    Undo,
    Undoable,
    read_event,
)
from referee.tables.log.rows import FORMAT, Row, first_row, to_row
from referee.tables.log.table import Table
from referee.tables.records import KIND, checksum
from referee.tables.show import history
from referee.tables.show.standings import standings

NOT_A_RECORD = _(
    "That isn't a Referee record. Choose the file that Export saved, under a table's Standings."
)


def rows_from(document: object, host: str) -> list[Row]:
    """Turn a record into the log of a new table, which the device `host` will host."""
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise bad_request(NOT_A_RECORD)
    version, entries = document.get("format"), document.get("entries")
    if type(version) is not int or version < 1:
        raise bad_request(
            _("This record is damaged: its format isn't given. Nothing was imported.")
        )
    if version > FORMAT:
        message = _(
            "This record is format %(format)s, from a newer Referee. Upgrade to open it.",
            format=version,
        )
        raise bad_request(message)
    if not isinstance(entries, list) or not entries:
        raise bad_request(_("This record is damaged: it has no entries. Nothing was imported."))
    if len(entries) > bounds.ENTRIES_IN_TABLE:
        message = ngettext(
            "A record can hold %(count)s entry at most.",
            "A record can hold %(count)s entries at most.",
            bounds.ENTRIES_IN_TABLE,
        )
        raise Refusal("too_large", message)
    if document.get("checksum") != checksum(entries):
        message = _(
            "This record is damaged: its entries don't match its checksum. Nothing was imported."
        )
        raise bad_request(message)
    game = GAMES[Fields(document).choice("game", GAMES)]
    return _tried(game, entries, Upgrade() if version == 1 else None, host)


def _tried(game: AnyGame, entries: Sequence[Any], upgrade: Upgrade | None, host: str) -> list[Row]:
    """Replay and describe every entry once, so that nothing is stored that can't be opened."""
    now = time.time()
    rows: list[Row] = []
    table: Table | None = None
    for number, written in enumerate(paced(entries), 1):
        try:
            event = read_event(upgrade.event(written) if upgrade else written, game)
            by = written.get("by", HOST)
            _require(type(by) is int and by >= HOST and _is_well_formed(event, game))
            if isinstance(event, Open):
                _require(table is None)
                rows.append(first_row(event, host, now))
                table = Table.from_rows("", rows)
            else:
                assert table
                entry = table.next_entry(event, now, host, by)
                rows.append(to_row(entry))
                table.add(entry)
            _try_showing(table)
            _require(_is_sound(table))
            if number == len(entries):
                standings(table)
                game.guide(table.position.round.rules, len(table.lineup))
        except Exception:  # whatever goes wrong, the fault is the record's
            message = _(
                "This record is damaged: entry %(number)s can't be read. Nothing was imported.",
                number=number,
            )
            raise bad_request(message) from None
        if table.play.replayed > 2 * bounds.REPLAYED_ENTRIES:
            raise Refusal("too_large", _("This record has more corrections than a table can take."))
        if not table.recalled:  # free old entries as we go: all at once would stall other tables
            table.trim()
    return rows


def _is_well_formed(event: Event, game: AnyGame) -> bool:
    if isinstance(event, Open | Setup) and not event.chosen.items() <= event.rules.items():
        return False
    match event:
        case Open():
            is_this_game = event.game == game.key and event.classroom is None
            return (
                is_this_game and 2 <= len(event.names) <= bounds.SEATS and _are_names(event.names)
            )
        case Setup():
            each_once = len(set(event.lineup)) == len(event.lineup) and min(event.lineup) >= 0
            fits = 2 <= len(event.lineup) <= bounds.SEATS and len(event.newcomers) <= bounds.SEATS
            return each_once and fits and _are_names(event.newcomers)
        case Next():
            return event.overruled in ((), ("match_over",))
        case Move() | Miss():
            return game.is_well_formed(event.facts)
        case Correct():
            moves = (revision.move for revision in event.revisions if revision.move)
            return all(game.is_well_formed(move.facts) for move in moves)
        case Rename():
            return _are_names([event.name, event.was])
    return not isinstance(event, AboutDevices)


def _are_names(names: Sequence[str]) -> bool:
    return all(read_name(name) == name for name in names)


def _try_showing(table: Table) -> None:
    """Raises if the latest entry or the current round can't be shown."""
    game, entry = table.game, table.entries.latest
    history.item(table, entry, openly=True)
    if isinstance(entry.event, Correct):
        for revision in entry.event.revisions:
            history.item(table, table.entry(revision.target), openly=True, move=revision.move)
    if isinstance(entry.event, Open | Setup):
        setup = table.position.setup
        stored_rules(game.rules_type, setup.rules)
        describe(game.rules_type, setup.rules)
    game.view(table.state, frozenset(range(len(table.lineup))), table.seat_labels)


def _is_sound(table: Table) -> bool:
    """Whether play could go on from here."""
    entry, state, seats = table.entries.latest, table.state, range(len(table.lineup))
    outcome = state.outcome
    subject = entry.subject.event if entry.subject else None
    if isinstance(entry.event, Strike) and not isinstance(subject, Miss):
        return False
    if isinstance(entry.event, Undo | Redo) and not isinstance(subject, Undoable):
        return False
    if table.position.is_scored:
        has_scores = len(outcome.scores) == len(seats) and set(outcome.winners) <= set(seats)
        if not (has_scores and outcome.winners and outcome.next_dealer in seats):
            return False
    return (
        outcome.phase in table.game.wrong_phase
        and state.dealer in seats
        and (outcome.turn is None or outcome.turn in seats)
        and table.game.is_sound(state)
    )


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
