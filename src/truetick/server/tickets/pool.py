"""This node's verification processes. One that dies or hangs costs only the job that it had."""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from truetick.server.games.library import Game
from truetick.server.tickets import worker

# A worker keeps to a job's deadline by itself. This much more covers starting and compiling.
GRACE_SECONDS = 30
BUILDS_IN_A_WORKER = 32

log = logging.getLogger("truetick.verification")


class _Verifier:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._builds: set[str] = set()

    async def run(self, game: Game, job: dict[str, Any], replay: bytes) -> dict[str, Any]:
        gone = self._process is not None and self._process.returncode is not None
        if gone or len(self._builds | {game.id}) > BUILDS_IN_A_WORKER:
            await self.stop()
        if self._process is None:
            command = (sys.executable, "-P", "-m", worker.__name__)
            self._process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        program = b"" if game.id in self._builds else game.build.to_bytes()
        self._builds.add(game.id)
        requests.write(worker.framed(json.dumps(job).encode(), replay, program))
        async with asyncio.timeout(job["seconds"] + GRACE_SECONDS):
            [length] = worker.FRAME.unpack(await answers.readexactly(worker.FRAME.size))
            answer: dict[str, Any] = json.loads(await answers.readexactly(length))
        return answer

    async def stop(self) -> None:
        process, self._process = self._process, None
        self._builds.clear()
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class Pool:
    def __init__(self, size: int) -> None:
        self._verifiers = [_Verifier() for _ in range(size)]
        # The last one used is used next, so a quiet server starts only one process.
        self._idle: asyncio.LifoQueue[_Verifier] = asyncio.LifoQueue()
        for verifier in self._verifiers:
            self._idle.put_nowait(verifier)

    @property
    def has_room(self) -> bool:
        return not self._idle.empty()

    async def wait_for_room(self) -> None:
        self._idle.put_nowait(await self._idle.get())

    async def run(self, game: Game, job: dict[str, Any], replay: bytes) -> dict[str, Any]:
        """A worker's answer. If the worker dies, another gets one more try."""
        verifier = await self._idle.get()
        try:
            for _ in range(2):
                try:
                    return await verifier.run(game, job, replay)
                except (EOFError, OSError, RuntimeError) as error:
                    log.error("A verifier was lost on a replay of %s: %r", game.name, error)
                    await verifier.stop()
                    if isinstance(error, TimeoutError):
                        break
            return {"code": "deadline", "message": "Its verifier was lost."}
        except asyncio.CancelledError:  # Its answer would reach the next job.
            await verifier.stop()
            raise
        finally:
            self._idle.put_nowait(verifier)

    async def close(self) -> None:
        for verifier in self._verifiers:
            await verifier.stop()
