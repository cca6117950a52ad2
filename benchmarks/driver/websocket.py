"""A small WebSocket client that hands over each message the moment it arrives."""

import asyncio
import base64
import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import cast

from benchmarks import LOOPBACK
from benchmarks.driver import frames
from benchmarks.driver.frames import Frame, Opcode
from benchmarks.driver.http import END_OF_HEAD, RefusedError, request_head

DEFLATE_TRAILER = b"\x00\x00\xff\xff"  # Senders leave it off (RFC 7692).
NORMAL_CLOSURE = (1000).to_bytes(2)


class WebSocket(asyncio.Protocol, ABC):
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._upgraded: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._buffer = bytearray()
        self._fragments: list[Frame] = []

    @abstractmethod
    def message_received(self, message: bytes) -> None: ...

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    async def connect(self, port: int, path: str, headers: Mapping[str, str]) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, LOOPBACK, port)
        handshake = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Origin": f"http://{LOOPBACK}:{port}",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            # Browsers offer this, so a server that accepts it must show the memory it costs.
            "Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits",
        }
        self._transport.write(request_head("GET", path, port, {**handshake, **headers}))
        await self._upgraded

    def send(self, payload: bytes, opcode: Opcode = Opcode.TEXT) -> None:
        if self.is_open:
            self._transport.write(frames.encode(opcode, payload))

    def close(self) -> None:
        self.send(NORMAL_CLOSURE, Opcode.CLOSE)
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._upgraded.done():
            self._upgraded.set_exception(exc or ConnectionResetError("closed before upgrading"))

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        if self._upgraded.done() or self._finish_handshake():
            while frame := frames.take_frame(self._buffer):
                self._frame_received(frame)

    def _finish_handshake(self) -> bool:
        head, is_complete, rest = self._buffer.partition(END_OF_HEAD)
        if not is_complete:
            return False
        if not head.startswith(b"HTTP/1.1 101"):
            self._upgraded.set_exception(RefusedError(head.splitlines()[0].decode()))
            self._transport.close()
            return False
        self._buffer = rest
        self._upgraded.set_result(None)
        return True

    def _frame_received(self, frame: Frame) -> None:
        if frame.opcode == Opcode.PING:
            self.send(frame.payload, Opcode.PONG)
        elif frame.opcode == Opcode.CLOSE:
            self.close()
        elif frame.opcode != Opcode.PONG:
            self._fragments.append(frame)
            if frame.is_final:
                self.message_received(self._take_message())

    def _take_message(self) -> bytes:
        fragments, self._fragments = self._fragments, []
        message = b"".join(fragment.payload for fragment in fragments)
        if fragments[0].is_compressed:
            return self._inflater.decompress(message + DEFLATE_TRAILER)
        return message

    @cached_property
    def _inflater(self) -> "zlib._Decompress":
        return zlib.decompressobj(wbits=-zlib.MAX_WBITS)
