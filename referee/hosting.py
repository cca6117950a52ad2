"""Gunicorn's settings for a public service: `gunicorn --config python:referee.hosting`.

The app itself isn't imported at the top: it must load after gevent has patched the worker.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from referee import bounds, pacing
from referee.config import BadConfig, Config, known_host
from referee.server import open_files

wsgi_app = "referee.hosting:application()"
worker_class = "gevent"
worker_connections = 10_000
graceful_timeout = 5
keepalive = 100  # longer than a proxy's own (90 on Heroku), so that the proxy hangs up first
forwarded_allow_ips = ""  # REFEREE_PROXIES alone decides whether forwarded headers are believed
control_socket_disable = True  # unused, and instances on one machine would contend for its path
# Heroku turns the access log on. Leave the path out of it, since a table's code lets anyone in.
access_log_format = "%(m)s %(s)s %(b)s %(M)sms"

_ON_POSTGRES = os.environ.get("DATABASE_URL", "").strip().startswith("postgres")
# Only PostgreSQL carries pushes from one process to another.
workers = int(os.environ.get("WEB_CONCURRENCY") or 1) if _ON_POSTGRES else 1


def on_starting(server: Any) -> None:
    open_files.raise_limit()
    if _disk_is_in_doubt():
        server.log.warning(
            "Tables are kept in SQLite on this host's disk. Most Procfile hosts wipe that disk at "
            "every restart, and every table with it. Set DATABASE_URL to a PostgreSQL database."
        )


def _disk_is_in_doubt() -> bool:
    if not os.environ.get("DATABASE_URL", "").strip():
        return not known_host(os.environ)  # on a known host, `Config` refuses to start
    return bool(known_host(os.environ)) and not _ON_POSTGRES


def application() -> Any:
    from referee.service import Service
    from referee.store.engine import CannotOpen
    from referee.web.app import create_app

    try:
        return create_app(Service(Config.from_environment()))
    except (BadConfig, CannotOpen) as error:
        print(error, file=sys.stderr)
        sys.exit(4)  # gunicorn's code for an app that can't load, which it doesn't retry


class _PacedSocket:
    """Pauses while reading a large body. Otherwise gevent would run nothing else until it ends."""

    _BETWEEN_PAUSES = 64 * 1024

    def __init__(self, connection: Any) -> None:
        self.connection, self._received = connection, 0

    def recv(self, size: int) -> bytes:
        if self._received >= self._BETWEEN_PAUSES:
            self._received = 0
            pacing.pause()
        piece: bytes = self.connection.recv(min(size, self._BETWEEN_PAUSES))
        self._received += len(piece)
        return piece


def pre_request(worker: Any, request: Any) -> None:
    """Give a body's reading a time limit and pauses. Only gunicorn's internals allow either."""
    reader = request.unreader
    if not isinstance(reader.sock, _PacedSocket):
        reader.sock = _PacedSocket(reader.sock)
    reader.sock.connection.settimeout(bounds.SILENT_SECONDS)


def post_request(worker: Any, request: Any) -> None:
    with suppress(OSError):
        request.unreader.sock.connection.settimeout(None)  # `keepalive` applies between requests


def post_worker_init(worker: Any) -> None:
    import gevent
    import gevent.event

    # Waking a socket through a patched threading.Event costs several times as much.
    worker.wsgi.config["SOCK_SERVER_OPTIONS"]["event_class"] = gevent.event.Event
    # Every table waits while the garbage collector runs, about 2 ms for each thousand objects. So
    # exempt what was loaded at start-up, collect in small batches, and make full collections rare.
    gc.freeze()
    gc.set_threshold(300, 0, 30_000)

    def close_sockets(number: int, frame: FrameType | None) -> None:
        worker.handle_exit(number, frame)
        gevent.spawn(worker.wsgi.extensions["referee"].stop)

    signal.signal(signal.SIGTERM, close_sockets)
