"""The stack: what gunicorn, Flask, flask-sock and a durable write cost by themselves."""

import secrets
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

from benchmarks.driver.http import HttpClient
from benchmarks.driver.server import Server
from benchmarks.driver.table import SEATS, Phone, Table
from benchmarks.subjects.referee import VERSION, run_gunicorn
from benchmarks.subjects.subject import Subject


class StackTable(Table):
    def __init__(self, code: str, phones: Sequence[Phone], http: HttpClient) -> None:
        super().__init__(code, phones)
        self._http = http

    async def act(self) -> int:
        action = {"type": "draw", "seat": self.version % len(SEATS)}
        answer = await self._http.post(f"/{self.code}/{self.version + 1}", action)
        return int(answer["version"])


class Stack(Subject):
    name = "stack"

    def serve(self) -> AbstractAsyncContextManager[Server]:
        return run_gunicorn("benchmarks.bare_app:app", {})

    async def open_table(self, server: Server) -> Table:
        code = secrets.token_hex(4)
        await server.http.post(f"/{code}", {})
        phones = [Phone(VERSION) for _ in SEATS]
        for phone in phones:
            await phone.connect(server.port, f"/{code}/live", {})
        return StackTable(code, phones, server.http)
