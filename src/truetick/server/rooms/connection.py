"""One client's socket. Binary messages belong to `truetick.net`; text ones are JSON notices.

The client opens with a `Hello`, and may later send `{"type": "leave"}` or `{"type": "add_bot"}`.
It is told `joined`, then each `roster`, the `results` of a finished match, and why it is `closed`.
"""

import asyncio
import json
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, Protocol

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from truetick.net.members import Link
from truetick.net.protocol import MAX_MESSAGE

HELLO_SECONDS = 10.0
CLOGGED_SECONDS = 10.0
GOODBYE_SECONDS = 2.0
MAX_EARLY_MESSAGES = 32
MAX_SPARE_FRAMES = 200
"""Pings, pongs and fragments in a second. They never reach the room, which counts the rest."""
# After these, the same request may well succeed, so the client tries again by itself.
PASSING = {
    "silent", "slow", "moved", "busy", "bus_away", "database_away", "conflict", "token_expired",
    "travel", "too_late",
}  # fmt: skip

BINARY, TEXT = WSMsgType.BINARY, WSMsgType.TEXT
Short = Annotated[str, StringConstraints(max_length=160, pattern=r"^[^\x00]*$")]
Code = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]{1,16}$", to_upper=True)]


class Hello(BaseModel):
    model_config = ConfigDict(strict=True)

    protocol: int
    token: str
    game: Short
    build: Short
    client: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]{1,32}$")]
    mode: Literal["code", "create", "quick"]
    code: Code | None = None
    match: Short | None = None
    """Set when coming back, so that a match that has ended is not begun again."""
    watch: bool = False
    options: dict[str, Any] = {}
    take_over: bool = False


class Handler(Protocol):
    """Takes what a client sends: its place in a room, or the way to that room's node."""

    def binary(self, message: bytes) -> None: ...

    def text(self, message: bytes) -> None: ...

    def lost(self) -> None: ...


class Visitor(Link, Protocol):
    """A client as a room's node sees it, whether its socket is on this node or another."""

    closed: bool

    def attach(self, handler: Handler) -> None: ...


def notice(kind: str, **fields: Any) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


class Connection(WSListener):
    send: Callable[[bytes], None]

    def __init__(
        self, greet: "Callable[[Connection, Hello], None]", everyone: "set[Connection]"
    ) -> None:
        self.closed = False
        self.on_close: Callable[[], None] | None = None
        self._greet: Callable[[Connection, Hello], None] | None = greet
        self._everyone = everyone
        self._handler: Handler | None = None
        self._early: list[tuple[WSMsgType, bytes]] = []
        self._partial: tuple[WSMsgType, bytes] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._second = self._spare_frames = 0

    def tell(self, notice: str) -> None:
        self._transport.send(TEXT, notice.encode())

    def close(self, code: str, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self.tell(notice("closed", code=code, reason=reason, retry=code in PASSING))
            self._transport.send_close(WSCloseCode.OK, code.encode())
            # The client hangs up first. Otherwise what it sends meanwhile would reset the
            # connection, and the reason could be lost with it.
            self._set_timer(GOODBYE_SECONDS, self._transport.underlying_transport.abort)
            asyncio.get_running_loop().call_soon(self._detach)

    def attach(self, handler: Handler) -> None:
        self._handler = handler
        early, self._early = self._early, []
        for kind, message in early:
            self._deliver(kind, message)
        if self.closed:
            self._detach()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        self.send = partial(transport.send, BINARY)
        self._everyone.add(self)
        self._set_timer(HELLO_SECONDS, self.close, "silent", "No hello came in time.")

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.closed = True
        self._everyone.discard(self)
        self._cancel_timer()
        self._detach()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind is BINARY and frame.fin and self._handler is not None and not self.closed:
            self._handler.binary(frame.get_payload_as_bytes())  # The room checks its size.
        elif kind is WSMsgType.CLOSE:
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()
        elif not self.closed:
            self._take_frame(kind, frame.get_payload_as_bytes(), frame.fin)

    def pause_writing(self) -> None:
        if not self.closed:
            self._set_timer(CLOGGED_SECONDS, self.close, "slow", "The connection is too slow.")

    def resume_writing(self) -> None:
        if not self.closed:
            self._cancel_timer()

    def _take_frame(self, kind: WSMsgType, message: bytes, is_last: bool) -> None:
        if kind in (WSMsgType.PING, WSMsgType.PONG):
            self._count_spare_frame()
            if kind is WSMsgType.PING:
                self._transport.send_pong(message)
            return
        if self._partial is not None:
            kind, message = self._partial[0], self._partial[1] + message
        if len(message) > MAX_MESSAGE:
            self.close("oversized", f"A message may hold {MAX_MESSAGE} bytes at most.")
        elif is_last:
            self._partial = None
            self._deliver(kind, message)
        else:
            self._partial = (kind, message)
            self._count_spare_frame()

    def _count_spare_frame(self) -> None:
        second = int(time.monotonic())
        self._spare_frames = self._spare_frames + 1 if second == self._second else 1
        self._second = second
        if self._spare_frames > MAX_SPARE_FRAMES:
            self.close("flooding", "This device sent more pings or fragments than a room accepts.")

    def _deliver(self, kind: WSMsgType, message: bytes) -> None:
        if self._handler is not None:
            (self._handler.binary if kind is BINARY else self._handler.text)(message)
        elif self._greet is not None:
            self._take_hello(self._greet, message)
        elif len(self._early) < MAX_EARLY_MESSAGES:
            self._early.append((kind, message))
        else:
            self.close("flooding", "This device sent too much before it had joined a room.")

    def _take_hello(self, greet: "Callable[[Connection, Hello], None]", message: bytes) -> None:
        self._greet = None
        self._cancel_timer()
        try:
            hello = Hello.model_validate_json(message)
        except ValidationError as error:
            field = next(iter(error.errors()[0]["loc"]), "text")
            if field == "code":
                self.close("bad_code", "A room's code is 1 to 16 letters or digits.")
            else:
                self.close("malformed", f"This device sent a broken hello: check its {field}.")
        else:
            greet(self, hello)

    def _detach(self) -> None:
        handler, self._handler = self._handler, None
        on_close, self.on_close = self.on_close, None
        if handler is not None:
            handler.lost()
        if on_close is not None:
            on_close()

    def _set_timer(self, seconds: float, action: Callable[..., None], *args: str) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, action, *args)

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
