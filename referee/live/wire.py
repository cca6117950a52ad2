"""A client's connection, made safe for the WebSocket library to write to from two threads."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

# A little more than a page leaves between its own pings, so that a page needs none of ours.
PATIENCE_SECONDS = 6
_MOST_UNANSWERED_PINGS = 2
_PING_FRAME = b"\x89\x00"
# Small, so that a slow phone skips to the newest snapshot and isn't fed megabytes of old ones.
_SEND_BUFFER_BYTES = 64 * 1024


class Wire:
    """Frames go out whole or not at all, and a client that is silent or deaf is hung up on."""

    __slots__ = ("_socket", "_writing", "closed", "on_close")

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._writing = threading.Lock()
        self.closed = False
        self.on_close: Callable[[], None] = lambda: None
        connection.settimeout(PATIENCE_SECONDS)
        with suppress(OSError):  # a Unix socket has no TCP options
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            # Nagle's algorithm would hold each push back by 40 ms.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._socket.fileno()

    def recv(self, size: int) -> bytes:
        """The library's own pings would go to every client, and cost a selector on every read."""
        for _ping in range(_MOST_UNANSWERED_PINGS):
            try:
                return self._socket.recv(size)
            except TimeoutError:
                self.sendall(_PING_FRAME)
        return self._socket.recv(size)

    def sendall(self, data: bytes) -> None:
        with self._writing:
            try:
                # Nearly always one send takes it all, and under gevent `sendall` costs far more.
                if (sent := self._socket.send(data)) < len(data):
                    self._socket.sendall(data[sent:])
            except OSError:
                self.close()

    def close(self) -> None:
        """Shuts it down, so that no HTTP answer follows the close frame. The server closes it."""
        self.closed = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self.on_close()


def prepare_handshake(environ: WSGIEnvironment) -> None:
    """Give the WebSocket library a `Wire`, and nothing to negotiate."""
    # Compression would cost 140 KB a socket, for snapshots of a few KB.
    environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
    environ.pop("HTTP_SEC_WEBSOCKET_PROTOCOL", None)  # none is spoken, and a malformed one raises
    for name in environ.keys() & {"werkzeug.socket", "gunicorn.socket"}:
        environ[name] = Wire(environ[name])
