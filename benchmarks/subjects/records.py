"""Logs and records of games, made with no server, which is far quicker than tapping them in."""

import json
from collections.abc import Iterable

from benchmarks.driver.table import PLAYERS
from benchmarks.subjects.zero_out import Action
from referee.schema.fields import Fields
from referee.tables.actions import pipeline
from referee.tables.actions.attempt import Attempt
from referee.tables.actions.opening import NewTable
from referee.tables.log.rows import Row, first_row, to_row
from referee.tables.log.table import Table
from referee.tables.records.exporting import export

HOST = "host"


def log_of(actions: Iterable[Action], host: str = HOST) -> list[Row]:
    rows = [first_row(NewTable("zero-out", PLAYERS).opening(), host, 0)]
    table = Table.from_rows("", rows)
    for action in actions:
        event = pipeline.decide(Attempt(table, host, Fields(action))).event
        assert event
        entry = table.next_entry(event, 0, host, -1)
        rows.append(to_row(entry))
        table.add(entry)
    return rows


def record_of(actions: Iterable[Action]) -> bytes:
    table = Table.from_rows("", log_of(actions))
    return json.dumps(export(table, HOST), separators=(",", ":")).encode()
