"""Sessions and their tokens.

An access token is a short JWT that names a session, and each use checks that the session still
exists. A refresh token is a session, a generation and their signature, so none is ever stored.
"""

import hmac
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import jwt
from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, select

from truetick.server.accounts import store
from truetick.server.accounts.tables import accounts, sessions
from truetick.server.errors import ApiError
from truetick.server.ids import new_id, now
from truetick.server.node import Node

ACCESS_SECONDS = 15 * 60
# Tabs that refresh at nearly the same moment may be more than one generation apart.
RACE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Caller:
    id: str
    name: str
    session: str
    guest: bool


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    generation: int
    account: store.Account


class Tokens(BaseModel):
    access_token: str
    refresh_token: str
    token_type: Literal["bearer"]
    expires_in: int
    account: store.Account


_INSERT = sessions.insert()
_OWNER = (
    select(accounts.c.id, accounts.c.name, accounts.c.guest, accounts.c.ban_reason)
    .join(sessions)
    .where(sessions.c.id == bindparam("session"))
)


async def authenticate(node: Node, token: str) -> Caller:
    """Raises ApiError: 401 `token_expired`, 401 `signed_out` or 403 `banned`."""
    try:
        claims = jwt.decode(
            token, _key(node.secret), ["HS256"], options={"require": ["exp", "sid"]}
        )
    except jwt.ExpiredSignatureError:
        message = "This token has expired. POST /api/auth/refresh gives a new one."
        raise ApiError(401, "token_expired", message) from None
    except (jwt.InvalidTokenError, UnicodeError):
        raise _signed_out() from None
    return await node.db.read(_caller, claims["sid"])


def _caller(connection: Connection, session: str) -> Caller:
    row = connection.execute(_OWNER, {"session": session}).first()
    if row is None:
        raise _signed_out()
    store.refuse_if_banned(row.ban_reason)
    return Caller(row.id, row.name, session, row.guest)


def open_session(connection: Connection, account: store.Account, device: str) -> Session:
    session = new_id()
    connection.execute(
        _INSERT,
        {
            "id": session,
            "account": account.id,
            "generation": 0,
            "device": device,
            "last_used": now(),
        },
    )
    return Session(session, 0, account)


def issue(node: Node, session: Session) -> Tokens:
    claims = {"sub": session.account.id, "sid": session.id, "exp": now() + ACCESS_SECONDS}
    return Tokens(
        access_token=jwt.encode(claims, _key(node.secret)),
        refresh_token=_signed(node, f"{session.id}.{session.generation}"),
        token_type="bearer",
        expires_in=ACCESS_SECONDS,
        account=session.account,
    )


async def refresh(node: Node, token: str) -> Tokens:
    body = token.rpartition(".")[0]
    if not (token.isascii() and hmac.compare_digest(token, _signed(node, body))):
        raise _signed_out()
    session_id, generation = body.split(".")
    session = await node.db.write(_rotate, session_id, int(generation))
    if session is None:
        raise _signed_out()
    return issue(node, session)


def _rotate(connection: Connection, session: str, presented: int) -> Session | None:
    this = sessions.c.id == session
    row = connection.execute(select(sessions).where(this).with_for_update()).first()
    if row is None:
        return None
    caller = _caller(connection, session)
    generation = row.generation
    if presented >= generation:  # Ahead of us only after a restore from a backup.
        generation = presented + 1
        connection.execute(
            sessions.update().where(this).values(generation=generation, last_used=now())
        )
    # One behind means a second tab or a lost reply. Further behind, the token has been copied.
    elif presented < generation - 1 and now() - row.last_used > RACE_SECONDS:
        if not caller.guest:  # A guest could never sign in again.
            connection.execute(sessions.delete().where(this))
        return None
    return Session(session, generation, store.describe(connection, caller.id))


def end_sessions(
    connection: Connection, account: str, only: str | None = None, keep: str | None = None
) -> list[str]:
    """Signs out every device, or `only` one, or all but `keep`. Gives the sessions ended."""
    theirs = connection.scalars(select(sessions.c.id).where(sessions.c.account == account))
    ended = [session for session in theirs if session != keep and only in (None, session)]
    connection.execute(sessions.delete().where(sessions.c.id.in_(ended)))
    return ended


def close_sockets(node: Node, account: str, ended: list[str] | None = None) -> None:
    """Tells every node to drop the sockets of these sessions, or of the whole account."""
    for session in [""] if ended is None else ended:
        node.bus.publish(f"signout:{account}", session.encode())


@lru_cache(maxsize=1)
def _key(secret: bytes) -> jwt.Key:
    return jwt.Key.load(secret, "HS256")


def _signed(node: Node, body: str) -> str:
    return f"{body}.{hmac.digest(node.secret, f'refresh {body}'.encode(), 'sha256').hex()}"


def _signed_out() -> ApiError:
    return ApiError(401, "signed_out", "This device has been signed out. Sign in again.")
