"""Turns Tiled's tile numbers, with their flip bits, into the engine's tiles."""

from pathlib import Path

import pytiled_parser as tiled
from pytiled_parser.properties import Properties as RawProperties
from pytiled_parser.tiled_object import Polygon, TiledObject

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.tiles.tilemap import Properties, Tile
from truetick.sim.importers import BrokenFileError, image_name

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL
NUMBER = (1 << 28) - 1  # Bit 28 turns hexagonal tiles, and may be left over from such a map.
MAX_TILES = 65535


class Palette:
    """The tiles that a map uses, numbered in the order that they are met."""

    def __init__(self, source: tiled.TiledMap, assets: Path) -> None:
        self.tiles: list[Tile] = []
        self.shapes: list[list[Rect]] = []
        """For each tile, the boxes that collide, as shares of its width and height."""
        self._source = source
        self._assets = assets
        self._numbers: dict[int, int] = {}

    def number(self, gid: int) -> int:
        """Where in `tiles` Tiled's tile `gid` is."""
        gid &= NUMBER | FLIPS
        if gid not in self._numbers:
            self._add(gid)
        return self._numbers[gid]

    def tileset(self, gid: int) -> tiled.Tileset:
        """The tileset that holds a tile."""
        firsts = [first for first in self._source.tilesets if first <= gid & NUMBER]
        if not firsts:
            raise BrokenFileError(f"tile {gid & NUMBER} is in none of its tilesets")
        return self._source.tilesets[max(firsts)]

    def _add(self, gid: int) -> None:
        if len(self.tiles) == MAX_TILES:
            raise BrokenFileError(f"it uses more than {MAX_TILES} different tiles")
        tileset = self.tileset(gid)
        local = (gid & NUMBER) - tileset.firstgid
        details = (tileset.tiles or {}).get(local) or tiled.Tile(id=local)
        if details.image is not None:
            image, source = details.image, Rect(details.x, details.y, details.width, details.height)
        elif tileset.image is not None and local < tileset.tile_count:
            image, source = tileset.image, _part(tileset, local)
        else:
            raise BrokenFileError(f"the tileset {tileset.name!r} has no tile {local}")
        offset = tileset.tile_offset or tiled.OrderedPair(0, 0)
        tile = Tile(
            image_name(self._source.map_file.parent / image, self._assets),
            source,
            kind=details.class_ or "",
            flip_x=bool(gid & FLIP_X),
            flip_y=bool(gid & FLIP_Y),
            flip_diagonal=bool(gid & FLIP_DIAGONAL),
            offset=Vec2(offset.x, offset.y),
            properties=properties(details.properties),
        )
        self._numbers[gid] = len(self.tiles)
        self.tiles.append(tile)
        self.shapes.append(_shapes(tile, details))
        for frame in details.animation or []:
            number = self.number(tileset.firstgid + frame.tile_id)
            tile.frames.append((number, max(1, frame.duration)))


def properties(raw: RawProperties | None) -> Properties:
    """Custom properties as plain values: a colour becomes CSS, and a file its path."""
    plain: Properties = {}
    for name, value in (raw or {}).items():
        if isinstance(value, tiled.Color):
            plain[name] = "#" + bytes(value).hex()
        elif isinstance(value, Path):
            plain[name] = value.as_posix()
        elif isinstance(value, str | int | float):
            plain[name] = value
    return plain


def _part(tileset: tiled.Tileset, local: int) -> Rect:
    row, column = divmod(local, tileset.columns)
    return Rect(
        tileset.margin + column * (tileset.tile_width + tileset.spacing),
        tileset.margin + row * (tileset.tile_height + tileset.spacing),
        tileset.tile_width,
        tileset.tile_height,
    )


def _shapes(tile: Tile, details: tiled.Tile) -> list[Rect]:
    if tile.properties.get("solid") is True:
        return [Rect(0.0, 0.0, 1.0, 1.0)]
    if not isinstance(details.objects, tiled.ObjectLayer):
        return []
    return [_flipped(tile, _box(shape)) for shape in details.objects.tiled_objects]


def _box(shape: TiledObject) -> Rect:
    x, y = shape.coordinates
    if not isinstance(shape, Polygon):
        return Rect(x, y, shape.size.width, shape.size.height)
    xs, ys = [point.x for point in shape.points], [point.y for point in shape.points]
    return Rect(x + min(xs), y + min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _flipped(tile: Tile, box: Rect) -> Rect:
    x, width = box.x / tile.source.width, box.width / tile.source.width
    y, height = box.y / tile.source.height, box.height / tile.source.height
    if tile.flip_diagonal:
        x, y, width, height = y, x, height, width
    return Rect(
        1 - x - width if tile.flip_x else x, 1 - y - height if tile.flip_y else y, width, height
    )
