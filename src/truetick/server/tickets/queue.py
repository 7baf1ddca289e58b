"""Gets a replay verified: here if a worker is free, and otherwise by whichever node is free first.

The queue need not be durable. The browser keeps a run until it has been acknowledged, and sends
it again after any 5xx.
"""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from prometheus_client import Counter, Histogram

from truetick.server.bus import Bus, BusError
from truetick.server.errors import ApiError
from truetick.server.games.library import Game, Library
from truetick.server.settings import Settings
from truetick.server.tasks import stop
from truetick.server.tickets.pool import Pool
from truetick.sim.simulation import Effect
from truetick.sim.verify import Verdict

QUEUE = "verification"
WAIT_SECONDS = 20
MAX_WAITING_BYTES = 256 * 1024 * 1024
# A long match gets this share of its own length, on top of --verify-seconds.
SHARE_OF_MATCH = 0.02

_JOBS = Counter("truetick_verifications", "Replays verified or refused", ["outcome"])
_SECONDS = Histogram("truetick_verification_seconds", "Time to verify a replay, waiting included")

log = logging.getLogger("truetick.verification")


class VerificationQueue:
    def __init__(self, settings: Settings, bus: Bus, games: Library) -> None:
        self._settings = settings
        self._bus = bus
        self._games = games
        self._pool = Pool(settings.verifiers)
        self._channel = f"verdicts:{secrets.token_hex(6)}"
        self._awaited: dict[str, asyncio.Future[dict[str, Any]]] = {}
        self._waiting_bytes = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._bus.subscribe(self._channel, self._answered)
        takers = [asyncio.create_task(self._take_jobs()) for _ in range(self._settings.verifiers)]
        try:
            yield
        finally:
            await stop(takers)
            await self._pool.close()

    async def verify(
        self, game: Game, ticket: dict[str, Any], replay: bytes, ticks: int
    ) -> Verdict:
        """Raises ApiError: 422 for a replay that is refused, and 503 if there is no verdict."""
        if self._waiting_bytes > MAX_WAITING_BYTES:
            raise _busy()
        length = ticks / game.manifest["tick_rate"]
        seconds = self._settings.verify_seconds + length * SHARE_OF_MATCH
        job = {"build": game.id, "ticket": ticket, "seconds": seconds}
        started = time.perf_counter()
        self._waiting_bytes += len(replay)
        try:
            answer = await self._run_somewhere(game, job, replay)
        finally:
            self._waiting_bytes -= len(replay)
        _SECONDS.observe(time.perf_counter() - started)
        _JOBS.labels(answer.get("code", "verified")).inc()
        if "verdict" in answer:
            effects = [Effect(**effect) for effect in answer["verdict"].pop("effects")]
            return Verdict(**answer["verdict"], effects=effects)
        if answer["code"] == "deadline":
            log.error("No verdict on %s of %s. %s", ticket["id"], game.name, answer["message"])
            message = "The server could not check this run in time. Send it again later."
            raise ApiError(503, "verification_timeout", message, retry_after=60)
        if answer["code"] == "crashed":
            log.error("%s raised on ticket %s: %s", game.name, ticket["id"], answer["message"])
        raise ApiError(422, answer["code"], answer["message"])

    async def _run_somewhere(
        self, game: Game, job: dict[str, Any], replay: bytes
    ) -> dict[str, Any]:
        if self._pool.has_room:
            return await self._pool.run(game, job, replay)
        name = secrets.token_hex(8)
        answer = self._awaited[name] = asyncio.Future[dict[str, Any]]()
        job |= {"name": name, "answer_to": self._channel, "expires": time.time() + WAIT_SECONDS}
        try:
            await self._bus.push(QUEUE, json.dumps(job).encode() + b"\n" + replay)
            async with asyncio.timeout(WAIT_SECONDS + job["seconds"]):
                return await answer
        except BusError:
            return await self._pool.run(game, job, replay)
        except TimeoutError:
            raise _busy() from None
        finally:
            del self._awaited[name]

    async def _take_jobs(self) -> None:
        while True:
            await self._pool.wait_for_room()
            try:
                if taken := await self._bus.pop(QUEUE):
                    await self._do(taken)
            except ApiError:  # Redis or the database is away. The job's sender will give up.
                await asyncio.sleep(1)

    async def _do(self, taken: bytes) -> None:
        head, _, replay = taken.partition(b"\n")
        job = json.loads(head)
        if job["expires"] > time.time():
            answer = await self._pool.run(await self._games.load(job["build"]), job, replay)
            self._bus.publish(job["answer_to"], json.dumps([job["name"], answer]).encode())

    def _answered(self, message: bytes) -> None:
        name, answer = json.loads(message)
        with suppress(KeyError, asyncio.InvalidStateError):
            self._awaited[name].set_result(answer)


def _busy() -> ApiError:
    return ApiError(503, "busy", "Many runs are waiting to be checked. Send it again soon.", 5)
