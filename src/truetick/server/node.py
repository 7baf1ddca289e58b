"""One server process, and the services that its features share."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from truetick.server.bus import Bus
from truetick.server.db.database import Database
from truetick.server.errors import ApiError
from truetick.server.limits import Limits
from truetick.server.settings import Settings
from truetick.server.sockets import Sockets
from truetick.server.tasks import stop

if TYPE_CHECKING:
    from truetick.server.accounts.tokens import Caller
    from truetick.server.games.library import Library
    from truetick.server.tickets.queue import VerificationQueue

log = logging.getLogger("truetick")


@dataclass(eq=False)
class Node:
    settings: Settings
    db: Database
    bus: Bus
    limits: Limits
    games: Library
    sockets: Sockets
    verification: VerificationQueue
    secret: bytes = field(repr=False)
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    watched: dict[object, Caller] = field(default_factory=dict)
    """Who is behind each open socket."""
    uploading: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    """By account."""

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Runs work in the background, until it ends or the node stops."""
        task = asyncio.create_task(_logged(work))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it starts.
        return task

    async def end_tasks(self) -> None:
        await stop(self.tasks)


async def _logged(work: Coroutine[Any, Any, object]) -> None:
    try:
        await work
    except ApiError as error:
        log.warning("Background work stopped: %s", error.code)
    except Exception:
        log.exception("Background work failed")
