"""A node's chores: clean-up, and noticing what an operator did from the command line."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Connection, select

from truetick.server.accounts import sign_outs, tokens
from truetick.server.accounts.store import server_key
from truetick.server.errors import ApiError
from truetick.server.ids import first_id_at, now
from truetick.server.node import Node
from truetick.server.operations import cleanup
from truetick.server.operations.tables import audit

CLEANUP_SECONDS = 3600
AUDIT_SECONDS = 2
# Longer than any transaction, and than the clocks of two machines differ.
AUDIT_LOOKBACK_SECONDS = 120

log = logging.getLogger("truetick")


def start(node: Node) -> None:
    handled: set[str] = set()
    node.spawn(_repeat(lambda: _follow_operators(node, handled), AUDIT_SECONDS, AUDIT_SECONDS))
    node.spawn(_repeat(lambda: sign_outs.sweep(node), 0, sign_outs.SWEEP_SECONDS))
    node.spawn(_repeat(lambda: _clean(node), 60, CLEANUP_SECONDS))


async def _repeat(chore: Callable[[], Awaitable[None]], first: float, seconds: float) -> None:
    await asyncio.sleep(first)
    while True:
        try:
            with suppress(ApiError):  # An outage is logged where it is met.
                await chore()
        except Exception:
            log.exception("A chore failed")
        await asyncio.sleep(seconds)


async def _clean(node: Node) -> None:
    await node.games.store()
    if await node.bus.claim("cleanup", node.id, CLEANUP_SECONDS) == node.id:
        for step in cleanup.steps(now()):
            after: str | None = ""
            while after is not None:
                after = await node.db.write(step, after)


async def _follow_operators(node: Node, handled: set[str]) -> None:
    node.bus.forget_expired()
    recent = await node.db.read(_recent_actions)
    for key in recent.keys() - handled:
        action, account = recent[key]
        if action in ("ban", "reset-password"):
            tokens.close_sockets(node, account)
        elif action == "restore":
            node.secret = await node.db.write(server_key, "tokens")
    handled.clear()
    handled.update(recent)


def _recent_actions(connection: Connection) -> dict[str, tuple[str, str]]:
    recent = select(audit).where(audit.c.id > first_id_at(now() - AUDIT_LOOKBACK_SECONDS))
    return {row.id: (row.action, row.account) for row in connection.execute(recent)}
