"""What a measure needs from any server."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import ClassVar

from benchmarks.driver.load import play_flat_out
from benchmarks.driver.server import Server
from benchmarks.driver.table import Table

TABLES_SEATED_AT_ONCE = 8
WARM_UP_TABLES = 8


class Subject(ABC):
    name: ClassVar[str]

    @abstractmethod
    def serve(self) -> AbstractAsyncContextManager[Server]:
        """Run a new server, so that no measure inherits another's tables or garbage."""

    @abstractmethod
    async def open_table(self, server: Server) -> Table:
        """Make a table of four, and connect a phone for each seat."""

    @asynccontextmanager
    async def serve_warm(self, seconds: float) -> AsyncIterator[Server]:
        """Run a new server that has had time to fill its caches and compile its hot paths."""
        async with self.serve() as server:
            async with self.tables(server, WARM_UP_TABLES) as tables:
                await play_flat_out(tables, seconds)
            yield server

    @asynccontextmanager
    async def tables(self, server: Server, count: int) -> AsyncIterator[list[Table]]:
        """Seat some tables, and hang up their phones afterwards."""
        tables: list[Table] = []
        doorway = asyncio.Semaphore(TABLES_SEATED_AT_ONCE)

        async def seat_one() -> None:
            async with doorway:
                table = await self.open_table(server)
                tables.append(table)
                await table.wait_until_seated()

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(count):
                    group.create_task(seat_one())
            yield tables
        finally:
            for table in tables:
                table.leave()
