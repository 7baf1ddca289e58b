"""WebSockets on uvicorn's port, served by picows, whose cost a message is a third of uvicorn's.

uvicorn parses the upgrade request and hands the connection to `Sockets.upgrade`. No middleware
runs from there on, so the origin is checked here, and each route checks its own token.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakSet

from picows import (
    WSAutoPingStrategy,
    WSListener,
    WSUpgradeRequest,
    WSUpgradeResponse,
    WSUpgradeResponseWithListener,
)
from picows.picows import WSProtocol  # type: ignore[attr-defined]

from truetick.server.clients import client_address, origin_allowed
from truetick.server.errors import ApiError
from truetick.server.settings import Settings

MAX_FRAME = 64 * 1024

# picows logs every connection, with its address, and every bad frame of any client.
_quiet = logging.getLogger("truetick.picows")
_quiet.setLevel(logging.ERROR)
_picows_log = logging.LoggerAdapter(_quiet)  # Given a bare logger, it makes one more a socket.


@dataclass(frozen=True, slots=True)
class Upgrade:
    path: str
    query: dict[str, str]
    address: str


Factory = Callable[[Upgrade], WSListener]


class Sockets:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._routes: dict[str, tuple[Factory, int]] = {}
        self._open: WeakSet[Any] = WeakSet()

    def route(self, prefix: str, factory: Factory, max_frame: int = MAX_FRAME) -> None:
        """Serves paths that start with `prefix`. The factory may refuse by raising ApiError."""
        self._routes[prefix] = (factory, max_frame)

    def close_all(self) -> None:
        for protocol in list(self._open):
            protocol.transport.disconnect()

    def upgrade(self, **_uvicorn: object) -> asyncio.Protocol:
        """Stands in for uvicorn's WebSocket protocol class."""
        return _Handover(self._adopt)

    def _adopt(self, transport: asyncio.Transport, request: bytes) -> None:
        target = request.split(b" ", 2)[1].decode("latin-1")
        factory, max_frame = next(
            (route for prefix, route in self._routes.items() if target.startswith(prefix)),
            (_no_such_socket, MAX_FRAME),
        )
        peer = transport.get_extra_info("peername")
        if peer is None:  # It has already hung up.
            transport.abort()
            return
        protocol = _Protocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda parsed: self._accept(factory, parsed, target, peer[0]),
            logger=_picows_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=5,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,  # Each route answers, so that pings count against its limit.
            max_frame_size=max_frame,
            extra_headers=None,
            read_buffer_init_size=len(request) + 2048,
        )
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        self._open.add(protocol)
        protocol.get_buffer(len(request))[: len(request)] = request
        protocol.buffer_updated(len(request))

    def _accept(
        self, factory: Factory, request: WSUpgradeRequest, target: str, peer: str
    ) -> WSListener | WSUpgradeResponseWithListener:
        headers = request.headers
        path, _, query = target.partition("?")
        try:
            if not origin_allowed(self._settings, headers.get("origin"), headers.get("host", "")):
                message = "This site may not connect. The operator can add it with --allow-origin."
                raise ApiError(403, "origin_refused", message)
            address = client_address(self._settings, peer, headers.getall("x-forwarded-for", []))
            return factory(Upgrade(path, dict(parse_qsl(query)), address))
        except ApiError as error:
            body = json.dumps(error.body()).encode()
            response = WSUpgradeResponse.create_error_response(HTTPStatus(error.status_code), body)
            return WSUpgradeResponseWithListener(response, None)


def _no_such_socket(_request: Upgrade) -> WSListener:
    raise ApiError(404, "not_found", "There is no socket at this address.")


class _Protocol(WSProtocol):  # type: ignore[misc]
    """Unlike its base, this can be weakly referenced."""


class _Handover(asyncio.Protocol):
    """Receives the request that uvicorn has already read, and then steps aside."""

    def __init__(self, adopt: Callable[[asyncio.Transport, bytes], None]) -> None:
        self._adopt = adopt

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._adopt(self._transport, data)
