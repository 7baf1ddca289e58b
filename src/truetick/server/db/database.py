"""Runs a function in one transaction, off the event loop.

A transaction is a plain function of a connection. It is run again if it loses a race with
another node, so it must have no effect outside the database.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, InterfaceError, OperationalError

from truetick.server.db.engines import CONNECTIONS, begin, open_engine
from truetick.server.db.group_commit import ATTEMPTS, GroupCommitter
from truetick.server.errors import ApiError

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAITING = 10_000
OUTAGE_LOG_SECONDS = 5
# SQLite reports a quota that is used up as an I/O error.
_FULL_DISK = ("is full", "disk full", "no space left", "disk i/o error")

log = logging.getLogger("truetick.database")


class Database:
    def __init__(self, url: URL) -> None:
        self.engine = open_engine(url)
        self._threads = ThreadPoolExecutor(CONNECTIONS, "database")
        self._writer = GroupCommitter(self.engine) if self.engine.name == "sqlite" else None
        self._waiting = 0
        self._quiet_until = 0.0

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write`, for work that changes nothing."""
        return await self._run(lambda connection: work(connection, *args, **kwargs), False)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once the work is on disk. If it raises, nothing of it is kept.

        Raises ApiError with status 503 while the database is away, and 507 when its disk is full.
        """
        return await self._run(lambda connection: work(connection, *args, **kwargs), True)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._threads.shutdown()
        self.engine.dispose()

    async def _run(self, work: Callable[[Connection], T], writing: bool) -> T:
        if self._waiting >= MAX_WAITING:
            raise ApiError(503, "busy", "The server is very busy. Try again in a moment.", 2)
        self._waiting += 1
        try:
            if writing and self._writer:
                return await self._writer.submit(work)
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._transact, work, writing)
        except IntegrityError as error:
            log.warning("A write kept conflicting with another: %s", type(error.orig).__name__)
            raise ApiError(409, "conflict", "That changed meanwhile. Try again.") from error
        except (OperationalError, InterfaceError, sqlite3.OperationalError) as error:
            raise self._outage(error) from error
        except DBAPIError as error:
            if error.connection_invalidated:
                raise self._outage(error) from error
            raise
        finally:
            self._waiting -= 1

    def _outage(self, error: Exception) -> ApiError:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        is_full = any(sign in cause.lower() for sign in _FULL_DISK)
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + OUTAGE_LOG_SECONDS
            trouble = "'s disk is full or failing" if is_full else " is not answering"
            log.error("The database%s: %s", trouble, cause)
        if is_full:
            return ApiError(507, "disk_full", "The server's disk is full. Try again later.", 60)
        return database_away()

    def _transact(self, work: Callable[[Connection], T], writing: bool) -> T:
        attempts_left = ATTEMPTS
        while True:
            with self.engine.connect() as connection:
                try:
                    begin(connection, writing=writing)
                    result = work(connection)
                except DBAPIError as error:
                    attempts_left -= 1
                    if attempts_left and _worth_retrying(error):
                        continue
                    raise
                # A failed commit may have happened all the same, so it is never tried again.
                connection.commit()
                return result


def database_away() -> ApiError:
    return ApiError(503, "database_away", "The server cannot reach its data. Try again soon.", 2)


def _worth_retrying(error: DBAPIError) -> bool:
    deadlock = getattr(error.orig, "sqlstate", None) in ("40001", "40P01")
    deadlock |= error.orig is not None and error.orig.args[:1] == (1213,)
    return deadlock or isinstance(error, IntegrityError) or error.connection_invalidated
