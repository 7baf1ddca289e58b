"""Bots that play in a server's rooms over real sockets, and count what they see."""

import asyncio
import json
import random
import secrets
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from truetick.engine import frames
from truetick.net import protocol
from truetick.net.follower import Follower
from truetick.sim.build import Build
from truetick.sim.monkey import Monkey
from truetick.sim.simulation import Simulation

INPUT_SECONDS = 0.5
INPUTS_A_PING = 4
RETRY_SECONDS = 0.5
COMMAND_SHARE = 0.25
NO_CHANGE = b"\0"


@dataclass
class Tally:
    sent: int = 0
    received_messages: int = 0
    received_bytes: int = 0
    delays: list[float] = field(default_factory=list)
    """The seconds from sending each input until it came back in a sealed tick."""
    finished: int = 0
    desyncs: int = 0
    closures: Counter[str] = field(default_factory=Counter)
    """Why sockets were closed, other than at the end of a match."""


@dataclass
class Plan:
    url: str
    info: dict[str, Any]
    """The server's description of the game."""
    build: Build | None = None
    """With this, each bot runs the game and plays as the game's bot named `bot` would."""
    bot: str = ""
    tally: Tally = field(default_factory=Tally)


class Bot:
    def __init__(self, plan: Plan, token: str, code: str) -> None:
        self.follower = Follower()
        self._plan = plan
        self._token = token
        self.code = code
        self._name = secrets.token_hex(8)
        self._match: str | None = None
        self._mode = "code"
        self._transport: WSTransport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._turns = 0
        self.in_flight: deque[float] = deque()
        self._closure: dict[str, Any] = {}
        self._monkey = Monkey(plan.info["manifest"], random.getrandbits(32))

    async def play(self) -> None:
        """Plays until it is cancelled, or turned away for good. A finished match is played anew."""
        try:
            while await self._visit():
                await asyncio.sleep(RETRY_SECONDS * (0.5 + random.random()))
        finally:
            if self._transport is not None:
                self._transport.send(WSMsgType.TEXT, b'{"type":"leave"}')
                self._transport.disconnect()

    async def _visit(self) -> bool:
        plan = self._plan
        self._closure = {"code": "lost", "reason": "The connection was lost.", "retry": True}
        hello = {
            "protocol": protocol.VERSION,
            "token": self._token,
            "game": plan.info["name"],
            "build": plan.info["build"],
            "client": self._name,
            "mode": self._mode,
            "code": self.code,
            "match": self._match,
        }
        url = f"ws{plan.url.removeprefix('http')}/ws/rooms?room={self.code}"
        try:
            self._transport, _ = await ws_connect(lambda: _Listener(self), url)
            self._transport.send(WSMsgType.TEXT, json.dumps(hello).encode())
            await self._transport.wait_disconnected()
        except (OSError, WSError):
            pass
        finally:
            self.follower.following = False
            if self._timer is not None:
                self._timer.cancel()
        self._transport = None
        code = self._closure["code"]
        if code in ("finished", "gone", "too_late", "travel"):
            plan.tally.finished += code == "finished"
            self._match = None
            self._mode = "quick" if code == "travel" else "code"
            return True
        plan.tally.closures[self._closure["reason"]] += 1
        return bool(self._closure["retry"])

    def hear(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "closed":
            self._closure = notice
        elif notice["type"] == "joined":
            if notice["match"] != self._match:
                build, setup = self._plan.build, {"players": [], "room": True}
                game = Simulation(build, notice["seed"], setup) if build else None
                self.follower = Follower(game)
            self._match, self.code, self._mode = notice["match"], notice["code"], "code"
            self.in_flight.clear()
            self._rest(random.random() * INPUT_SECONDS)

    def receive(self, message: bytes) -> None:
        tally, follower = self._plan.tally, self.follower
        tally.received_messages += 1
        tally.received_bytes += len(message)
        sealed = follower.receive(message)
        for _ in range(sealed):
            if len(self.in_flight) > len(follower.outbox.pending):
                tally.delays.append(time.monotonic() - self.in_flight.popleft())
        tally.desyncs += follower.desyncs
        follower.desyncs = 0

    def _rest(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._take_turn)

    def _take_turn(self) -> None:
        assert self._transport is not None
        # Uneven, so that inputs fall on every part of a tick.
        self._rest(INPUT_SECONDS * random.uniform(0.9, 1.1))
        follower = self.follower
        if follower.following and follower.seat >= 0:
            for kind, payload in self._choose():
                follower.outbox.add(0, kind, payload)
                self.in_flight.append(time.monotonic())
                self._plan.tally.sent += 1
            for message in follower.outbox.unsent():
                self._transport.send(WSMsgType.BINARY, message)
        self._turns += 1
        if self._turns % INPUTS_A_PING == 0:  # As often as a browser does.
            ping = protocol.Writer(protocol.PING).number(int(time.monotonic() * 1000))
            self._transport.send(WSMsgType.BINARY, ping.done())

    def _choose(self) -> list[tuple[int, bytes]]:
        game = self.follower.game
        if game is not None:
            reader = protocol.Reader(game.bot_log(self._plan.bot, self.follower.seat))
            pieces = []
            while reader.more():
                pieces.append((reader.number() & 7, reader.blob()))
            return pieces
        if random.random() < COMMAND_SHARE and (command := self._monkey.command()):
            return [(frames.COMMAND, command)]
        return [(frames.INPUT, self._monkey.input() or NO_CHANGE)]


class _Listener(WSListener):
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type is WSMsgType.BINARY:
            self._bot.receive(frame.get_payload_as_bytes())
        elif frame.msg_type is WSMsgType.TEXT:
            self._bot.hear(json.loads(frame.get_payload_as_bytes()))
        elif frame.msg_type is WSMsgType.CLOSE:
            transport.disconnect()
