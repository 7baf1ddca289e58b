"""Starts rooms on a node, and hands them over when it stops."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from prometheus_client import Gauge

from truetick.net.protocol import MAX_MESSAGE
from truetick.server.bus import BusError
from truetick.server.errors import ApiError
from truetick.server.node import Node
from truetick.server.rooms.connection import GOODBYE_SECONDS, Connection, Hello
from truetick.server.rooms.hosting import Hosting
from truetick.server.rooms.lobby import Lobby
from truetick.server.rooms.relay import MOVED
from truetick.server.sockets import Upgrade
from truetick.server.tasks import stop

_ROOMS = Gauge("truetick_rooms", "Rooms that this node hosts")
_SOCKETS = Gauge("truetick_room_sockets", "Open room sockets")


@asynccontextmanager
async def running(node: Node) -> AsyncIterator[None]:
    hosting = Hosting(node)
    lobby = Lobby(hosting)
    everyone: set[Connection] = set()

    def accept(request: Upgrade) -> Connection:
        if len(everyone) >= node.settings.max_sockets:
            raise ApiError(503, "server_full", "This server is full. Try again later.", 30)
        address = request.address

        def greet(connection: Connection, hello: Hello) -> None:
            node.spawn(lobby.greet(connection, hello, address))

        return Connection(greet, everyone)

    _ROOMS.set_function(lambda: len(hosting.rooms))
    _SOCKETS.set_function(lambda: len(everyone))
    await node.bus.subscribe(hosting.relay.channel, hosting.relay.receive)
    await hosting.directory.beat()
    # Frames somewhat over the limit are read, so that their sender can be told the reason.
    node.sockets.route("/ws/rooms", accept, 4 * MAX_MESSAGE)
    beating = node.spawn(hosting.beat())
    tidying = node.spawn(hosting.tidy())
    try:
        yield
    finally:
        await stop([tidying])
        await hosting.drain()
        await stop([beating])
        with suppress(BusError):
            await hosting.directory.retire()
        for connection in list(everyone):
            connection.close(*MOVED)
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS / 2):
                while everyone:
                    await asyncio.sleep(0.02)
