"""WebSocket framing (RFC 6455), from the client's side."""

import os
from enum import IntEnum
from typing import NamedTuple

FINAL, COMPRESSED, OPCODE = 0x80, 0x40, 0x0F  # bits of the first byte
MASKED, LENGTH = 0x80, 0x7F  # bits of the second
LENGTH_FOLLOWS_IN_2_BYTES, LENGTH_FOLLOWS_IN_8_BYTES = 126, 127
EXTRA_LENGTH_BYTES = {LENGTH_FOLLOWS_IN_2_BYTES: 2, LENGTH_FOLLOWS_IN_8_BYTES: 8}


class Opcode(IntEnum):
    TEXT = 1
    CLOSE = 8
    PING = 9
    PONG = 10


class Frame(NamedTuple):
    opcode: int
    is_final: bool
    is_compressed: bool
    payload: bytes


def encode(opcode: Opcode, payload: bytes) -> bytes:
    """One masked frame, for a payload under 64 KB."""
    size = len(payload)
    if size < LENGTH_FOLLOWS_IN_2_BYTES:
        head = bytes([FINAL | opcode, MASKED | size])
    else:
        head = bytes([FINAL | opcode, MASKED | LENGTH_FOLLOWS_IN_2_BYTES]) + size.to_bytes(2)
    key = os.urandom(4)
    # One XOR of two big integers is far quicker than a loop over the bytes.
    masked = int.from_bytes(payload) ^ int.from_bytes((key * (size // 4 + 1))[:size])
    return head + key + masked.to_bytes(size)


def take_frame(buffer: bytearray) -> Frame | None:
    """Remove the first frame from the buffer, if all of it has arrived."""
    start = 2
    if len(buffer) < start:
        return None
    flags, size = buffer[0], buffer[1] & LENGTH
    if extra := EXTRA_LENGTH_BYTES.get(size):
        size = int.from_bytes(buffer[start : start + extra])
        start += extra
    if len(buffer) < start + size:
        return None
    payload = bytes(buffer[start : start + size])
    del buffer[: start + size]
    return Frame(flags & OPCODE, bool(flags & FINAL), bool(flags & COMPRESSED), payload)
