"""The floor's server: it repeats each message to every socket on the same path, and no more."""

import asyncio
import logging
import sys
from collections import defaultdict

from websockets.asyncio.server import ServerConnection, broadcast, serve

from benchmarks import LOOPBACK

rooms: defaultdict[str, set[ServerConnection]] = defaultdict(set)


async def relay(phone: ServerConnection) -> None:
    room = rooms[phone.request.path if phone.request else "/"]
    room.add(phone)
    try:
        await phone.send('{"version": 0}')
        async for message in phone:
            broadcast(room, message)
    finally:
        room.remove(phone)


async def main(port: int) -> None:
    async with serve(relay, LOOPBACK, port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    logging.disable(logging.ERROR)  # The driver's probe of the port would log a failed handshake.
    asyncio.run(main(int(sys.argv[1])))
