"""An instance on a server: its database, its classes, its sockets and their upkeep."""

import logging
import threading
import time
from collections.abc import Collection, Set
from contextlib import suppress
from functools import partial
from itertools import islice

from referee import bounds
from referee.classroom.changes import table_actions
from referee.classroom.changes.enrolment import new_register
from referee.classroom.plan import NewClassroom, Plan
from referee.classroom.register import register_text
from referee.classroom.table_status import TableStatus
from referee.config import Config
from referee.errors import Refusal, too_busy
from referee.forecast import Forecaster
from referee.instance import TRIES, Instance
from referee.live.notices import listen
from referee.live.registers import Classrooms
from referee.live.shared_presence import SharedPresence
from referee.network.adapters import recent_lan_addresses
from referee.network.addresses import Address
from referee.practice.keeper import Practices
from referee.store import passes
from referee.store.engine import open_engine
from referee.store.log import Store
from referee.store.practices import DatabaseShelf, owner_of
from referee.store.protocol import Classroom, Conflict
from referee.tables.actions.attempt import Decision
from referee.tables.identity import codes_from, new_code
from referee.tables.log.rows import first_row
from referee.tables.log.table import Table

logger = logging.getLogger(__name__)

UPKEEP_SECONDS = 5
_MOST_LISTED = 30  # classes on the start page


class Service(Instance):
    edition = "server"

    def __init__(self, config: Config) -> None:
        self.store = Store(open_engine(config.database_url, pooled=config.connections - 1))
        super().__init__(config, self.store, Forecaster())
        self.classrooms = Classrooms(self.store, self.registry, self.hub)
        self.practices = Practices(DatabaseShelf(self.store))
        self._stopping = threading.Event()
        if self.store.shared:
            self._join_other_instances()
        threading.Thread(target=self._keep_up, name="upkeep", daemon=True).start()

    def _append(self, table: Table, device: str, decision: Decision) -> bool:
        """An event that affects the class, such as a change of players, goes through the class."""
        is_full = table.version >= bounds.ENTRIES_IN_TABLE  # `Instance._append` refuses this
        if is_full or not table.changes_class(decision.event, table.position):
            return super()._append(table, device, decision)
        assert table.classroom
        apply = partial(table_actions.apply, table=table, decision=decision)
        was_current = self.classrooms.change(table.classroom, apply)
        self.registry.catch_up(table)
        return was_current

    def status_of(self, table: Table, *, fresh: bool = True) -> TableStatus | None:
        if table.classroom is None:
            return None
        read = self.classrooms.register if fresh else self.classrooms.last_read
        return read(table.classroom).status_of(table.code)

    def let_into(self, classroom: str) -> Set[str]:
        return passes.let_in(self.store, classroom)

    def pupil_with(self, practice: str) -> str | None:
        if owner := owner_of(self.store, practice):
            classroom, pupil = owner
            return self.classrooms.register(classroom).labels().get(pupil)
        return None

    def classrooms_of(self, teachers: Collection[str]) -> list[Classroom]:
        return self.store.classrooms_of(teachers, most=_MOST_LISTED) if teachers else []

    def addresses(self) -> list[Address]:
        is_chosen_here = self.config.on_lan and not self.config.public_url
        return recent_lan_addresses() if is_chosen_here else []

    def create_classroom(
        self, new: NewClassroom, plan: Plan, teacher: str, seed: str | None = None
    ) -> tuple[str, list[str]]:
        """Returns the class's code and its tables' codes. Repeating a `seed` returns the same."""
        for code in islice(codes_from(seed), TRIES):
            now = time.time()
            openings = {new_code(): opening for opening in new.openings(plan, code)}
            register = register_text(new_register(new, openings, now))
            classroom = Classroom(code, teacher, new.heading(), now, register)
            logs = {table: [first_row(first, teacher, now)] for table, first in openings.items()}
            if len(logs) == len(plan):  # false if two tables drew the same code
                with suppress(Conflict):
                    self.store.create(logs, classroom)
                    return code, list(logs)
            if seed and (found := self.store.classroom(code)) and found[0].teacher == teacher:
                return code, list(found[1])
        raise too_busy()

    def stop(self) -> None:
        """Close every socket and end the background work."""
        self._stopping.set()
        self.hub.close()

    def _join_other_instances(self) -> None:
        self.presence = shared = SharedPresence(self.store, self.hub)
        handlers = {
            "changed": self.registry.refresh,
            "class": self.classrooms.refresh,
            "presence": shared.changed_elsewhere,
        }
        listener = partial(listen, self.store, handlers, self._catch_up, self._stopping)
        threading.Thread(target=listener, name="notices", daemon=True).start()

    def _catch_up(self) -> None:
        self.registry.refresh_watched()
        self.classrooms.refresh_watched()
        self.presence.renew()

    def _keep_up(self) -> None:
        while not self._stopping.wait(UPKEEP_SECONDS):
            try:
                self.registry.tidy(self.config.idle_seconds)
                # This also finds changes that send no notice: a prune, or another process on
                # SQLite.
                with suppress(Refusal):
                    self._catch_up()
            except Exception:
                logger.exception("Upkeep failed, and will be tried again")
