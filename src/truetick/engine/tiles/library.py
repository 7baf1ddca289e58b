"""Finds the maps and sheets that the build compiled in."""

from truetick.engine.tiles import contents
from truetick.engine.tiles.sheet import SpriteSheet
from truetick.engine.tiles.tilemap import TileMap


def tile_map(name: str) -> TileMap:
    """The map in `assets/NAME.tmx` or `.tmj`. Raises ValueError if there is none."""
    if name.lower() not in contents.MAPS:
        raise ValueError("There is no map assets/" + name + ".tmx or .tmj")
    return contents.MAPS[name.lower()]


def sprite_sheet(name: str) -> SpriteSheet:
    """The Aseprite sheet that `assets/NAME.json` describes. Raises ValueError if there is none."""
    if name.lower() not in contents.SHEETS:
        raise ValueError("assets/" + name + ".json is missing, or is not a sheet from Aseprite")
    return contents.SHEETS[name.lower()]
