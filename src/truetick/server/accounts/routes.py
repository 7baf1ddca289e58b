from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from truetick.server import limits
from truetick.server.accounts import passwords, privacy, store, tokens
from truetick.server.accounts.names import clean_name, name_key
from truetick.server.accounts.sign_in import switch_to
from truetick.server.accounts.store import Account
from truetick.server.accounts.tables import accounts, sessions
from truetick.server.accounts.tokens import Tokens
from truetick.server.dependencies import (
    Body,
    CallerDep,
    IdPath,
    NodeDep,
    VisitorDep,
    address_of,
    device_of,
    node_of,
)
from truetick.server.errors import ApiError
from truetick.server.social import presence, relations

router = APIRouter(prefix="/api", tags=["accounts"])

TypedName = Annotated[str, Field(min_length=1, max_length=100)]
TypedPassword = Annotated[str, Field(max_length=passwords.MAX_PASSWORD)]
NewPassword = Annotated[TypedPassword, Field(min_length=passwords.MIN_PASSWORD)]


class Refresh(Body):
    refresh_token: str = Field(max_length=200)


class Registration(Body):
    name: TypedName
    password: NewPassword


class Login(Body):
    name: TypedName
    password: TypedPassword
    abandon_guest: bool = False


class Logout(Body):
    everywhere: bool = False


class NewName(Body):
    name: TypedName


class PasswordChange(Body):
    current: TypedPassword | None = None
    password: NewPassword


class Device(BaseModel):
    id: str
    device: str
    last_used: int
    current: bool


class Devices(BaseModel):
    sessions: list[Device]


@router.post("/auth/guest")
async def guest(request: Request) -> Tokens:
    """Makes an account at once, with a made-up name."""
    node = node_of(request)
    await node.limits.check(limits.GUESTS, address_of(request))
    return tokens.issue(node, await node.db.write(_sign_up, device_of(request)))


def _sign_up(connection: Connection, device: str) -> tokens.Session:
    return tokens.open_session(connection, store.create_guest(connection), device)


@router.post("/auth/refresh")
async def refresh(node: NodeDep, body: Refresh) -> Tokens:
    """Swaps a refresh token for new tokens. Repeating it is safe until the new one is used."""
    return await tokens.refresh(node, body.refresh_token)


@router.post("/auth/register")
async def register(
    node: NodeDep, request: Request, caller: CallerDep, body: Registration
) -> Account:
    """Gives the caller's account a name and a password, so that it can be signed in to."""
    await node.limits.check(limits.ACCOUNT_CHANGES, caller.id)
    await node.limits.check(limits.SIGN_INS, address_of(request))
    name = clean_name(body.name)
    hashed = await passwords.hash_password(body.password)

    def keep(connection: Connection) -> Account:
        if store.lock(connection, caller.id).password_hash:
            message = "This account already has a password. Change that one instead."
            raise ApiError(409, "already_registered", message)
        store.update(connection, caller.id, password_hash=hashed, guest=False)
        return store.rename(connection, caller.id, name)

    return await node.db.write(keep)


@router.post("/auth/login")
async def login(node: NodeDep, request: Request, visitor: VisitorDep, body: Login) -> Tokens:
    """Send the device's present token too, if it has one: a guest's progress is then guarded."""
    address, key = address_of(request), name_key(body.name)
    await node.limits.check(limits.SIGN_INS, address)
    await node.limits.check(limits.GUESSES, f"{key}:{address}")
    await node.limits.check(limits.GUESSES_ANYWHERE, key)
    wrong = ApiError(403, "wrong_password", "That name and password do not match. Check both.")
    found = await node.db.read(store.named, body.name)
    if not await passwords.matches(found.password_hash if found else None, body.password):
        raise wrong
    device = device_of(request)

    def enter(connection: Connection) -> tokens.Session:
        assert found
        if store.lock(connection, found.id).password_hash != found.password_hash:
            raise wrong
        return switch_to(connection, found.id, visitor, body.abandon_guest, device)

    session = await node.db.write(enter)
    if visitor:
        tokens.close_sockets(node, visitor.id, [visitor.session])
    return tokens.issue(node, session)


@router.post("/auth/logout", status_code=204)
async def logout(node: NodeDep, caller: CallerDep, body: Logout | None = None) -> None:
    """Signs out this device, or every device."""
    only = None if body and body.everywhere else caller.session
    tokens.close_sockets(node, caller.id, await node.db.write(tokens.end_sessions, caller.id, only))


@router.get("/me")
async def me(node: NodeDep, caller: CallerDep) -> Account:
    return await node.db.read(store.describe, caller.id)


@router.patch("/me")
async def rename(node: NodeDep, caller: CallerDep, body: NewName) -> Account:
    await node.limits.check(limits.ACCOUNT_CHANGES, caller.id)
    account = await node.db.write(store.rename, caller.id, clean_name(body.name))
    presence.tell(node, await node.db.read(relations.friends_of, caller.id), {"type": "changed"})
    return account


@router.put("/me/password", status_code=204)
async def change_password(node: NodeDep, caller: CallerDep, body: PasswordChange) -> None:
    """Sets a new password, and signs out every other device."""
    await node.limits.check(limits.GUESSES, caller.id)
    present = select(accounts.c.password_hash).where(accounts.c.id == caller.id)
    stored = await node.db.read(lambda connection: connection.scalar(present))
    wrong = ApiError(403, "wrong_password", "The current password is wrong. Check it.")
    if stored and not await passwords.matches(stored, body.current or ""):
        raise wrong
    hashed = await passwords.hash_password(body.password)

    def change(connection: Connection) -> list[str]:
        if store.lock(connection, caller.id).password_hash != stored:
            raise wrong
        store.update(connection, caller.id, password_hash=hashed, guest=False)
        return tokens.end_sessions(connection, caller.id, keep=caller.session)

    tokens.close_sockets(node, caller.id, await node.db.write(change))


@router.get("/me/sessions")
async def devices(node: NodeDep, caller: CallerDep) -> Devices:
    """The devices that are signed in to this account."""
    mine = select(sessions).filter_by(account=caller.id).order_by(sessions.c.last_used.desc())
    rows = await node.db.read(lambda connection: connection.execute(mine).all())
    return Devices(
        sessions=[
            Device(id=r.id, device=r.device, last_used=r.last_used, current=r.id == caller.session)
            for r in rows
        ]
    )


@router.delete("/me/sessions/{id}", status_code=204)
async def sign_out_device(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    tokens.close_sockets(node, caller.id, await node.db.write(tokens.end_sessions, caller.id, id))


@router.get("/me/export", response_model=dict[str, Any])
async def export(node: NodeDep, caller: CallerDep) -> Response:
    """All that the server holds about the caller."""
    await node.limits.check(limits.ACCOUNT_CHANGES, caller.id)
    headers = {"Content-Disposition": 'attachment; filename="my-data.json"'}
    return Response(await node.db.read(privacy.export, caller.id), 200, headers, "application/json")


@router.delete("/me", status_code=204)
async def delete(node: NodeDep, caller: CallerDep) -> None:
    """Deletes the account and all that it holds, for good."""
    friends = await node.db.read(relations.friends_of, caller.id)
    await node.db.write(privacy.delete_account, caller.id)
    tokens.close_sockets(node, caller.id)
    presence.tell(node, friends, {"type": "changed"})
