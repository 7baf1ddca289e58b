"""Reads a Tiled map, .tmx or .tmj, and works out which of its cells are solid."""

import contextlib
import io
import json
import math
import shutil
import struct
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytiled_parser as tiled
from pytiled_parser import tiled_object as raw
from pytiled_parser.parsers.json.tiled_map import parse as parse_json
from pytiled_parser.parsers.tmx.tiled_map import parse as parse_xml

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.tiles.grid import Grid
from truetick.engine.tiles.tilemap import Layer, MapObject, TileMap
from truetick.sim.folder import files_in, in_any_case
from truetick.sim.importers import BrokenFileError, image_name
from truetick.sim.importers.tilesets import NUMBER, Palette, properties

MAX_CELLS = 1 << 20
_PARTS = (".tsx", ".tsj", ".tx", ".tj")


class Placed(NamedTuple):
    """A layer, with what the groups around it add."""

    layer: tiled.Layer
    offset: Vec2
    opacity: float
    visible: bool


def read_map(path: Path, assets: Path) -> TileMap:
    """The map in a file. An infinite map is moved to start at (0, 0). Raises BrokenFileError."""
    try:
        source = _parse(path, assets)
    except FileNotFoundError as error:
        return _read_with_alias(path, assets, Path(error.filename).resolve())
    if source.orientation != "orthogonal":
        raise BrokenFileError(f"it is {source.orientation}, and only orthogonal maps are supported")
    if min(source.tile_size) < 1:
        raise BrokenFileError("its tiles have no size")
    try:
        return _Reader(source, assets).read()
    except BrokenFileError:
        raise
    except (ValueError, TypeError, AttributeError, ArithmeticError) as error:
        raise BrokenFileError(f"it holds a value that makes no sense: {error}") from None


def _read_with_alias(path: Path, assets: Path, wanted: Path) -> TileMap:
    """The parser opens a map's parts itself. So one in another letter case needs a copy."""
    found, root = in_any_case(wanted), assets.resolve()
    if found == wanted or not wanted.is_relative_to(root):
        raise BrokenFileError(f"it needs {wanted.name}, which is missing")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(assets, Path(scratch, "assets")))
        alias = copy / wanted.relative_to(root)
        if not alias.parent.exists():
            shutil.copytree(found.parent, alias.parent)
        shutil.copy(found, alias)
        return read_map(copy / path.relative_to(assets), copy)


def _parse(path: Path, assets: Path) -> tiled.TiledMap:
    if not path.read_bytes().strip():
        raise BrokenFileError("it is empty")
    # Chosen by suffix, as `tiled.parse_map` guesses from the first line and fails if that is blank.
    parse = parse_xml if path.suffix.lower() == ".tmx" else parse_json
    try:
        # The parser prints when it meets a template.
        with contextlib.redirect_stdout(io.StringIO()):
            return parse(path, "utf-8-sig")
    except FileNotFoundError:
        raise
    except KeyError as error:
        raise BrokenFileError(f"the field {error} is missing: save it again in Tiled") from None
    except Exception as error:  # The parser passes on whatever its XML, JSON and zip readers raise.
        damage = _damage(path, assets) or f"it is damaged: {error.__context__ or error}"
        raise BrokenFileError(damage) from None


def _damage(path: Path, assets: Path) -> str:
    """Names the file that is not XML or JSON: the map, or a tileset or template that it uses."""
    text = path.read_bytes()
    parts = [p for p in files_in(assets) if p.suffix.lower() in _PARTS and p.name.encode() in text]
    for part in [path, *parts]:
        try:
            (ElementTree.fromstring if "x" in part.suffix.lower() else json.loads)(
                part.read_bytes()
            )
        except (ElementTree.ParseError, ValueError) as error:
            return f"{'it' if part == path else part.name} is damaged: {error}"
    return ""


