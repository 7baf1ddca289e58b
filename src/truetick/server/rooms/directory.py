"""Which nodes are alive, and which public rooms have a free seat. Both live on the bus.

Who owns a room is settled in the database. The directory only says when to contest that.
"""

import time
from typing import Any

from pydantic import BaseModel

from truetick.server.bus import Bus, BusError

BEAT_SECONDS = 0.5
DEAD_SECONDS = 4.0
SETTLE_SECONDS = 2.0
LISTING_SECONDS = 30.0
_NODES = "rooms:nodes"


class Listing(BaseModel):
    code: str
    players: int
    capacity: int
    options: dict[str, Any]


class Directory:
    def __init__(self, bus: Bus, node: str) -> None:
        self._bus = bus
        self._node = node
        self._listed_since = 0.0

    async def beat(self) -> None:
        if self._node not in await self._bus.members(_NODES):
            self._listed_since = time.monotonic()
        await self._bus.put(_NODES, self._node, "", DEAD_SECONDS)

    async def retire(self) -> None:
        await self._bus.drop(_NODES, self._node)

    async def alive(self) -> set[str]:
        """Raises BusError while the list may be short, as just after Redis has restarted."""
        nodes = set(await self._bus.members(_NODES))
        settled = time.monotonic() - self._listed_since > SETTLE_SECONDS
        if self._bus.shared and not (settled and self._node in nodes):
            raise BusError
        return nodes

    async def is_alive(self, node: str) -> bool:
        return node in await self._bus.members(_NODES) or node in await self.alive()

    async def offer(self, game: str, build: str, listing: Listing) -> None:
        key = _open_rooms(game, build)
        await self._bus.put(key, listing.code, listing.model_dump_json(), LISTING_SECONDS)

    async def withdraw(self, game: str, build: str, code: str) -> None:
        await self._bus.drop(_open_rooms(game, build), code)

    async def listings(self, game: str, build: str) -> list[Listing]:
        """The fullest come first, so that matches start and strangers meet."""
        found = await self._bus.members(_open_rooms(game, build))
        listings = [Listing.model_validate_json(text) for text in found.values()]
        return sorted(listings, key=lambda listing: -listing.players)


def _open_rooms(game: str, build: str) -> str:
    return f"rooms:open:{game}:{build}"
