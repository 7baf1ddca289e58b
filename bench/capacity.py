"""What one core holds: rooms of four players, and idle sockets."""

import asyncio
import json
import resource
from contextlib import ExitStack

import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from bench.measure import Row
from bench.rooms import PLAYERS, SWARM
from bench.serving import Connection, cpu_time, each, memory, server_on_one_core, sign_up
from tests.server.harness import Server
from truetick.server.rooms.bots import Plan
from truetick.server.rooms.load import describe, percentile, playing

ROOMS = 500
WARM_UP = 2.0
SECONDS = 10.0  # Every room stores a checkpoint in this time.
SOCKETS = 15_000


async def full_rooms(server: Server) -> list[Row]:
    plan = Plan(server.url, await describe(server.url, "swarm"))
    async with playing(plan, ROOMS, PLAYERS) as bots:
        await asyncio.sleep(WARM_UP)
        if not all(bot.follower.following for bot in bots):
            raise RuntimeError("Not every bot was seated")
        cpu, before = cpu_time(server), len(plan.tally.delays)
        await asyncio.sleep(SECONDS)
        cpu, delays = cpu_time(server) - cpu, plan.tally.delays[before:]
    if plan.tally.closures:
        raise RuntimeError(f"Bots were disconnected: {plan.tally.closures}")
    goal = f"under {1000 / plan.info['manifest']['tick_rate'] + 10:.1f} ms"
    slowest = percentile(delays, 0.99) * 1000
    return [
        Row(f"{ROOMS} rooms of four: input to relay, 99th percentile", slowest, "ms", goal=goal),
        Row("  share of the core", cpu / SECONDS * 100, "%"),
    ]


class Greeter(WSListener):
    def __init__(self) -> None:
        self.answer: asyncio.Future[bytes] = asyncio.Future()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if not self.answer.done():
            self.answer.set_result(frame.get_payload_as_bytes())


async def idle_sockets(server: Server) -> list[Row]:
    url = f"ws://127.0.0.1:{server.port}/ws/social"
    with ExitStack() as sockets:

        async def go_online(_: Connection, token: str) -> WSTransport:
            greeter = Greeter()
            transport, _listener = await ws_connect(lambda: greeter, url)
            sockets.callback(transport.disconnect)
            transport.send(WSMsgType.TEXT, json.dumps({"type": "hello", "token": token}).encode())
            if b"ready" not in await greeter.answer:
                raise RuntimeError(f"A socket was refused: {greeter.answer.result()!r}")
            return transport

        tokens = await sign_up(server, SOCKETS)
        before = memory(server)
        transports = await each(server, tokens, go_online)
        size = (memory(server) - before) / SOCKETS / 1024
        if any(transport.is_disconnected for transport in transports):
            raise RuntimeError("A socket was closed")
    return [Row(f"{SOCKETS:,} players online: memory for each", size, "KB", goal="under 20 KB")]


def run() -> list[Row]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1 << 16), most))
    rows = []
    for measure in (full_rooms, idle_sockets):
        with server_on_one_core(SWARM) as server:
            rows += uvloop.run(measure(server))
    return rows
