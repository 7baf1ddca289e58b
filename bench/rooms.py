"""The same room on Truetick and on Colyseus: 200 moving entities, 30 Hz, four players.

Each player sends two inputs a second. Only the server's process is measured. A room costs less
on a busier server, which wakes less often for each message, so each gets as many rooms as keep
about a quarter of a core busy. Truetick has its default settings apart from its rate limits, so
it simulates and hashes every room, and stores a checkpoint of each in that time.
"""

import asyncio
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import uvloop

from bench.measure import Row, install_peer, node
from tests.server.harness import Server
from truetick.server.rooms.bots import Plan
from truetick.server.rooms.load import describe, playing

SWARM = Path(__file__).with_name("games") / "swarm"
COLYSEUS = Path(__file__).with_name("colyseus")
OUR_ROOMS = 350
THEIR_ROOMS = 100
PLAYERS = 4
WARM_UP = 3.0
SECONDS = 10.0


@dataclass(frozen=True)
class Cost:
    rooms: int
    cpu: float
    """Milliseconds for each second of one room."""
    traffic: float
    """Bytes a second to each player, without WebSocket or TCP headers."""
    memory: float
    """Kilobytes for each room, with its four sockets."""


def cpu_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def cost(rooms: int, cpu: float, received: int, grown: int) -> Cost:
    room_seconds = SECONDS * rooms
    return Cost(
        rooms, cpu * 1000 / room_seconds, received / room_seconds / PLAYERS, grown / 1024 / rooms
    )


async def truetick(server: Server) -> Cost:
    process = psutil.Process(server.pid)
    plan = Plan(server.url, await describe(server.url, "swarm"))
    async with playing(plan, 1, PLAYERS):  # The first room pays for what all of them share.
        await asyncio.sleep(WARM_UP)
        memory = process.memory_info().rss
    async with playing(plan, OUR_ROOMS, PLAYERS):
        await asyncio.sleep(WARM_UP)
        cpu, received = cpu_time(process), plan.tally.received_bytes
        await asyncio.sleep(SECONDS)
        cpu, received = cpu_time(process) - cpu, plan.tally.received_bytes - received
        grown = process.memory_info().rss - memory
    if plan.tally.closures:
        raise RuntimeError(f"Bots were disconnected: {plan.tally.closures}")
    return cost(OUR_ROOMS, cpu, received, grown)


def start(script: str, *arguments: object) -> subprocess.Popen[str]:
    command = [str(node()), str(COLYSEUS / script), *map(str, arguments)]
    pipe = subprocess.PIPE
    environment = {"NODE_ENV": "production"}
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)


def read_number(process: subprocess.Popen[str], ask: bool = False) -> int:
    assert process.stdin and process.stdout
    if ask:
        print(file=process.stdin, flush=True)
    return int(process.stdout.readline())


def colyseus() -> Cost:
    install_peer(COLYSEUS)
    with start("server.mjs") as server:
        try:
            port, process = read_number(server), psutil.Process(server.pid)
            with start("players.mjs", port, 1) as players:
                read_number(players)
                time.sleep(WARM_UP)
                memory = process.memory_info().rss
            with start("players.mjs", port, THEIR_ROOMS) as players:
                read_number(players)
                time.sleep(WARM_UP)
                cpu, received = cpu_time(process), read_number(players, ask=True)
                time.sleep(SECONDS)
                cpu, received = cpu_time(process) - cpu, read_number(players, ask=True) - received
                return cost(THEIR_ROOMS, cpu, received, process.memory_info().rss - memory)
        finally:
            server.kill()


def run() -> list[Row]:
    flags = ["--rate-limit-scale", 10]
    with tempfile.TemporaryDirectory() as data, Server(Path(data), SWARM, *flags) as server:
        ours = uvloop.run(truetick(server))
    theirs = colyseus()
    busy = [each.cpu * each.rooms / 10 for each in (ours, theirs)]
    return [
        Row("Server CPU for a room-second", ours.cpu, "ms", {"Colyseus": theirs.cpu}, "3×"),
        Row("Traffic to a player", ours.traffic, "B/s", {"Colyseus": theirs.traffic}, "100×"),
        Row("Memory for a room", ours.memory, "KB", {"Colyseus": theirs.memory}, "under 200 KB"),
        Row(f"Share of a core: our {OUR_ROOMS} rooms", busy[0], "%"),
        Row(f"Share of a core: their {THEIR_ROOMS} rooms", busy[1], "%"),
    ]
