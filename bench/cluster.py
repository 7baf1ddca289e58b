"""Rooms on two nodes, with Redis and PostgreSQL: what each part costs, and how soon they move.

One player of each room is on the room's own node. The other three are relayed through Redis, as
they are behind a proxy that spreads sockets evenly over many nodes.
"""

import asyncio
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg
import uvloop

from bench.measure import Row
from bench.rooms import PLAYERS, SWARM
from bench.serving import cpu_time
from tests.server.harness import Server
from tests.server.processes import Service
from tests.server.services import Postgres, Redis
from truetick.server.rooms.bots import Bot, Plan
from truetick.server.rooms.load import describe, playing

ROOMS = 150
WARM_UP = 2.0
SECONDS = 10.0  # Every room stores a checkpoint in this time.
PATIENCE = 60


def written(database: str) -> int:
    """The bytes of PostgreSQL's write-ahead log so far."""
    with psycopg.connect(database) as connection:
        [(size,)] = connection.execute("SELECT pg_current_wal_lsn() - '0/0'")
    return int(size)


async def time_takeover(node: Server, bots: list[Bot]) -> float:
    node.kill()
    killed = time.monotonic()
    away: set[Bot] = set()
    async with asyncio.timeout(PATIENCE):
        while len(away) < len(bots) or not all(bot.follower.following for bot in bots):
            away.update(bot for bot in bots if not bot.follower.following)
            await asyncio.sleep(0.02)
    return time.monotonic() - killed


async def measure(home: Server, other: Server, redis: Redis, postgres: Postgres) -> list[Row]:
    near, far = [Plan(node.url, await describe(node.url, "swarm")) for node in (home, other)]
    parts = {"the room's node": home, "the relaying node": other}
    services: dict[str, Service] = {**parts, "Redis": redis, "PostgreSQL": postgres}
    async with playing(near, ROOMS, 1, "R"), playing(far, ROOMS, PLAYERS - 1, "R") as relayed:
        await asyncio.sleep(WARM_UP)
        log, messages = written(home.database), far.tally.received_messages
        before = {name: cpu_time(service) for name, service in services.items()}
        await asyncio.sleep(SECONDS)
        spent = {name: cpu_time(service) - before[name] for name, service in services.items()}
        messages = far.tally.received_messages - messages
        log = written(home.database) - log
        if closures := near.tally.closures + far.tally.closures:
            raise RuntimeError(f"Bots were disconnected: {closures}")
        work = cpu_time(other)
        takeover = await time_takeover(home, relayed)
        work = cpu_time(other) - work
    rows = [
        Row(f"CPU for a room-second: {name}", seconds * 1000 / SECONDS / ROOMS, "ms")
        for name, seconds in spent.items()
    ]
    return [
        *rows,
        Row("Write-ahead log for a checkpoint", log / ROOMS / 1024, "KB"),
        Row("Messages to a player", messages / SECONDS / len(relayed), "a second"),
        Row(f"From kill -9 until all {ROOMS} rooms go on", takeover, "s", goal="under 10 s"),
        Row("  CPU of the node that takes them, meanwhile", work, "s"),
    ]


def run() -> list[Row]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        redis, postgres = running.enter_context(Redis()), running.enter_context(Postgres())
        flags = [SWARM, "--redis", redis.url, "--rate-limit-scale", 100]
        database = postgres.new_database()
        nodes = [running.enter_context(Server(folder, *flags, database=database)) for _ in "ab"]
        return uvloop.run(measure(nodes[0], nodes[1], redis, postgres))
