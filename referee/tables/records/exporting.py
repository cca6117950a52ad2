"""Writing a record. It leaves out the secrets that the device asking for it may not see."""

from dataclasses import replace
from typing import Annotated, Any, Literal, TypedDict, get_args

from referee import bounds
from referee.games.protocol import AnyGame
from referee.schema.codec import OneOf, tag_of
from referee.schema.forms import Unread
from referee.tables.actions.opening import GameKey
from referee.tables.log.entries import Entry
from referee.tables.log.events import (
    AboutDevices,
    Answer,
    Correct,
    Event,
    Open,
    Redacted,
    Undoable,
    Withheld,
    WithOutcome,
    event_json,
)
from referee.tables.log.rows import FORMAT
from referee.tables.log.table import Table
from referee.tables.records import KIND, checksum
from referee.tables.show.disclosure import Disclosure

_KINDS = [
    tag_of(event) for event in get_args(Event) if not issubclass(event, AboutDevices | Redacted)
]
_FORMAT_1_KINDS = ["hint"]
_ENTRIES = {
    "type": "array",
    "maxItems": bounds.ENTRIES_IN_TABLE,
    "items": {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": _KINDS + _FORMAT_1_KINDS}, "by": {"type": "integer"}},
        "additionalProperties": True,
    },
}


class Record(TypedDict):
    kind: Literal["referee-record"]
    format: Annotated[int, OneOf(range(1, FORMAT + 1))]
    game: GameKey
    partial: Annotated[bool, "Secrets that still stand were left out."]
    entries: Annotated[Any, Unread(_ENTRIES)]
    checksum: str


def export(table: Table, device: str | None) -> Record:
    disclosure = Disclosure(table, device)
    dropped = _dropped(table)
    unseen = [
        entry
        for entry in table.entries_from()
        if entry.number in dropped or not disclosure.may_see(entry)
    ]
    left_out = {entry.number for entry in unseen}
    rounds_with_gaps = {entry.round_key for entry in unseen}
    written = []
    for entry in table.entries_from():
        event: Event = (
            Withheld() if _is_left_out(entry, left_out) else _shareable(table, entry, disclosure)
        )
        if entry.round_key in rounds_with_gaps:
            event = _without_telltale_outcome(table.game, event, entry, disclosure)
        author = {} if isinstance(event, Withheld) else {"by": entry.by}
        written.append(event_json(event) | author)
    return {
        "kind": KIND,
        "format": FORMAT,
        "game": table.game.key,
        "partial": is_partial(table, disclosure),
        "entries": written,
        "checksum": checksum(written),
    }


def is_partial(table: Table, disclosure: Disclosure) -> bool:
    """Whether this device's record would lack a secret move that hasn't been undone."""
    standing = (entry for entry in table.entries_from() if entry.number in disclosure.standing)
    return not all(map(disclosure.may_see, standing))


def _shareable(table: Table, entry: Entry, disclosure: Disclosure) -> Event:
    event = entry.event
    if isinstance(event, Open):
        return replace(event, classroom=None)
    if not isinstance(event, Correct):
        return event
    # A correction of the round in play that was undone may hold secrets that were never revealed.
    undone = entry.number not in disclosure.standing and entry.round_key == entry.before.round.key
    private = undone and entry.device != disclosure.device
    shown = []
    for revision in event.revisions:
        revised = table.entry(revision.target)
        if disclosure.may_see(revised) and not (private and revised.secret(table.game)):
            shown.append(revision)
    return replace(event, revisions=tuple(shown))


def _dropped(table: Table) -> set[int]:
    """The secret moves that were dropped when a seat was handed over without them.

    A record has no hand-overs, so if it kept these moves they would count again after an import.
    """
    answers = [entry.event for entry in table.entries_from() if isinstance(entry.event, Answer)]
    return {number for answer in answers for number in answer.dropped}


def _is_left_out(entry: Entry, numbers: set[int]) -> bool:
    """Entries about devices are left out, as are `numbers` and any that refers to one of those."""
    if isinstance(entry.event, AboutDevices | Withheld) or entry.number in numbers:
        return True
    return entry.subject is not None and _is_left_out(entry.subject, numbers)


def _without_telltale_outcome(
    game: AnyGame, event: Event, entry: Entry, disclosure: Disclosure
) -> Event:
    """Drop an outcome that could give away moves that were left out, such as undone scores."""
    if not isinstance(event, WithOutcome):
        return event
    if event.outcome and game.is_public(event.outcome):
        return event
    undone = isinstance(event, Undoable) and entry.number not in disclosure.standing
    if undone or not disclosure.is_revealed(entry.round_key):
        return replace(event, outcome=None)
    return event