class _Reader:
    def __init__(self, source: tiled.TiledMap, assets: Path) -> None:
        self.source = source
        self.assets = assets
        self.palette = Palette(source, assets)
        self.placed = list(_flatten(source.layers, Vec2(0.0, 0.0), 1.0, True))
        self.left, self.top, width, height = self._extent()
        if not 0 < width * height <= MAX_CELLS or width < 0:
            raise BrokenFileError(
                f"it is {width} by {height} cells; the most is {MAX_CELLS:,} in all"
            )
        size = source.tile_size
        self.map = TileMap(
            int(size.width), int(size.height), Grid(width, height), self.palette.tiles, [], [],
            properties(source.properties),
        )  # fmt: skip
        self.origin = Vec2(self.left * size.width, self.top * size.height)

    def read(self) -> TileMap:
        for layer, offset, opacity, visible in self.placed:
            values = properties(layer.properties)
            solid = values.get("solid") is True or layer.name.lower() == "collision"
            made = Layer(layer.name, b"", "", offset, opacity, visible, values)
            if isinstance(layer, tiled.TileLayer):
                made.cells = self._cells(layer, offset, solid)
                self.map.layers.append(made)
            elif isinstance(layer, tiled.ImageLayer):
                made.image = image_name(self.source.map_file.parent / layer.image, self.assets)
                made.offset = offset - self.origin
                self.map.layers.append(made)
            elif isinstance(layer, tiled.ObjectLayer):
                for thing in layer.tiled_objects:
                    self._add_object(thing, layer.name, offset - self.origin, visible, solid)
        return self.map

    def _extent(self) -> tuple[int, int, int, int]:
        layers = [one.layer for one in self.placed if isinstance(one.layer, tiled.TileLayer)]
        chunks = [chunk for layer in layers for chunk in layer.chunks or []]
        if not chunks:
            return 0, 0, int(self.source.map_size.width), int(self.source.map_size.height)
        left = min(chunk.coordinates.x for chunk in chunks)
        top = min(chunk.coordinates.y for chunk in chunks)
        right = max(chunk.coordinates.x + chunk.size.width for chunk in chunks)
        bottom = max(chunk.coordinates.y + chunk.size.height for chunk in chunks)
        return int(left), int(top), int(right - left), int(bottom - top)

    def _cells(self, layer: tiled.TileLayer, offset: Vec2, solid: bool) -> bytes:
        grid = self.map.grid
        numbers = [0] * len(grid.cells)
        chunks = layer.chunks or []
        if not self.source.infinite:
            chunks = [tiled.Chunk(tiled.OrderedPair(0, 0), self.source.map_size, layer.data or [])]
        for chunk in chunks:
            width, height = int(chunk.size.width), int(chunk.size.height)
            gids = [gid for row in chunk.data for gid in row]
            if len(gids) != width * height:
                raise BrokenFileError(
                    f"the layer {layer.name!r} has {len(gids)} cells, not {width} by {height}"
                )
            left, top = int(chunk.coordinates.x) - self.left, int(chunk.coordinates.y) - self.top
            for index, gid in enumerate(gids):
                if gid & NUMBER:
                    column, row = left + index % width, top + index // width
                    number = self.palette.number(gid)
                    numbers[row * grid.width + column] = number + 1
                    if solid:
                        grid.set_solid((column, row))
                    elif self.palette.shapes[number]:
                        self._block_tile(number, column, row, offset)
        return struct.pack(f"<{len(numbers)}H", *numbers)

    def _block_tile(self, number: int, column: int, row: int, offset: Vec2) -> None:
        tile = self.palette.tiles[number]
        width, height = tile.source.width, tile.source.height
        if tile.flip_diagonal:
            width, height = height, width
        x = column * self.map.tile_width + offset.x + tile.offset.x
        y = (row + 1) * self.map.tile_height - height + offset.y + tile.offset.y
        for share in self.palette.shapes[number]:
            self._block(_corners(Rect(x, y, width, height), share, 0.0))

    def _add_object(
        self, source: raw.TiledObject, layer: str, offset: Vec2, visible: bool, solid: bool
    ) -> None:
        pivot = Vec2(source.coordinates.x, source.coordinates.y) + offset
        thing = MapObject(
            layer, pivot.x, pivot.y, float(source.size.width), float(source.size.height),
            source.name, source.class_, angle=math.radians(source.rotation),
            visible=visible and source.visible, properties=properties(source.properties),
        )  # fmt: skip
        anchor, shapes = Vec2(0.0, 0.0), []
        if isinstance(source, raw.Tile):
            thing.tile = self.palette.number(source.gid)
            tile = self.palette.tiles[thing.tile]
            thing.kind = thing.kind or tile.kind
            thing.width = thing.width or float(tile.source.width)
            thing.height = thing.height or float(tile.source.height)
            thing.properties = tile.properties | thing.properties
            anchor = _anchor(self.palette.tileset(source.gid).alignment)
            shapes = self.palette.shapes[thing.tile]
        elif isinstance(source, raw.Polygon | raw.Polyline):
            thing.points = [pivot + _turned(Vec2(p.x, p.y), thing.angle) for p in source.points]
        # Tiled turns an object around its anchor, and the engine around its centre.
        half = Vec2(thing.width / 2, thing.height / 2)
        to_center = half - Vec2(anchor.x * thing.width, anchor.y * thing.height)
        corner = pivot + _turned(to_center, thing.angle) - half
        thing.x, thing.y = corner.x, corner.y
        self.map.objects.append(thing)
        if solid or thing.properties.get("solid") is True:
            if isinstance(source, raw.Polygon):
                self._block(thing.points)
            elif isinstance(source, raw.Ellipse):
                self._block(_oval(thing))
            else:
                shapes = shapes or [Rect(0.0, 0.0, 1.0, 1.0)]
        for share in shapes:
            self._block(_corners(thing.area, share, thing.angle))

    def _block(self, outline: list[Vec2]) -> None:
        """Make solid each cell whose middle is inside a shape, or else the one that holds it."""
        xs, ys = [point.x for point in outline], [point.y for point in outline]
        left, top = self.map.cell_at(Vec2(min(xs), min(ys)))
        right, bottom = self.map.cell_at(Vec2(max(xs), max(ys)))
        grid, inside = self.map.grid, _inside(outline)
        cells = [
            (column, row)
            for row in range(max(0, top), min(grid.height, bottom + 1))
            for column in range(max(0, left), min(grid.width, right + 1))
            if inside(self.map.center_of((column, row)))
        ]
        for cell in cells or [self.map.cell_at(Vec2(sum(xs) / len(xs), sum(ys) / len(ys)))]:
            if grid.contains(cell):
                grid.set_solid(cell)


