"""Finds the maps and sheets that the build compiled in."""

from truetick.engine.tiles import contents
from truetick.engine.tiles.sheet import SpriteSheet
from truetick.engine.tiles.tilemap import TileMap


def tile_map(name: str) -> TileMap:
    """The map in `assets/NAME.tmx` or `.tmj`. Raises KeyError if there is none."""
    return contents.MAPS[name]


def sprite_sheet(name: str) -> SpriteSheet:
    """The Aseprite sheet that `assets/NAME.json` describes. Raises KeyError if there is none."""
    return contents.SHEETS[name]
