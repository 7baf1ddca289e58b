"""Friends, blocks and mutes. A block works both ways; a mute only hides, and is never told."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection, bindparam, func, select

from truetick.server.accounts import store as accounts
from truetick.server.errors import ApiError
from truetick.server.social.tables import relations

Kind = Literal["request", "friend", "block", "mute"]

MAX_OF_A_KIND = 1000

_PLURALS = {"request": "open requests", "friend": "friends", "block": "blocks", "mute": "mutes"}
_OF_KINDS = relations.c.kind.in_(bindparam("kinds", expanding=True))
_OUTWARD = select(relations.c.other).where(relations.c.account == bindparam("me"), _OF_KINDS)
_INWARD = select(relations.c.account).where(relations.c.other == bindparam("me"), _OF_KINDS)


def outward(connection: Connection, account: str, *kinds: Kind) -> set[str]:
    """Those whom the account has asked, befriended, blocked or muted."""
    return set(connection.scalars(_OUTWARD, {"me": account, "kinds": kinds}))


def inward(connection: Connection, account: str, *kinds: Kind) -> set[str]:
    return set(connection.scalars(_INWARD, {"me": account, "kinds": kinds}))


def friends_of(connection: Connection, account: str) -> set[str]:
    return outward(connection, account, "friend")


def blocked_between(connection: Connection, account: str, others: Iterable[str]) -> bool:
    blocked = outward(connection, account, "block") | inward(connection, account, "block")
    return not blocked.isdisjoint(others)


def hidden_from(connection: Connection, reader: str) -> set[str]:
    """Those whose words the reader must not see."""
    return outward(connection, reader, "block", "mute") | inward(connection, reader, "block")


def deaf_to(connection: Connection, speaker: str) -> set[str]:
    """Those who must not see the speaker's words."""
    return inward(connection, speaker, "block", "mute") | outward(connection, speaker, "block")


def has(connection: Connection, account: str, kind: Kind, other: str) -> bool:
    row = select(relations.c.kind).filter_by(account=account, kind=kind, other=other)
    return connection.scalar(row) is not None


def require_friend(connection: Connection, account: str, other: str) -> None:
    """Blocking ends a friendship, so this keeps blocks too."""
    if not has(connection, account, "friend", other):
        raise ApiError(403, "not_friends", "This is for friends only. Send a friend request first.")


def befriend(connection: Connection, account: str, other: str) -> Literal["requested", "friends"]:
    """Asks, or accepts if the other has already asked."""
    lock_pair(connection, account, other)
    if blocked_between(connection, account, [other]):
        raise ApiError(403, "unreachable", "You cannot send this player a request.")
    if has(connection, account, "friend", other):
        return "friends"
    if not has(connection, other, "request", account):
        _add(connection, account, "request", other)
        return "requested"
    remove(connection, other, "request", account)
    _add(connection, account, "friend", other)
    _add(connection, other, "friend", account)
    return "friends"


def part(connection: Connection, account: str, other: str) -> bool:
    """Ends a friendship, or a request in either direction. False if there was neither."""
    lock_pair(connection, account, other)
    ties = relations.delete().where(
        relations.c.account.in_((account, other)),
        relations.c.kind.in_(("request", "friend")),
        relations.c.other.in_((account, other)),
    )
    return connection.execute(ties).rowcount > 0


def block(connection: Connection, account: str, other: str) -> bool:
    """True if that also ended a friendship or a request."""
    parted = part(connection, account, other)
    _add(connection, account, "block", other)
    return parted


def mute(connection: Connection, account: str, other: str) -> None:
    lock_pair(connection, account, other)
    _add(connection, account, "mute", other)


def remove(connection: Connection, account: str, kind: Kind, other: str) -> None:
    connection.execute(relations.delete().filter_by(account=account, kind=kind, other=other))


def lock_pair(connection: Connection, account: str, other: str) -> None:
    if account == other:
        raise ApiError(422, "yourself", "That is you. Choose another player.")
    for person in sorted((account, other)):
        if accounts.try_lock(connection, person) is None:
            raise accounts.no_such_player()


def _add(connection: Connection, account: str, kind: Kind, other: str) -> None:
    if has(connection, account, kind, other):
        return
    held = select(func.count()).select_from(relations).filter_by(account=account, kind=kind)
    if (connection.scalar(held) or 0) >= MAX_OF_A_KIND:
        message = f"A player can have {MAX_OF_A_KIND} {_PLURALS[kind]}. One must go first."
        raise ApiError(409, "list_full", message)
    connection.execute(relations.insert(), {"account": account, "kind": kind, "other": other})
