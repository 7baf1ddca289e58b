"""A server confined to one core, and an HTTP client light enough to load it from another."""

import asyncio
import json
import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import psutil

from tests.server.harness import Server
from tests.server.processes import Service

T = TypeVar("T")

CONNECTIONS = 64


@contextmanager
def server_on_one_core(*arguments: object) -> Iterator[Server]:
    """Its database and its verifiers share that core. Rate limits are counted, but never met."""
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), *arguments, "--rate-limit-scale", 10_000)
        try:
            os.sched_setaffinity(0, cores[-1:])  # A child inherits it.
            with server:
                os.sched_setaffinity(0, cores[:-1] or cores)
                yield server
        finally:
            os.sched_setaffinity(0, cores)


def cpu_time(server: Service) -> float:
    process = psutil.Process(server.pid)
    return float(sum(sum(each.cpu_times()[:2]) for each in [process, *process.children()]))


def memory(server: Server) -> int:
    return int(psutil.Process(server.pid).memory_info().rss)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def ask(self, method: str, path: str, token: str = "", body: bytes = b"") -> Any:
        head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += "Content-Type: application/json\r\n" if body.startswith(b"{") else ""
        self._writer.write(head.encode() + b"\r\n" + body)
        answer = await self._reader.readuntil(b"\r\n\r\n")
        length = int(answer.partition(b"content-length: ")[2].partition(b"\r")[0])
        content = await self._reader.readexactly(length)
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path}: {content.decode()}")
        return json.loads(content)


@asynccontextmanager
async def connect(server: Server) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.close()


async def each(
    server: Server, items: Sequence[T], call: Callable[[Connection, T], Awaitable[Any]]
) -> list[Any]:
    """Makes one call for each item, over many connections. Gives the answers in order."""
    answers: list[Any] = [None] * len(items)
    waiting = enumerate(items)

    async def work() -> None:
        async with connect(server) as connection:
            for index, item in waiting:
                answers[index] = await call(connection, item)

    await asyncio.gather(*(work() for _ in range(CONNECTIONS)))
    return answers


async def sign_up(server: Server, count: int) -> list[str]:
    guests = await each(server, range(count), lambda http, _: http.ask("POST", "/api/auth/guest"))
    return [guest["access_token"] for guest in guests]
