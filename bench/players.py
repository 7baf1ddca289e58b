"""The HTTP API on one core with SQLite: sign-ups, tickets, uploads, and a very large board.

Every write is flushed to disk before it is answered.
"""

import asyncio
import sqlite3
import statistics
import time
from collections.abc import Awaitable
from contextlib import closing
from typing import Any

from bench.measure import Row
from bench.serving import Connection, connect, cpu_time, each, server_on_one_core, sign_up
from tests.server.harness import VAULT, Server
from tests.server.harness import run as play
from truetick.server.scores.ranking import MAX_SPAN

SIGN_UPS = 6000
UPLOADS = 1000
ENTRIES = 1_000_000
BOARD = "/api/games/vault/leaderboard"


async def rate(server: Server, name: str, work: Awaitable[list[Any]], goal: str = "") -> Any:
    """Gives the work's rows and its answers."""
    started, cpu = time.perf_counter(), cpu_time(server)
    answers = await work
    a_second = len(answers) / (time.perf_counter() - started)
    cost = (cpu_time(server) - cpu) / len(answers) * 1000
    rows = [Row(name, a_second, "/s", goal=goal, higher_is_better=True)]
    return [*rows, Row("  server CPU for each", cost, "ms")], answers


async def writes(server: Server) -> list[Row]:
    async def ticket_for(http: Connection, token: str) -> Any:
        return await http.ask("POST", "/api/games/vault/tickets", token)

    async def upload(http: Connection, run: tuple[str, str, bytes]) -> Any:
        return await http.ask("PUT", f"/api/tickets/{run[1]}/replay", run[0], run[2])

    guests, tokens = await rate(server, "Guest sign-ups", sign_up(server, SIGN_UPS), "1,000 /s")
    issued, tickets = await rate(server, "Tickets", each(server, tokens[:UPLOADS], ticket_for))
    runs = [
        (token, ticket["id"], play(ticket, ("dig", 3), ("score", number * 7 % 500)).replay())
        for number, (token, ticket) in enumerate(zip(tokens, tickets))
    ]
    await each(server, runs[:8], upload)  # Starts the verifiers.
    name = "Verified uploads of a short run, each with earnings and on three boards"
    verified, _ = await rate(server, name, each(server, runs[8:], upload))
    return guests + issued + verified


def fill_board(server: Server, count: int) -> None:
    """Adds entries with the scores from 1 to `count`, in spans as long as a board ever has."""
    with closing(sqlite3.connect(server.data / "truetick.sqlite3")) as database, database:
        [board] = database.execute("SELECT id FROM boards WHERE period = 'all'").fetchone()
        database.execute("PRAGMA cache_size = -1000000")
        database.execute(
            "CREATE TEMP TABLE made AS"
            " WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " SELECT printf('%024x', i) AS id, i * 7919 % ? + 1 AS score FROM n",
            (count, count),
        )
        database.execute(
            "INSERT INTO accounts (id, name, name_key, guest) SELECT id, id, id, 1 FROM made"
        )
        database.execute(
            "INSERT INTO entries (board, account, place, score, replay)"
            " SELECT ?, id, printf('%016x', ? - score) || id, score, id FROM made",
            (board, 2**63 - 1),
        )
        places = [place for [place] in database.execute(_PLACES, (board,))]
        spans = [
            (board, places[at] if at else "", min(MAX_SPAN, len(places) - at))
            for at in range(0, len(places), MAX_SPAN)
        ]
        database.execute("DELETE FROM board_spans WHERE board = ?", (board,))
        database.executemany("INSERT INTO board_spans VALUES (?, ?, ?)", spans)


_PLACES = "SELECT place FROM entries WHERE board = ? ORDER BY place"


async def large_board(server: Server) -> list[Row]:
    first, second, last = (server.guest() for _ in range(3))
    last.play(("score", 0))
    fill_board(server, ENTRIES - 3)
    results = [first.play(("score", ENTRIES + 1)), second.play(("score", ENTRIES))]
    results.append(last.play(("score", 0)))
    if (ranks := [result["rank"] for result in results]) != [1, 2, ENTRIES]:
        raise RuntimeError(f"The ranks are wrong: {ranks}")
    rows = []
    async with connect(server) as http:
        for name, query, player, rank in [
            ("top", "", first, 1),
            ("around second place", "?view=around", second, 2),
            ("around last place", "?view=around", last, ENTRIES),
        ]:
            times = []
            for _ in range(50):
                started = time.perf_counter()
                board = await http.ask("GET", BOARD + query, player.token)
                times.append(time.perf_counter() - started)
            if [e["rank"] for e in board["entries"] if e["account"] == player.id] != [rank]:
                raise RuntimeError(f"The board is wrong {name}")
            median = statistics.median(times) * 1000
            rows.append(Row(f"A board of a million: {name}", median, "ms", goal="under 10 ms"))
    return rows


def run() -> list[Row]:
    rows = []
    for measure in (writes, large_board):
        with server_on_one_core(VAULT) as server:
            rows += asyncio.run(measure(server))
    return rows
