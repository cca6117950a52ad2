"""Hearing from other instances, through PostgreSQL's LISTEN and NOTIFY."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from referee.errors import Refusal
from referee.store.engine import POSTGRES_OPTIONS, reason
from referee.store.log import CHANNEL, Store

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5


def listen(
    store: Store,
    handlers: Mapping[str, Callable[[str], None]],
    on_connect: Callable[[], None],
    stopping: threading.Event,
) -> None:
    """Call a topic's handler with each table's code. `on_connect` makes up for missed notices."""
    # Imported here: it is an extra, and it must load after gevent has patched the process.
    import psycopg

    arguments, options = store.engine.dialect.create_connect_args(store.engine.url)
    options = {**POSTGRES_OPTIONS, **options}
    lost = False
    while not stopping.is_set():
        try:
            with psycopg.connect(*arguments, autocommit=True, **options) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                if lost:
                    store.engine.dispose()  # the pool's connections died with this one
                lost = False
                on_connect()
                while not stopping.is_set():
                    for notice in connection.notifies(timeout=1):
                        topic, _, rest = notice.payload.partition(" ")
                        instance, _, code = rest.partition(" ")
                        if instance != store.instance and topic in handlers:
                            with suppress(Refusal):
                                handlers[topic](code)
        except (psycopg.Error, Refusal) as error:
            if not lost:
                logger.warning("Lost the database's notices; retrying: %s", reason(error))
            lost = True
            stopping.wait(_RETRY_SECONDS)
