"""Ends a solo match: checks its replay, runs it, and stores what came of it in one transaction."""

import asyncio
import hashlib
import json
import math
import time
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, select

from truetick.server.accounts import store as accounts
from truetick.server.accounts.tokens import Caller
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import now, time_of
from truetick.server.node import Node
from truetick.server.progress import effects, leases
from truetick.server.scores import results
from truetick.server.tickets.tables import tickets
from truetick.sim.replay import MAX_SECONDS, Replay, ReplayError
from truetick.sim.verify import Verdict

TICKET_SECONDS = 7 * 24 * 3600
# A device's clock may run this much faster than ours.
CLOCK_TOLERANCE = 1.01
CLOCK_SLACK_SECONDS = 0.25
# Packing and unpacking a larger file would hold up the rooms that share the event loop.
INLINE_BYTES = 2048
# Far above any play. Replays are stored and public, so an instant's run must not carry megabytes.
LOG_BYTES = 256 * 1024
LOG_BYTES_A_SECOND = 32 * 1024

_THIS = tickets.c.id == bindparam("ticket")
_READ = select(tickets).where(_THIS, tickets.c.account == bindparam("owner"))
_CLAIM = tickets.update().where(_THIS, tickets.c.upload_hash.is_(None))
_ANSWER = tickets.update().where(_THIS)


class Result(BaseModel):
    score: int
    rank: int | None
    best: int | None
    board: str | None
    hash: str
    ticks: int
    replay: str
    unlocked: list[str]
    earned: dict[str, int]
    notice: str | None


async def accept(node: Node, caller: Caller, ticket_id: str, upload: bytes) -> Result:
    """An account's uploads take turns, so neither a flood nor a retry can hold every verifier."""
    async with node.uploading.setdefault(caller.id, asyncio.Lock()):
        return await _judge(node, caller, ticket_id, upload)


async def _judge(node: Node, caller: Caller, ticket_id: str, upload: bytes) -> Result:
    digest = hashlib.sha256(upload).hexdigest()
    row = await node.db.read(_find, ticket_id, caller.id)
    if row.answer:
        return _stored_answer(row, digest)
    if now() > time_of(row.id) + TICKET_SECONDS:
        raise ApiError(410, "ticket_expired", "This run is more than 7 days old. Play again.")
    game, ticket = await node.games.load(row.build), json.loads(row.body)
    if len(upload) <= INLINE_BYTES:
        ticks, replay = _repack(game, upload, ticket)
    else:
        ticks, replay = await asyncio.to_thread(_repack, game, upload, ticket)
    verdict = await node.verification.verify(game, ticket, replay, ticks)
    return await node.db.write(_settle, game, row, ticket["options"], digest, replay, verdict)


def _find(connection: Connection, ticket: str, account: str) -> Row[Any]:
    row = connection.execute(_READ, {"ticket": ticket, "owner": account}).first()
    if row is None:
        raise ApiError(404, "no_such_ticket", "You have no such ticket. One lasts for 7 days.")
    return row


def _stored_answer(row: Row[Any], digest: str) -> Result:
    if row.upload_hash != digest:
        raise ApiError(409, "ticket_used", "This ticket already has another run. Get a new one.")
    return Result.model_validate_json(row.answer)


def _repack(game: Game, upload: bytes, ticket: dict[str, Any]) -> tuple[int, bytes]:
    """The upload's length, and its inputs under our own copy of the ticket."""
    try:
        replay = Replay.from_bytes(upload)
    except ReplayError as error:
        raise ApiError(413 if error.code == "oversized" else 422, error.code, str(error)) from None
    if replay.ticket.get("id") != ticket["id"]:
        raise ApiError(422, "wrong_ticket", "This replay was played on another ticket.")
    if replay.ticket.get("build") != ticket["build"]:
        raise ApiError(422, "wrong_build", "This replay is of another build. Reload the page.")
    seconds = replay.ticks / game.manifest["tick_rate"]
    _refuse_if_oversized(seconds, len(replay.log))
    _refuse_if_early(ticket["id"], seconds)
    return replay.ticks, Replay(ticket, replay.ticks, replay.log).to_bytes()


def _refuse_if_oversized(seconds: float, log_bytes: int) -> None:
    if seconds > MAX_SECONDS:
        raise ApiError(413, "oversized", f"A replay may last up to {MAX_SECONDS // 3600} hours.")
    if log_bytes > (most := LOG_BYTES + int(LOG_BYTES_A_SECOND * seconds)):
        message = f"A run of this length may hold up to {most} bytes of input."
        raise ApiError(413, "oversized", message)


def _refuse_if_early(ticket: str, seconds: float) -> None:
    early = time_of(ticket) + seconds / CLOCK_TOLERANCE - CLOCK_SLACK_SECONDS - time.time()
    if early > 0:
        wait = math.ceil(early)
        message = f"This run is too early: it lasts longer than its ticket has. Wait {wait} s."
        raise ApiError(425, "too_early", message, retry_after=wait)


def _settle(
    connection: Connection,
    game: Game,
    row: Row[Any],
    options: dict[str, Any],
    digest: str,
    replay: bytes,
    verdict: Verdict,
) -> Result:
    accounts.refuse_if_banned(accounts.lock(connection, row.account).ban_reason)
    if not connection.execute(_CLAIM, {"ticket": row.id, "upload_hash": digest}).rowcount:
        return _stored_answer(_find(connection, row.id, row.account), digest)
    mine = [effect for effect in verdict.effects if effect.seat == 0]
    applied = effects.apply(connection, game, row.id, 0, row.account, mine)
    leases.release(connection, game.name, row.account, row.id)
    ranked = not game.manifest["unpredictable"]  # Alone, the player's own device threw the dice.
    placing = results.record(
        connection,
        game,
        row.id,
        options,
        replay,
        verdict.hash,
        verdict.tick,
        [results.SeatResult(0, row.account, verdict.scores[0])],
        finished=verdict.finished,
        ranked=ranked,
        seeded_at=row.seeded_at,
    ).get(0)
    result = Result(
        score=verdict.scores[0],
        rank=placing.rank if placing else None,
        best=placing.best if placing else None,
        board=placing.board if placing else None,
        hash=verdict.hash,
        ticks=verdict.tick,
        replay=row.id,
        unlocked=applied.unlocked,
        earned=applied.earned,
        notice=_notice(applied, ranked),
    )
    connection.execute(_ANSWER, {"ticket": row.id, "answer": result.model_dump_json()})
    return result


def _notice(applied: effects.Applied, ranked: bool) -> str | None:
    if applied.forfeited:
        return (
            "You bought something or played elsewhere during this run. It keeps its score and "
            "achievements, but not what it earned, spent or saved."
        )
    return None if ranked else "This game is ranked only in rooms."
