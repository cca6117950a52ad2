"""Entries as the database holds them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from referee.pacing import paced
from referee.tables.format1 import Upgrade
from referee.tables.log.entries import Entry
from referee.tables.log.events import HOST, Event, Open, event_json

FORMAT = 2
# After a backup is restored, a new row can get the number of a lost one. Their times differ.
# PostgreSQL can be set to round the times that it gives back, by less than this.
SAME_TIME_SECONDS = 0.0001


class Row(NamedTuple):
    seq: int  # the entry's number
    at: float
    body: str  # the rest of the entry, as JSON


def to_row(entry: Entry) -> Row:
    return Row(entry.number, entry.at, _body(entry.event, entry.device, entry.by, entry.action_id))


def first_row(opening: Open, host: str, at: float) -> Row:
    return own_row(1, opening, host, at)


def own_row(number: int, event: Event, host: str, at: float, action_id: str | None = None) -> Row:
    """The row of an entry that Referee itself adds, in the host's name."""
    return Row(number, at, _body(event, host, HOST, action_id))


def _body(event: Event, device: str, by: int, action_id: str | None) -> str:
    body = {"format": FORMAT, "event": event_json(event), "device": device, "by": by}
    if action_id is not None:
        body["id"] = action_id
    return json.dumps(body, separators=(",", ":"))


def up_to_gap(log: Sequence[Row], first: int) -> Sequence[Row]:
    """The rows numbered from `first` on, up to the first number that is missing."""
    unbroken = next((count for count, row in enumerate(log) if row.seq != first + count), None)
    return log[:unbroken]


def bodies(log: Sequence[Row]) -> Iterator[dict[str, Any]]:
    """A whole log in today's format. It may begin with rows of format 1, which stay as they are."""
    upgrade = Upgrade()
    for row in paced(log):
        body = json.loads(row.body)
        if needs_earlier_rows(body):
            body["event"] = upgrade.event(body["entry"])
        yield body


def needs_earlier_rows(body: dict[str, Any]) -> bool:
    """Whether a row is of format 1, which `bodies` can read only from the start of its log."""
    return "format" not in body


def event_key(body: dict[str, Any]) -> str:
    """The key under which a stored row holds its event."""
    return "entry" if needs_earlier_rows(body) else "event"
