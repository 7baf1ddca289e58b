"""Carries a client's messages between the node that has its socket and the node with its room.

A tunnel has an end on each. Records for one node go out together, once a turn of the event loop.
The bus may lose messages, so each tunnel counts its own, and closes at a gap: the client then
reconnects, and a snapshot makes good whatever was lost.
"""

import asyncio
import json
import secrets
import struct
from collections.abc import Callable
from enum import IntEnum

from truetick.server.bus import Bus
from truetick.server.errors import ApiError

from .connection import Handler, Visitor

ANSWER_SECONDS = 6.0
RECORD = struct.Struct("<B8sII")  # kind, tunnel, the tunnel's count of records, length
MOVED = ("moved", "The room is moving to another server.")


class Kind(IntEnum):
    JOIN = 1
    ADMITTED = 2
    BINARY = 3
    TEXT = 4
    CLOSE = 5
    ORDER = 6  # Belongs to no tunnel.


class Relay:
    def __init__(
        self,
        bus: Bus,
        node: str,
        on_join: "Callable[[RoomEnd, bytes], None]",
        on_order: Callable[[bytes], None],
    ) -> None:
        self.channel = _channel(node)
        self.ends: dict[bytes, End] = {}
        self._bus = bus
        self._heading = node.encode() + b"\n"
        self._on_join = on_join
        self._on_order = on_order
        self._outgoing: dict[str, bytearray] = {}

    async def join(self, node: str, request: bytes, visitor: Visitor) -> None:
        """Returns once that node has admitted the visitor. Raises ApiError if it refuses."""
        end = SocketEnd(self, node, visitor)
        end.post(Kind.JOIN, request)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                refusal = await end.answer
        except TimeoutError:
            end.lost()
            refusal = MOVED
        if refusal is not None:
            raise ApiError(409, *refusal)

    def order(self, node: str, order: bytes) -> None:
        self.post(node, RECORD.pack(Kind.ORDER, b"", 0, len(order)) + order)

    def keep_only(self, nodes: set[str]) -> None:
        """Close the tunnels to nodes that have gone."""
        for end in list(self.ends.values()):
            if end.node not in nodes:
                end.shut(*MOVED)

    def post(self, node: str, record: bytes) -> None:
        if not self._outgoing:
            asyncio.get_running_loop().call_soon(self.flush)
        if node not in self._outgoing:
            self._outgoing[node] = bytearray(self._heading)
        self._outgoing[node] += record

    def flush(self) -> None:
        outgoing, self._outgoing = self._outgoing, {}
        for node, records in outgoing.items():
            self._bus.publish(_channel(node), bytes(records))

    def receive(self, message: bytes) -> None:
        at = message.index(b"\n") + 1
        node = message[: at - 1].decode()
        while at < len(message):
            kind, tunnel, count, length = RECORD.unpack_from(message, at)
            at += RECORD.size + length
            data = message[at - length : at]
            if kind == Kind.ORDER:
                self._on_order(data)
            elif kind == Kind.JOIN:
                self._on_join(RoomEnd(self, node, tunnel), data)
            elif (end := self.ends.get(tunnel)) is not None:
                end.take(kind, count, data)
            elif kind != Kind.CLOSE:
                goodbye = json.dumps(MOVED).encode()
                self.post(node, RECORD.pack(Kind.CLOSE, tunnel, 0, len(goodbye)) + goodbye)


class End:
    def __init__(self, relay: Relay, node: str, tunnel: bytes, received: int) -> None:
        self.node = node
        self.closed = False
        self._relay = relay
        self._tunnel = tunnel
        self._sent = 0
        self._received = received
        relay.ends[tunnel] = self

    def post(self, kind: Kind, data: bytes) -> None:
        if not self.closed:
            self._relay.post(
                self.node, RECORD.pack(kind, self._tunnel, self._sent, len(data)) + data
            )
            self._sent += 1

    def close(self, code: str, reason: str) -> None:
        self.post(Kind.CLOSE, json.dumps((code, reason)).encode())
        self.closed = True
        self._relay.ends.pop(self._tunnel, None)

    def shut(self, code: str, reason: str) -> None:
        """Close the tunnel, and tell whoever uses this end."""
        self.close(code, reason)
        self._closed(code, reason)

    def take(self, kind: int, count: int, data: bytes) -> None:
        if kind == Kind.CLOSE:
            self.closed = True
            self.shut(*json.loads(data))
        elif count != self._received:
            self.shut(*MOVED)
        else:
            self._received += 1
            self._deliver(kind, data)

    def _deliver(self, kind: int, data: bytes) -> None:
        raise NotImplementedError

    def _closed(self, code: str, reason: str) -> None:
        raise NotImplementedError


class SocketEnd(End):
    """Stands in for the room, on the node that has the socket."""

    def __init__(self, relay: Relay, node: str, visitor: Visitor) -> None:
        super().__init__(relay, node, secrets.token_bytes(8), received=0)
        self.answer: asyncio.Future[tuple[str, str] | None] = asyncio.Future()
        self._visitor = visitor

    def binary(self, message: bytes) -> None:
        self.post(Kind.BINARY, message)

    def text(self, message: bytes) -> None:
        self.post(Kind.TEXT, message)

    def lost(self) -> None:
        self.close(*MOVED)

    def _deliver(self, kind: int, data: bytes) -> None:
        if kind == Kind.BINARY:
            self._visitor.send(data)
        elif kind == Kind.TEXT:
            self._visitor.tell(data.decode())
        elif not self.answer.done():
            self.answer.set_result(None)
            self._visitor.attach(self)

    def _closed(self, code: str, reason: str) -> None:
        if self.answer.done():
            self._visitor.close(code, reason)
        else:
            self.answer.set_result((code, reason))


class RoomEnd(End):
    """Stands in for the socket, on the node that has the room."""

    def __init__(self, relay: Relay, node: str, tunnel: bytes) -> None:
        super().__init__(relay, node, tunnel, received=1)
        self._handler: Handler | None = None

    def send(self, message: bytes) -> None:
        self.post(Kind.BINARY, message)

    def tell(self, notice: str) -> None:
        self.post(Kind.TEXT, notice.encode())

    def attach(self, handler: Handler) -> None:
        self._handler = handler
        self.post(Kind.ADMITTED, b"")
        if self.closed:
            handler.lost()

    def _deliver(self, kind: int, data: bytes) -> None:
        if self._handler is not None:
            (self._handler.binary if kind == Kind.BINARY else self._handler.text)(data)

    def _closed(self, code: str, reason: str) -> None:
        if self._handler is not None:
            self._handler.lost()


def _channel(node: str) -> str:
    return f"rooms:node:{node}"
