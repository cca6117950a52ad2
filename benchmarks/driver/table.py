"""A table as the driver sees it: four phones, and a way to tap."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from benchmarks.driver.websocket import WebSocket

PLAYERS = ("Amara", "Bruno", "Chen", "Dalia")
SEATS = range(len(PLAYERS))
TAP_TIMEOUT_SECONDS = 10


class Phone(WebSocket):
    """Notes the newest version of its table that it has been sent, and when that arrived."""

    def __init__(self, version_pattern: re.Pattern[bytes]) -> None:
        super().__init__()
        self.version = -1
        self._version_pattern = version_pattern
        self._arrived_at = 0.0
        self._news = asyncio.Event()

    def message_received(self, message: bytes) -> None:
        now = time.perf_counter()
        found = self._version_pattern.search(message)
        if found and int(found[1]) > self.version:
            self.version, self._arrived_at = int(found[1]), now
            self._news.set()

    async def arrival_of(self, version: int) -> float:
        """When this version, or a later one, arrived. That may be before this is called."""
        while self.version < version:
            self._news.clear()
            await self._news.wait()
        return self._arrived_at


class Table(ABC):
    def __init__(self, code: str, phones: Sequence[Phone]) -> None:
        self.code = code
        self.phones = phones
        self.version = 0

    @abstractmethod
    async def act(self) -> int:
        """Send the next action, and return the version that will show it."""

    async def wait_until_seated(self) -> None:
        for phone in self.phones:
            await phone.arrival_of(self.version)

    async def tap(self) -> float:
        """Play one action, and return the seconds until the last phone had it."""
        async with asyncio.timeout(TAP_TIMEOUT_SECONDS):
            started = time.perf_counter()
            self.version = await self.act()
            return max([await phone.arrival_of(self.version) for phone in self.phones]) - started

    def leave(self) -> None:
        for phone in self.phones:
            phone.close()
