"""A game's maps and sheets, by name. The build replaces this module with one that holds them."""

from truetick.engine.tiles.sheet import SpriteSheet
from truetick.engine.tiles.tilemap import TileMap

MAPS: dict[str, TileMap] = {}
SHEETS: dict[str, SpriteSheet] = {}
