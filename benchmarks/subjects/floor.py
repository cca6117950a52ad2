"""The floor: what it costs only to pass a message to four phones."""

import itertools
import json
import re
import sys
from contextlib import AbstractAsyncContextManager

from benchmarks.driver.server import Server, free_port, run_server
from benchmarks.driver.table import SEATS, Phone, Table
from benchmarks.subjects.subject import Subject

VERSION = re.compile(rb'"version": (\d+)')


class FloorTable(Table):
    async def act(self) -> int:
        seat, version = self.version % len(SEATS), self.version + 1
        action = {"type": "draw", "seat": seat, "version": version}
        self.phones[seat].send(json.dumps(action).encode())
        return version


class Floor(Subject):
    name = "floor"

    def __init__(self) -> None:
        self._codes = map(str, itertools.count())

    def serve(self) -> AbstractAsyncContextManager[Server]:
        port = free_port()
        return run_server([sys.executable, "-m", "benchmarks.relay", str(port)], port, {})

    async def open_table(self, server: Server) -> Table:
        code = next(self._codes)
        phones = [Phone(VERSION) for _ in SEATS]
        for phone in phones:
            await phone.connect(server.port, f"/{code}", {})
        return FloorTable(code, phones)
