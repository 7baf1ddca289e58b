"""Stopping background tasks."""

import asyncio
from collections.abc import Iterable

_RETRY_SECONDS = 0.05


async def stop(tasks: Iterable[asyncio.Task[None]]) -> None:
    """Cancels until they end: before Python 3.12, Redis's client can swallow a cancellation."""
    running = set(tasks)
    while running:
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=_RETRY_SECONDS)
