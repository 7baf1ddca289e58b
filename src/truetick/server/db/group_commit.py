"""SQLite's one writer. Writes that arrive together share a commit, and so one flush to disk."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError

from truetick.server.db.engines import begin, driver

T = TypeVar("T")

ATTEMPTS = 6
MAX_GROUP = 256


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommitter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="database-writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put(_Write(work, future))
        return future

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _serve(self) -> None:
        running = True
        while running:
            taken = [self._queue.get()]
            while len(taken) < MAX_GROUP and not self._queue.empty():
                taken.append(self._queue.get())
            group = [write for write in taken if write]
            running = len(group) == len(taken)
            if group:
                self._commit(group)
                group[0].future.get_loop().call_soon_threadsafe(_answer, group)

    def _commit(self, group: list[_Write]) -> None:
        try:
            with self._engine.connect() as connection:
                begin(connection, writing=True)
                for write in group:
                    _run_apart(connection, write)
                connection.commit()
        except Exception as error:
            for write in group:
                write.error = error


def _run_apart(connection: Connection, write: _Write) -> None:
    """Runs one write in a savepoint, so that its failure leaves the others in the group."""
    sqlite = driver(connection)
    sqlite.execute("SAVEPOINT one_write")
    for _ in range(ATTEMPTS):
        try:
            write.result, write.error = write.work(connection), None
            break
        except Exception as error:
            if not sqlite.in_transaction:  # A full disk takes the whole group with it.
                raise
            sqlite.execute("ROLLBACK TO one_write")
            write.error = error
            if not isinstance(error, IntegrityError):
                break
    sqlite.execute("RELEASE one_write")


def _answer(group: list[_Write]) -> None:
    for write in group:
        if write.future.cancelled():
            continue
        if write.error:
            write.future.set_exception(write.error)
        else:
            write.future.set_result(write.result)
