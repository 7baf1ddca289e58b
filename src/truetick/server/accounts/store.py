"""Transactions on accounts."""

import secrets
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, select

from truetick.server.accounts.names import guest_name, name_key
from truetick.server.accounts.tables import accounts, identities, keys
from truetick.server.errors import ApiError
from truetick.server.ids import new_id


class Account(BaseModel):
    id: str
    name: str
    guest: bool
    has_password: bool
    providers: list[str]


_INSERT = accounts.insert()
_LOCK = select(accounts).where(accounts.c.id == bindparam("id")).with_for_update(key_share=True)


def server_key(connection: Connection, name: str) -> bytes:
    """A random key that all nodes share. The first to ask for it makes it."""
    value = connection.scalar(select(keys.c.value).where(keys.c.name == name))
    if value is None:
        value = secrets.token_hex(32)
        connection.execute(keys.insert().values(name=name, value=value))
    return bytes.fromhex(value)


def create_guest(connection: Connection) -> Account:
    account, name = new_id(), guest_name()  # If the name is taken, the transaction runs again.
    connection.execute(
        _INSERT, {"id": account, "name": name, "name_key": name_key(name), "guest": True}
    )
    return Account(id=account, name=name, guest=True, has_password=False, providers=[])


def try_lock(connection: Connection, account: str) -> Row[Any] | None:
    """Holds the account's row until the transaction ends.

    Whatever changes a player's belongings takes this lock first, so such changes happen in turn.
    """
    return connection.execute(_LOCK, {"id": account}).first()


def lock(connection: Connection, account: str) -> Row[Any]:
    """Like `try_lock`, for the caller's own account."""
    row = try_lock(connection, account)
    if row is None:
        raise ApiError(401, "signed_out", "This account has been deleted. Start again as a guest.")
    return row


def named(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(select(accounts).where(accounts.c.name_key == name_key(name))).first()


def describe(connection: Connection, account: str) -> Account:
    row = connection.execute(select(accounts).where(accounts.c.id == account)).first()
    if row is None:
        raise no_such_player()
    issuers = connection.scalars(select(identities.c.issuer).where(identities.c.account == account))
    return Account(
        id=row.id,
        name=row.name,
        guest=row.guest,
        has_password=row.password_hash is not None,
        providers=list(issuers),
    )


def rename(connection: Connection, account: str, name: str) -> Account:
    holder = named(connection, name)
    if holder and holder.id != account:
        raise ApiError(409, "name_taken", "Someone already has that name. Choose another.")
    update(connection, account, name=name, name_key=name_key(name))
    return describe(connection, account)


def update(connection: Connection, account: str, **values: Any) -> None:
    connection.execute(accounts.update().where(accounts.c.id == account).values(values))


def refuse_if_banned(ban_reason: str | None) -> None:
    if ban_reason is not None:
        message = f"This account is banned ({ban_reason}). Ask whoever runs this arcade."
        raise ApiError(403, "banned", message)


def no_such_player() -> ApiError:
    return ApiError(404, "no_such_player", "There is no such player. Check the name.")
