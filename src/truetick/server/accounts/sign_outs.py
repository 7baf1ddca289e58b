"""Closes the sockets of a session that has ended. A socket shows its token only once."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from truetick.server.accounts.tables import accounts, sessions
from truetick.server.accounts.tokens import Caller, close_sockets
from truetick.server.node import Node

SWEEP_SECONDS = 30
SESSIONS_AT_ONCE = 500


async def watch(node: Node, caller: Caller, on_end: Callable[[], None]) -> Callable[[], None]:
    """Calls `on_end` once the session is signed out or banned. Gives a function to stop that."""

    def heard(session: bytes) -> None:
        if session.decode() in ("", caller.session):
            on_end()

    def stop() -> None:
        unsubscribe()
        node.watched.pop(heard, None)

    unsubscribe = await node.bus.subscribe(f"signout:{caller.id}", heard)
    node.watched[heard] = caller
    return stop


async def sweep(node: Node) -> None:
    """Catches what the bus did not carry, such as a sign-out while Redis was away."""
    callers = list(node.watched.values())
    for start in range(0, len(callers), SESSIONS_AT_ONCE):
        owners = {caller.session: caller.id for caller in callers[start : start + SESSIONS_AT_ONCE]}
        for session in owners.keys() - await node.db.read(_in_force, list(owners)):
            close_sockets(node, owners[session], [session])


def _in_force(connection: Connection, candidates: list[str]) -> set[str]:
    allowed = select(sessions.c.id).join(accounts).where(accounts.c.ban_reason.is_(None))
    return set(connection.scalars(allowed.where(sessions.c.id.in_(candidates))))
