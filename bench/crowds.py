"""One player with the most friends allowed, long chats and a long ledger: HTTP and the socket."""

import asyncio
import json
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket

from bench.measure import Row
from bench.serving import Connection, connect, each, server_on_one_core
from tests.server.harness import VAULT, Server
from truetick.server.ids import new_id
from truetick.server.social.chat import direct_channel
from truetick.server.social.relations import MAX_OF_A_KIND as FRIENDS

MESSAGES = 50_000
LEDGER_ROWS = 50_000
REPEATS = 15
ROOM = {"game": "vault", "room": "HALL"}


def fill(server: Server, me: str, friends: list[str]) -> None:
    """The first friend has sent MESSAGES, and all of them together as many again."""
    pairs = [pair for friend in friends for pair in ((me, friend), (friend, me))]
    senders = friends[:1] * MESSAGES + friends * (MESSAGES // FRIENDS)
    said = [(new_id(), direct_channel(me, sender), sender, me) for sender in senders]
    earned = [(new_id(), me, new_id()) for _ in range(LEDGER_ROWS)]
    with closing(sqlite3.connect(server.data / "truetick.sqlite3")) as database, database:
        database.executemany("INSERT INTO relations VALUES (?, 'friend', ?, NULL)", pairs)
        database.executemany("INSERT INTO messages VALUES (?, ?, ?, ?, 'Are you there?')", said)
        database.executemany(
            "INSERT INTO ledger VALUES (?, ?, 'vault', 'gold', 1, 'earned', ?)", earned
        )


async def timed(name: str, action: Callable[[], Awaitable[Any]]) -> Row:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        await action()
        times.append(time.perf_counter() - started)
    return Row(name, statistics.median(times) * 1000, "ms")


async def hear(socket: ClientConnection, kind: str) -> None:
    async with asyncio.timeout(60):
        while json.loads(await socket.recv())["type"] != kind:
            pass


async def reading(http: Connection, token: str, friend: str) -> list[Row]:
    paths = {
        f"{FRIENDS:,} friends online, with {2 * MESSAGES:,} messages unread": "/api/social",
        "Their board": "/api/games/vault/leaderboard?view=friends",
        f"A page of a chat of {MESSAGES:,}": f"/api/chats/direct/{friend}",
        f"A page of a ledger of {LEDGER_ROWS:,}": "/api/games/vault/ledger",
        "An export of all that": "/api/me/export",
    }
    return [
        await timed(name, lambda path=path: http.ask("GET", path, token))
        for name, path in paths.items()
    ]


async def measure(server: Server) -> list[Row]:
    me = server.guest()
    guests = await each(server, range(FRIENDS), lambda http, _: http.ask("POST", "/api/auth/guest"))
    friends = [guest["account"]["id"] for guest in guests]
    fill(server, me.id, friends)
    async with AsyncExitStack() as opened:

        async def greet(token: str) -> ClientConnection:
            url = f"ws://127.0.0.1:{server.port}/ws/social"
            socket = await opened.enter_async_context(open_socket(url, proxy=None))
            await socket.send(json.dumps({"type": "hello", "token": token, **ROOM}))
            await hear(socket, "ready")
            return socket

        async def all_hear(kind: str, cause: Awaitable[Any]) -> None:
            await cause
            for socket in theirs:
                await hear(socket, kind)

        theirs = [await greet(guest["access_token"]) for guest in guests]
        http = await opened.enter_async_context(connect(server))
        rows = await reading(http, me.token, friends[0])
        arrive = await timed(
            "Coming online, until every friend knows", lambda: all_hear("presence", greet(me.token))
        )
        path, text = "/api/chats/rooms/vault/HALL", b'{"text": "Hello, all"}'
        speak = await timed(
            f"A line of chat, until {FRIENDS:,} have it",
            lambda: all_hear("message", http.ask("POST", path, me.token, text)),
        )
        return [*rows, arrive, speak]


def run() -> list[Row]:
    with server_on_one_core(VAULT) as server:
        return asyncio.run(measure(server))