def _flatten(
    layers: list[tiled.Layer], offset: Vec2, opacity: float, shown: bool
) -> Iterator[Placed]:
    for layer in layers:
        moved = offset + Vec2(layer.offset.x, layer.offset.y)
        placed = Placed(layer, moved, opacity * layer.opacity, shown and layer.visible)
        if isinstance(layer, tiled.LayerGroup):
            yield from _flatten(layer.layers or [], moved, placed.opacity, placed.visible)
        else:
            yield placed


def _anchor(alignment: str | None) -> Vec2:
    if alignment is None or alignment == "unspecified":
        alignment = "bottomleft"
    x = 0.0 if "left" in alignment else 1.0 if "right" in alignment else 0.5
    return Vec2(x, 0.0 if "top" in alignment else 1.0 if "bottom" in alignment else 0.5)


def _turned(vector: Vec2, angle: float) -> Vec2:
    """Rounded, since platforms differ in a sine's last bit and a build must be the same on all."""
    cos, sin = math.cos(angle), math.sin(angle)
    return Vec2(
        round(vector.x * cos - vector.y * sin, 4), round(vector.x * sin + vector.y * cos, 4)
    )


def _corners(area: Rect, share: Rect, angle: float) -> list[Vec2]:
    """The outline of a share of an area that is turned around its centre."""
    center = Vec2(area.x + area.width / 2, area.y + area.height / 2)
    x, y = (share.x - 0.5) * area.width, (share.y - 0.5) * area.height
    width, height = share.width * area.width, share.height * area.height
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return [center + _turned(Vec2(*corner), angle) for corner in corners]


def _oval(thing: MapObject) -> list[Vec2]:
    ring = [_turned(Vec2(0.5, 0.0), step * math.tau / 32) for step in range(32)]
    stretched = [Vec2(point.x * thing.width, point.y * thing.height) for point in ring]
    return [thing.position + _turned(point, thing.angle) for point in stretched]


def _inside(outline: list[Vec2]) -> Callable[[Vec2], bool]:
    edges = list(zip(outline, outline[1:] + outline[:1]))

    def holds(point: Vec2) -> bool:
        crossed = [(a, b) for a, b in edges if (a.y > point.y) != (b.y > point.y)]
        return (
            sum(point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y) for a, b in crossed) % 2
            == 1
        )

    return holds
