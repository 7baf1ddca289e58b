"""Who is online and where, kept on the bus; and the events that reach a player's sockets."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from truetick.server.bus import BusError
from truetick.server.node import Node
from truetick.server.social.relations import friends_of

SILENCE_SECONDS = 75.0


class Place(NamedTuple):
    game: str | None = None
    room: str | None = None

    @property
    def channel(self) -> str | None:
        return room_channel(self.game, self.room) if self.game and self.room else None


def room_channel(game: str, room: str) -> str:
    return f"room:{game}:{room.upper()}"


def tell(node: Node, accounts: Iterable[str], event: dict[str, Any]) -> None:
    data = json.dumps(event).encode()
    for account in accounts:
        node.bus.publish(f"player:{account}", data)


async def mark(node: Node, account: str, socket: str, place: Place) -> None:
    """The mark expires by itself, so a node that dies leaves nobody online."""
    await node.bus.put(f"presence:{account}", socket, json.dumps(place), SILENCE_SECONDS)


async def unmark(node: Node, account: str, socket: str) -> None:
    await node.bus.drop(f"presence:{account}", socket)


async def places(node: Node, accounts: Sequence[str]) -> list[list[Place]]:
    """For each account, the place of each of its open pages."""
    found = await node.bus.members_of([f"presence:{account}" for account in accounts])
    return [[Place(*json.loads(value)) for value in sockets.values()] for sockets in found]


async def statuses(node: Node, accounts: Sequence[str]) -> list[dict[str, Any]]:
    try:
        everywhere = await places(node, accounts)
    except BusError:
        everywhere = [[] for _ in accounts]
    return [_status(open_pages) for open_pages in everywhere]


async def announce(node: Node, account: str) -> None:
    if friends := await node.db.read(friends_of, account):
        [status] = await statuses(node, [account])
        tell(node, friends, {"type": "presence", "id": account, **status})


def _status(open_pages: list[Place]) -> dict[str, Any]:
    busiest = max(open_pages, key=lambda at: (bool(at.room), bool(at.game)), default=Place())
    return {"online": bool(open_pages), **busiest._asdict()}
