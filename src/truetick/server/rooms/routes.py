from fastapi import APIRouter
from pydantic import BaseModel

from truetick.server.dependencies import GameDep, NodeDep
from truetick.server.rooms.directory import Directory, Listing

MOST_LISTED = 50

router = APIRouter(prefix="/api", tags=["rooms"])


class OpenRooms(BaseModel):
    rooms: list[Listing]


@router.get("/games/{game}/rooms")
async def open_rooms(node: NodeDep, game: GameDep) -> OpenRooms:
    """The quick-match rooms that have a free seat, fullest first. Join one by its code."""
    listings = await Directory(node.bus, node.id).listings(game.name, game.build.id)
    return OpenRooms(rooms=listings[:MOST_LISTED])
