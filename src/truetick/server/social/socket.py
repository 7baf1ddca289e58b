"""The social socket. A player acts over HTTP; this carries presence up, and events down."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport
from prometheus_client import Gauge
from pydantic import BaseModel, Field, ValidationError

from truetick.server import limits
from truetick.server.accounts import sign_outs
from truetick.server.accounts.tokens import Caller, authenticate
from truetick.server.bus import BusError
from truetick.server.dependencies import ROOM_PATTERN
from truetick.server.errors import ApiError
from truetick.server.node import Node
from truetick.server.social import presence
from truetick.server.sockets import Upgrade

MAX_FRAME = 2048
MAX_UNSENT = 256 * 1024
MAX_FRAMES_IN_TEN_SECONDS = 50
HELLO_SECONDS = 10.0

_OPEN = Gauge("truetick_social_sockets", "Open social sockets")


class Incoming(BaseModel):
    type: Literal["hello", "presence", "ping"]
    token: str = ""
    game: str | None = Field(None, max_length=100)
    room: str | None = Field(None, pattern=ROOM_PATTERN)


class SocialSocket(WSListener):
    def __init__(self, node: Node, everyone: set["SocialSocket"], address: str) -> None:
        self._node = node
        self._everyone = everyone
        self._address = address
        self._id = secrets.token_hex(6)
        self._caller: Caller | None = None
        self._place = presence.Place()
        self._subscriptions: list[Callable[[], None]] = []
        self._leave_room: Callable[[], None] | None = None
        self._inbox: list[Incoming | None] = []  # None stands for the end of the connection.
        self._working = False
        self._frames, self._counting_since = 0, time.monotonic()
        self.deadline = time.monotonic() + HELLO_SECONDS

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        self._everyone.add(self)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._everyone.discard(self)
        self._enqueue(None)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.CLOSE:
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()
        elif not transport.is_close_frame_sent:
            try:
                self._count_frame()
                if frame.msg_type == WSMsgType.PING:
                    transport.send_pong(frame.get_payload_as_bytes())
                elif frame.msg_type != WSMsgType.PONG:
                    self._enqueue(Incoming.model_validate_json(frame.get_payload_as_bytes()))
            except ValidationError:
                message = "Send JSON whose type is hello, presence or ping."
                self.close(ApiError(400, "bad_message", message))
            except ApiError as error:
                self.close(error)

    def close(self, error: ApiError) -> None:
        """The close code is 4000 plus the HTTP status."""
        self._send(json.dumps({"type": "error", **error.body()["error"]}).encode())
        self._transport.send_close(4000 + error.status_code, error.code.encode())  # type: ignore[arg-type]
        self._transport.disconnect(graceful=not self._unsent())

    def _count_frame(self) -> None:
        now = time.monotonic()
        if now - self._counting_since > 10:
            self._frames, self._counting_since = 0, now
        self._frames += 1
        if self._frames > MAX_FRAMES_IN_TEN_SECONDS:
            raise ApiError(429, "rate_limited", "Too many messages. Reconnect, and send fewer.")

    def _enqueue(self, message: Incoming | None) -> None:
        """Messages are handled in order, by a task that exists only while there are some."""
        self._inbox.append(message)
        if not self._working:
            self._working = True
            self._node.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._inbox:
                message = self._inbox.pop(0)
                try:
                    await (self._handle(message) if message else self._depart())
                except ApiError as error:
                    self.close(error)
        finally:
            self._working = False

    async def _handle(self, message: Incoming) -> None:
        greeted = self._caller is not None
        if message.type == "hello" and not greeted:
            await self._greet(message.token)
        if self._caller is None:
            raise ApiError(401, "signed_out", "Send hello, with a token, first.")
        self.deadline = time.monotonic() + presence.SILENCE_SECONDS
        known = message.game is not None and message.game in self._node.games
        place = presence.Place(message.game, message.room) if known else presence.Place()
        moved = message.type != "ping" and place != self._place
        if moved:
            await self._move(place)
        with suppress(BusError):  # The next ping marks it again.
            await presence.mark(self._node, self._caller.id, self._id, self._place)
        if message.type != "presence":
            self._send(b'{"type":"pong"}' if greeted else b'{"type":"ready"}')
        if moved or not greeted:
            await presence.announce(self._node, self._caller.id)

    async def _greet(self, token: str) -> None:
        await self._node.limits.check(limits.SOCKETS, self._address)
        self._caller = caller = await authenticate(self._node, token)
        subscribe = self._node.bus.subscribe
        self._subscriptions.append(await subscribe(f"player:{caller.id}", self._send))
        self._subscriptions.append(await sign_outs.watch(self._node, caller, self._sign_out))

    async def _move(self, place: presence.Place) -> None:
        if self._leave_room:
            self._leave_room()
        self._place, self._leave_room = place, None
        if place.channel:
            self._leave_room = await self._node.bus.subscribe(f"chat:{place.channel}", self._hear)

    async def _depart(self) -> None:
        await self._move(presence.Place())
        while self._subscriptions:
            self._subscriptions.pop()()
        if self._caller:
            await presence.unmark(self._node, self._caller.id, self._id)
            await presence.announce(self._node, self._caller.id)

    def _hear(self, envelope: bytes) -> None:
        """A room's message comes with the accounts that must not get it, on a line before it."""
        deaf, _, event = envelope.partition(b"\n")
        if self._caller and self._caller.id.encode() not in deaf:
            self._send(event)

    def _sign_out(self) -> None:
        self.close(ApiError(401, "signed_out", "This device has been signed out."))

    def _unsent(self) -> int:
        if self._transport.is_disconnected:
            return 0
        return self._transport.underlying_transport.get_write_buffer_size()

    def _send(self, event: bytes) -> None:
        if self._unsent() > MAX_UNSENT:
            self._transport.disconnect(graceful=False)
        else:
            self._transport.send(WSMsgType.TEXT, event)


@asynccontextmanager
async def running(node: Node) -> AsyncIterator[None]:
    everyone: set[SocialSocket] = set()

    def accept(request: Upgrade) -> SocialSocket:
        if len(everyone) >= node.settings.max_sockets:
            raise ApiError(503, "server_full", "This server is full. Try again later.", 30)
        return SocialSocket(node, everyone, request.address)

    async def close_silent() -> None:
        while True:
            await asyncio.sleep(presence.SILENCE_SECONDS / 15)
            now = time.monotonic()
            for socket in [socket for socket in everyone if socket.deadline < now]:
                socket.close(ApiError(408, "silent", "Nothing was heard for too long."))

    _OPEN.set_function(lambda: len(everyone))
    node.sockets.route("/ws/social", accept, MAX_FRAME)
    node.spawn(close_silent())
    yield
