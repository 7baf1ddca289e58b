import json
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from truetick.server import limits
from truetick.server.accounts import store
from truetick.server.accounts.tables import accounts
from truetick.server.dependencies import (
    ROOM_PATTERN,
    Before,
    Body,
    CallerDep,
    GameDep,
    IdField,
    IdPath,
    NodeDep,
)
from truetick.server.errors import ApiError
from truetick.server.node import Node
from truetick.server.pages.files import compressed_now
from truetick.server.social import chat, presence, relations
from truetick.server.social.chat import Message, Person
from truetick.server.social.tables import relations as relation_rows

router = APIRouter(prefix="/api", tags=["social"])

RoomCode = Annotated[str, Path(pattern=ROOM_PATTERN)]
CHANGED = {"type": "changed"}


class Friend(Person):
    online: bool
    game: str | None
    room: str | None
    unread: int


class Circle(BaseModel):
    friends: list[Friend]
    incoming: list[Person]
    outgoing: list[Person]
    blocked: list[Person]
    muted: list[Person]


class Friendship(BaseModel):
    status: Literal["requested", "friends"]


class History(BaseModel):
    messages: list[Message]


class Said(Body):
    text: str = Field(min_length=1, max_length=chat.MAX_TEXT)


class Invitation(Body):
    account: IdField
    game: str = Field(max_length=100)
    room: str = Field(pattern=ROOM_PATTERN)


class Report(Body):
    account: IdField
    reason: str = Field(min_length=1, max_length=chat.MAX_TEXT)
    message: IdField | None = None


@router.get("/social", response_model=Circle)
async def circle(node: NodeDep, request: Request, caller: CallerDep) -> Response:
    """The caller's friends, with their presence; requests; and those blocked or muted."""
    people, unread = await node.db.read(_people, caller.id)
    statuses = await presence.statuses(node, [friend.id for friend in people["friend"]])
    found = Circle(
        friends=[
            Friend(id=friend.id, name=friend.name, unread=unread.get(friend.id, 0), **status)
            for friend, status in zip(people["friend"], statuses)
        ],
        incoming=people["incoming"],
        outgoing=people["request"],
        blocked=people["block"],
        muted=people["mute"],
    )
    return compressed_now(request, found.model_dump_json().encode(), "application/json", {}, 200)


def _people(connection: Connection, me: str) -> tuple[dict[str, list[Person]], dict[str, int]]:
    link = relation_rows.c
    named = select(link.kind, accounts.c.id, accounts.c.name)
    mine = named.where(link.account == me, accounts.c.id == link.other)
    asking = named.where(link.other == me, link.kind == "request", accounts.c.id == link.account)
    people: dict[str, list[Person]] = {"friend": [], "request": [], "block": [], "mute": []}
    for row in sorted(connection.execute(mine), key=lambda row: row.name.casefold()):
        people[row.kind].append(Person(id=row.id, name=row.name))
    requests = connection.execute(asking.limit(relations.MAX_OF_A_KIND))
    people["incoming"] = [Person(id=row.id, name=row.name) for row in requests]
    return people, chat.unread_counts(connection, me)


@router.get("/players")
async def find_player(
    node: NodeDep, caller: CallerDep, name: Annotated[str, Query(max_length=100)]
) -> Person:
    """The player with exactly this name, in any letter case."""

    def find(connection: Connection) -> Person:
        row = store.named(connection, name)
        if row is None or relations.has(connection, row.id, "block", caller.id):
            raise store.no_such_player()
        return Person(id=row.id, name=row.name)

    return await node.db.read(find)


@router.put("/friends/{id}")
async def befriend(node: NodeDep, caller: CallerDep, id: IdPath) -> Friendship:
    """Sends a friend request, or accepts that player's."""
    await node.limits.check(limits.CONTACTS, caller.id)
    status = await node.db.write(relations.befriend, caller.id, id)
    presence.tell(node, (caller.id, id), CHANGED)
    return Friendship(status=status)


