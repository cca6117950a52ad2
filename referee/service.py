"""One running instance: its store, its tables, its sockets and their upkeep."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from referee.config import Config
from referee.errors import Refusal
from referee.fields import Fields
from referee.forecast import Forecaster
from referee.live.hub import Hub
from referee.live.notices import listen
from referee.live.presence import Presence
from referee.store.engine import open_engine
from referee.store.log import Store
from referee.tables.decisions import Attempt, Decision
from referee.tables.pipeline import decide
from referee.tables.registry import Registry
from referee.tables.table import Table

logger = logging.getLogger(__name__)

UPKEEP_SECONDS = 5


class Service:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = Store(open_engine(config.database_url))
        self.hub = Hub()
        self.registry = Registry(self.store, self.hub.wake)
        self.presence = Presence(self.store, self.hub)
        self.forecaster = Forecaster()
        self._stopping = threading.Event()
        threading.Thread(target=self._keep_up, name="upkeep", daemon=True).start()
        if self.store.shared:
            handlers = {
                "changed": self.registry.refresh,
                "presence": self.presence.changed_elsewhere,
            }
            listener = partial(listen, self.store, handlers, self._catch_up, self._stopping)
            threading.Thread(target=listener, name="notices", daemon=True).start()

    def act(
        self,
        table: Table,
        device: str,
        fields: Fields,
        handler: Callable[[Attempt], Decision] = decide,
    ) -> Decision:
        """Put one request through the pipeline, on a table that is open."""
        attempt = Attempt(table, device, fields, partial(self.presence.connected_now, table.code))
        decision = self.registry.commit(table, partial(handler, attempt), device)
        if decision.refusal:
            raise decision.refusal
        return decision

    def stop(self) -> None:
        """Close every socket and end the background work."""
        self._stopping.set()
        self.hub.close()

    def _catch_up(self) -> None:
        self.registry.refresh_all(self.hub.codes())
        self.presence.renew()

    def _keep_up(self) -> None:
        while not self._stopping.wait(UPKEEP_SECONDS):
            try:
                self.registry.tidy(self.config.idle_seconds, self.hub.codes())
                # This also notices what sends no notice: a prune, or a second process on SQLite.
                with suppress(Refusal):
                    self._catch_up()
            except Exception:
                logger.exception("Upkeep failed, and will be tried again")
