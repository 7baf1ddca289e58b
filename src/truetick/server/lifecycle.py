"""One node's life: connect to what it needs, serve until a signal, then let go in order."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from truetick.server.accounts.store import server_key
from truetick.server.app import create_app
from truetick.server.bus import Bus, BusError
from truetick.server.db.database import Database
from truetick.server.db.engines import database_url
from truetick.server.errors import ApiError, SetupError
from truetick.server.games.library import Game, Library
from truetick.server.limits import Limits
from truetick.server.node import Node
from truetick.server.operations import health, upkeep
from truetick.server.rooms import service as rooms
from truetick.server.settings import Settings
from truetick.server.social import socket as social
from truetick.server.sockets import Sockets
from truetick.server.tickets.queue import VerificationQueue

BACKLOG = 4096
SHUTDOWN_SECONDS = 10
KEEP_ALIVE_SECONDS = 75  # Longer than a proxy's, so that it is never the proxy that is surprised.


def run_node(
    settings: Settings,
    games: Sequence[Game],
    listener: socket.socket,
    certificate: Path | None,
    on_ready: Callable[[], None],
    make_app: Callable[[Node], ASGIApp] = create_app,
) -> None:
    """Returns after SIGINT or SIGTERM. Raises SetupError if the node cannot start."""
    sockets = Sockets(settings)
    config = uvicorn.Config(
        app="",  # Made once the node is running.
        ws=sockets.upgrade,  # type: ignore[arg-type]
        lifespan="off",
        interface="asgi3",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=BACKLOG,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        ssl_certfile=certificate,
    )

    async def live() -> None:
        async with AsyncExitStack() as services:
            try:
                node = await _connect(settings, games, sockets, services)
            except ApiError as error:
                raise SetupError(f"Cannot start: {error.message}") from error
            config.app = make_app(node)
            await _Server(config, node, on_ready).serve([listener])

    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(live())


async def _connect(
    settings: Settings, games: Sequence[Game], sockets: Sockets, services: AsyncExitStack
) -> Node:
    db = Database(database_url(settings.database, settings.data))
    services.callback(db.close)
    secret = await db.write(server_key, "tokens")
    cluster = await db.write(server_key, "cluster")
    bus = _shared_bus(settings.redis, cluster) if settings.redis else Bus()
    services.push_async_callback(bus.close)
    try:
        await bus.start()
    except BusError as error:
        raise SetupError(f"Cannot use --redis: {error.__cause__}") from error
    library = Library(db, games)
    await library.store()
    verification = VerificationQueue(settings, bus, library)
    await services.enter_async_context(verification.running())
    limits = Limits(bus, settings.rate_limit_scale)
    node = Node(settings, db, bus, limits, library, sockets, verification, secret)
    services.push_async_callback(node.end_tasks)
    services.enter_context(health.serving_metrics(settings))
    upkeep.start(node)
    return node


def _shared_bus(url: str, cluster: bytes) -> Bus:
    try:
        from truetick.server.bus.shared import RedisBus

        # Nodes belong together when they have one database.
        return RedisBus(url, cluster.hex()[:8])
    except ImportError:
        raise SetupError("--redis needs Truetick's `cluster` extra. Install that.") from None
    except ValueError:
        raise SetupError("--redis must look like redis://localhost:6379") from None


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, node: Node, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._node = node
        self._on_ready = on_ready
        self._socket_features = AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for feature in (social, rooms):
            await self._socket_features.enter_async_context(feature.running(self._node))
        await super().startup(sockets)
        gc.freeze()  # Otherwise each full collection walks every imported module, and rooms stall.
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stops listening first, so that the players of a room handed over go to another node."""
        for server in self.servers:
            server.close()
        await self._socket_features.aclose()
        self._node.sockets.close_all()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again afterwards, before our services had closed."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        yield