@router.delete("/friends/{id}", status_code=204)
async def unfriend(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    """Ends a friendship, or declines or withdraws a request."""
    if await node.db.write(relations.part, caller.id, id):
        presence.tell(node, (caller.id, id), CHANGED)


@router.put("/blocks/{id}", status_code=204)
async def block(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    """Ends all contact in both directions."""
    parted = await node.db.write(relations.block, caller.id, id)
    presence.tell(node, (caller.id, id) if parted else (caller.id,), CHANGED)


@router.delete("/blocks/{id}", status_code=204)
async def unblock(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    await node.db.write(relations.remove, caller.id, "block", id)
    presence.tell(node, (caller.id,), CHANGED)


@router.put("/mutes/{id}", status_code=204)
async def mute(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    """Hides that player's messages and invitations, without telling them."""
    await node.db.write(relations.mute, caller.id, id)
    presence.tell(node, (caller.id,), CHANGED)


@router.delete("/mutes/{id}", status_code=204)
async def unmute(node: NodeDep, caller: CallerDep, id: IdPath) -> None:
    await node.db.write(relations.remove, caller.id, "mute", id)
    presence.tell(node, (caller.id,), CHANGED)


@router.post("/reports", status_code=204)
async def report(node: NodeDep, caller: CallerDep, body: Report) -> None:
    """Tells the operator about a player, and optionally one of their messages."""
    await node.limits.check(limits.CONTACTS, caller.id)
    reason = chat.clean_text(body.reason)
    await node.db.write(chat.report, caller.id, body.account, reason, body.message)


@router.post("/invitations", status_code=204)
async def invite(node: NodeDep, caller: CallerDep, body: Invitation) -> None:
    """Invites a friend who is online to a room."""
    await node.limits.check(limits.CONTACTS, caller.id)
    game = node.games.current(body.game)

    def is_muted(connection: Connection) -> bool:
        relations.require_friend(connection, caller.id, body.account)
        return relations.has(connection, body.account, "mute", caller.id)

    if not await node.db.read(is_muted):
        sender = {"id": caller.id, "name": caller.name}
        event = {"type": "invitation", "sender": sender, "game": game.name, "room": body.room}
        presence.tell(node, (body.account,), event)


@router.get("/chats/direct/{id}")
async def direct_history(
    node: NodeDep, caller: CallerDep, id: IdPath, before: Before = None
) -> History:
    """Messages with a friend, oldest first. Reading the latest marks them as read."""
    return History(messages=await node.db.write(chat.read_direct, caller.id, id, before))


@router.post("/chats/direct/{id}")
async def say_to_friend(node: NodeDep, caller: CallerDep, id: IdPath, body: Said) -> Message:
    await node.limits.check(limits.CHAT, caller.id)
    channel, text = chat.direct_channel(caller.id, id), chat.clean_text(body.text)
    message, deaf = await node.db.write(chat.post, caller, channel, id, text)
    event = {"type": "message", "message": message.model_dump()}
    presence.tell(node, {caller.id, id} - deaf, event)
    return message


@router.get("/chats/rooms/{game}/{code}")
async def room_history(
    node: NodeDep, caller: CallerDep, game: GameDep, code: RoomCode, before: Before = None
) -> History:
    """A room's messages, oldest first, for a caller whose social socket is in that room."""
    await _channel_of_present(node, caller.id, game.name, code)
    return History(messages=await node.db.read(chat.read_room, caller.id, game.name, code, before))


@router.post("/chats/rooms/{game}/{code}")
async def say_in_room(
    node: NodeDep, caller: CallerDep, game: GameDep, code: RoomCode, body: Said
) -> Message:
    await node.limits.check(limits.CHAT, caller.id)
    channel = await _channel_of_present(node, caller.id, game.name, code)
    message, deaf = await node.db.write(
        chat.post, caller, channel, None, chat.clean_text(body.text)
    )
    event = json.dumps({"type": "message", "message": message.model_dump()})
    node.bus.publish(f"chat:{channel}", f"{' '.join(deaf)}\n{event}".encode())
    return message


async def _channel_of_present(node: Node, account: str, game: str, code: str) -> str:
    channel = presence.room_channel(game, code)
    [places] = await presence.places(node, [account])
    if all(place.channel != channel for place in places):
        raise ApiError(403, "not_in_room", "Join this room to chat in it.")
    return channel
