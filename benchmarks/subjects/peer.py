"""The peer: boardgame.io with a trivial game. It writes no disk and renders no HTML."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

from benchmarks import HERE, LOOPBACK
from benchmarks.driver.server import Server, free_port, run_server
from benchmarks.driver.table import PLAYERS, SEATS, Phone, Table
from benchmarks.subjects.subject import Subject

FOLDER = HERE / "peer"
GAME = "taps"
# A state's own number comes before those of the log entries sent with it.
VERSION = re.compile(rb'"_stateID":(\d+)')

# Socket.IO packets, in the game's namespace.
SOCKET_PATH = "/socket.io/?EIO=4&transport=websocket"
OPENED, PING, PONG = b"0", b"2", b"3"
JOIN, EVENT = f"40/{GAME},".encode(), f"42/{GAME},".encode()


class PeerPhone(Phone):
    """Speaks the protocol of boardgame.io's own client."""

    def __init__(self, match: str, player: str, credentials: str) -> None:
        super().__init__(VERSION)
        self._match = match
        self._player = player
        self._credentials = credentials

    def message_received(self, message: bytes) -> None:
        if message.startswith(EVENT):
            super().message_received(message)
        elif message == PING:
            self.send(PONG)
        elif message.startswith(OPENED):
            self.send(JOIN)
        elif message.startswith(JOIN):
            self._emit("sync", self._match, self._player, self._credentials, len(SEATS))

    def move(self) -> None:
        sender = {"playerID": self._player, "credentials": self._credentials}
        action = {"type": "MAKE_MOVE", "payload": {"type": "tap", "args": [], **sender}}
        self._emit("update", action, self.version, self._match, self._player)

    def _emit(self, *event: object) -> None:
        self.send(EVENT + json.dumps(event).encode())


class PeerTable(Table):
    phones: Sequence[PeerPhone]

    async def act(self) -> int:
        self.phones[self.version % len(SEATS)].move()
        return self.version + 1


class Peer(Subject):
    name = "peer"

    def serve(self) -> AbstractAsyncContextManager[Server]:
        _install()
        port = free_port()
        command = ["node", str(FOLDER / "server.js"), LOOPBACK, str(port)]
        return run_server(command, port, {"NODE_ENV": "production"})

    async def open_table(self, server: Server) -> Table:
        created = await server.http.post(f"/games/{GAME}/create", {"numPlayers": len(SEATS)})
        match = created["matchID"]
        phones = []
        for seat, name in enumerate(PLAYERS):
            player = {"playerID": str(seat), "playerName": name}
            joined = await server.http.post(f"/games/{GAME}/{match}/join", player)
            phone = PeerPhone(match, str(seat), joined["playerCredentials"])
            await phone.connect(server.port, SOCKET_PATH, {})
            phones.append(phone)
        return PeerTable(match, phones)


def _install() -> None:
    """Install the pinned version, unless it is there already."""
    pinned = json.loads((FOLDER / "package.json").read_text())["dependencies"]["boardgame.io"]
    installed = FOLDER / "node_modules" / "boardgame.io" / "package.json"
    if installed.exists() and json.loads(installed.read_text())["version"] == pinned:
        return
    command = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(command, cwd=FOLDER, stdout=sys.stderr, check=True, timeout=300)
