"""A map made in Tiled, as rules and views read it. Lengths are in the map's pixels."""

import math
from dataclasses import dataclass, field
from typing import Any

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.tiles.grid import Cell, Grid

Properties = dict[str, Any]


@dataclass
class Tile:
    """One tile of a tileset, flipped as the map has it."""

    image: str
    source: Rect
    kind: str = ""
    """Its class in Tiled."""
    flip_x: bool = False
    flip_y: bool = False
    flip_diagonal: bool = False
    offset: Vec2 = field(default_factory=Vec2)
    frames: list[tuple[int, int]] = field(default_factory=list)
    """If it is animated: for each frame, its number in `TileMap.tiles` and its milliseconds."""
    properties: Properties = field(default_factory=dict)


@dataclass
class Layer:
    """A tile layer, or with `image` an image layer. Groups are flattened into their members."""

    name: str
    cells: bytes = b""
    """Two bytes a cell, low one first, row by row: 0, or 1 more than its number in `tiles`."""
    image: str = ""
    offset: Vec2 = field(default_factory=Vec2)
    opacity: float = 1.0
    visible: bool = True
    properties: Properties = field(default_factory=dict)


@dataclass
class MapObject:
    """Anything on an object layer. (x, y) is its top left corner, for tile objects too."""

    layer: str
    x: float
    y: float
    width: float = 0.0
    height: float = 0.0
    name: str = ""
    kind: str = ""
    """Its class in Tiled, or else its tile's."""
    tile: int = -1
    """For a tile object, its number in `TileMap.tiles`."""
    angle: float = 0.0
    """How far it is turned around its centre, in radians, clockwise."""
    visible: bool = True
    points: list[Vec2] = field(default_factory=list)
    """The corners of a polygon or polyline, in map coordinates."""
    properties: Properties = field(default_factory=dict)

    @property
    def area(self) -> Rect:
        """The rectangle that it covers before it is turned."""
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def position(self) -> Vec2:
        """Its centre."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)


@dataclass
class TileMap:
    """Layers, objects and collision. `tile_map("village")` gives `assets/village.tmx`."""

    tile_width: int
    tile_height: int
    grid: Grid
    """Which cells are solid."""
    tiles: list[Tile]
    layers: list[Layer]
    objects: list[MapObject]
    properties: Properties = field(default_factory=dict)

    @property
    def area(self) -> Rect:
        """All of the map."""
        return Rect(
            0.0, 0.0, self.grid.width * self.tile_width, self.grid.height * self.tile_height
        )

    def cell_at(self, point: Vec2) -> Cell:
        """The cell that holds a point."""
        return math.floor(point.x / self.tile_width), math.floor(point.y / self.tile_height)

    def center_of(self, cell: Cell) -> Vec2:
        """The middle of a cell."""
        return Vec2((cell[0] + 0.5) * self.tile_width, (cell[1] + 0.5) * self.tile_height)

    def layer(self, name: str) -> Layer:
        """The layer of this name. Raises KeyError if there is none."""
        for layer in self.layers:
            if layer.name == name:
                return layer
        raise KeyError(name)

    def tile_at(self, layer: Layer, cell: Cell) -> Tile | None:
        """What a layer has in a cell."""
        if not layer.cells or not self.grid.contains(cell):
            return None
        index = 2 * (cell[1] * self.grid.width + cell[0])
        number = layer.cells[index] + 256 * layer.cells[index + 1]
        return self.tiles[number - 1] if number else None

    def find(self, kind: str) -> list[MapObject]:
        """The objects of one class."""
        return [thing for thing in self.objects if thing.kind == kind]

    def is_blocked(self, point: Vec2, radius: float = 0.0) -> bool:
        """Whether a square that reaches `radius` each way from a point touches a solid cell."""
        left, top = self.cell_at(Vec2(point.x - radius, point.y - radius))
        right, bottom = self.cell_at(Vec2(point.x + radius, point.y + radius))
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                if self.grid.is_solid((column, row)):
                    return True
        return False

    def slide(self, point: Vec2, step: Vec2, radius: float = 0.0) -> Vec2:
        """Where a body ends after trying a step: it slides along walls, and never passes one."""
        parts = int(max(abs(step.x) / self.tile_width, abs(step.y) / self.tile_height) * 2) + 1
        for _ in range(parts):
            across = Vec2(point.x + step.x / parts, point.y)
            if not self.is_blocked(across, radius):
                point = across
            down = Vec2(point.x, point.y + step.y / parts)
            if not self.is_blocked(down, radius):
                point = down
        return point

    def find_path(self, start: Vec2, goal: Vec2) -> list[Vec2]:
        """The middles of the cells to walk through, to reach `goal` or come as close as can be."""
        cells = self.grid.find_path(self.cell_at(start), self.cell_at(goal), nearest=True)
        return [] if cells is None else [self.center_of(cell) for cell in cells]
