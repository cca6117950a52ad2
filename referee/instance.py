"""A running Referee: its tables, and `act`, through which players change them.

A server (`service.py`) and a static site (`site/`) each subclass `Instance`, giving it a place to
keep logs and a way to run forecasts. Only a server has classes and a network.
"""

import time
from collections.abc import Collection, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import ClassVar

from referee import bounds
from referee.classroom import gate
from referee.classroom.table_status import TableStatus
from referee.config import Config
from referee.errors import Refusal, too_busy
from referee.forecast import Forecaster
from referee.i18n.messages import _
from referee.live.hub import Hub
from referee.live.presence import Presence
from referee.live.registry import Registry
from referee.network.addresses import Address
from referee.practice.keeper import Practices
from referee.schema.fields import Fields
from referee.store.protocol import Classroom, Conflict, Logs
from referee.tables.actions.attempt import Attempt, Decision, Queue
from referee.tables.identity import codes_from
from referee.tables.log.rows import Row, to_row
from referee.tables.log.table import Table

TRIES = 100  # how often a write is tried when other writers keep getting in first


class Instance:
    edition: ClassVar[str]  # "server" or "site": the folder of its own templates
    practices: Practices

    def __init__(self, config: Config, logs: Logs, forecaster: Forecaster) -> None:
        self.config, self.logs, self.forecaster = config, logs, forecaster
        self.hub = Hub()
        self.registry = Registry(logs, self.hub)
        self.presence = Presence(self.hub)

    def act(
        self, table: Table, device: str, fields: Fields, queue: Queue | None = None
    ) -> Decision:
        """A tap on an open table: decide, write the entry to disk, and only then tell everyone.

        The table in memory is trusted, so the usual cost is one round trip to the database, or
        two in a class. If another instance has written since, the tap is decided again.
        """
        connected = partial(self.presence.connected_now, table.code)
        attempt = Attempt(table, device, fields, connected, queue)
        for _try in range(TRIES):
            status = self.status_of(table)
            try:
                decision = gate.decide(attempt, status)
            except Refusal as refusal:
                decision = Decision(refusal=refusal)
            if decision.event is None:
                was_behind = self.registry.catch_up(table)
            else:
                was_behind = not self._append(table, device, decision)
            if was_behind:
                continue
            if decision.refusal:
                raise decision.refusal
            return decision
        raise too_busy()

    def _append(self, table: Table, device: str, decision: Decision) -> bool:
        """Store the decision's event. Returns False if another instance wrote to the log first."""
        assert decision.event
        if table.version >= bounds.ENTRIES_IN_TABLE:
            message = _("This table's record is full. Export it, and start a new table.")
            raise Refusal("too_large", message)
        entry = table.next_entry(
            decision.event, time.time(), device, decision.by, decision.action_id
        )
        try:
            self.logs.append(table.code, to_row(entry), follows=table.entries.latest.at)
        except Conflict:
            self.registry.catch_up(table)
            return False
        try:
            table.add(entry)
        finally:
            self.hub.wake(table.code)
        return True

    def create_table(self, log: Sequence[Row], seed: str | None = None) -> str:
        """Store a new table, and return its code. Repeating a `seed` returns the same table."""
        for code in islice(codes_from(seed), TRIES):
            with suppress(Conflict):
                self.logs.create({code: log})
                return code
            if seed and [row.body for row in self.logs.read(code, 1, 1)] == [log[0].body]:
                return code
        raise too_busy()

    def status_of(self, table: Table, *, fresh: bool = True) -> TableStatus | None:
        """Where a table stands in its class. Without `fresh`, as last read."""
        return None

    def let_into(self, classroom: str) -> Set[str]:
        """The hashes of the keys that passes have let into a class."""
        return frozenset()

    def pupil_with(self, practice: str) -> str | None:
        """The name of the pupil who has the practice with this code, if it is in a class."""
        return None

    def classrooms_of(self, teachers: Collection[str]) -> list[Classroom]:
        return []

    def addresses(self) -> list[Address]:
        """The network addresses that the host may choose from for the QR code, best first."""
        return []
