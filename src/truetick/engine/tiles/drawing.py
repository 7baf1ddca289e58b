"""Puts maps and sheets on a canvas, with nearer things in front of farther ones."""

import math
from collections.abc import Callable
from typing import Final

from truetick.engine.geometry import Rect
from truetick.engine.tiles.sheet import SpriteSheet
from truetick.engine.tiles.tilemap import Layer, MapObject, Tile, TileMap
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.clock import clock

CHUNK: Final = 16  # Cells along each side of a cached picture.


class DepthOrder:
    """Draws things from the top of the world down, so that what is lower hides what is higher.

    with DepthOrder() as order:
        order.add(hero.y, lambda: canvas.sprite("hero", hero.x, hero.y))
    """

    def __init__(self) -> None:
        self._drawings: list[tuple[float, Callable[[], None]]] = []

    def add(self, depth: float, draw: Callable[[], object]) -> None:
        """Call `draw` at the end of the `with`. `depth` is usually the y of a thing's feet."""

        def run() -> None:
            draw()

        self._drawings.append((depth, run))

    def __enter__(self) -> "DepthOrder":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._drawings.sort(key=lambda drawing: drawing[0])
        for _, draw in self._drawings:
            draw()
        self._drawings.clear()


class MapPainter:
    """Draws a map. Only the chunks on the screen are drawn, each once, from then on as a picture.

    `layers` names the ones to draw, so that a second painter can put roofs over the players; by
    default it is all that are visible in Tiled.
    """

    _count = 0

    def __init__(self, tile_map: TileMap, layers: list[str] | None = None) -> None:
        MapPainter._count += 1
        self._name = f"map {MapPainter._count}"
        self.map = tile_map
        if layers is None:
            self.layers = [layer for layer in tile_map.layers if layer.visible]
        else:
            self.layers = [tile_map.layer(name) for name in layers]
        self._overhang = _overhang(tile_map)
        self._animated: dict[tuple[int, int], list[Tile]] = {}

    def draw(self, canvas: Canvas) -> None:
        """Draw the tile layers and image layers."""
        seen, grid = canvas.camera.visible, self.map.grid
        width, height = CHUNK * self.map.tile_width, CHUNK * self.map.tile_height
        for row in _span(seen.y, seen.height, height, grid.height):
            for column in _span(seen.x, seen.width, width, grid.width):
                self._show_chunk(
                    canvas, column, row, Rect(column * width, row * height, width, height)
                )

    def add_objects(self, order: DepthOrder, canvas: Canvas) -> None:
        """Add the tile objects that are on the screen to `order`, each by its lower edge."""
        seen = canvas.camera.visible
        for thing in self.map.objects:
            if thing.tile >= 0 and thing.visible:
                reach, middle = max(thing.width, thing.height), thing.position
                if (
                    seen.x - reach < middle.x < seen.x + seen.width + reach
                    and seen.y - reach < middle.y < seen.y + seen.height + reach
                ):
                    self._add_object(order, canvas, thing)

    def _add_object(self, order: DepthOrder, canvas: Canvas, thing: MapObject) -> None:
        tile = self.map.tiles[thing.tile]
        order.add(
            thing.y + thing.height,
            lambda: self._draw_tile(canvas, tile, thing.area, thing.angle, 1.0),
        )

    def _show_chunk(self, canvas: Canvas, column: int, row: int, area: Rect) -> None:
        version = 0
        for tile in self._animated.get((column, row), []):
            version = (version * 65537 + _frame_number(tile)) % 1_000_000_007

        def draw(picture: Canvas) -> None:
            self._animated[column, row] = []
            for layer in self.layers:
                self._draw_layer(picture, layer, column, row)

        canvas.cached(f"{self._name} {column} {row}", area, draw, version)

    def _draw_layer(self, canvas: Canvas, layer: Layer, column: int, row: int) -> None:
        x, y = layer.offset.x, layer.offset.y
        if layer.image:
            canvas.sprite(layer.image, x, y, anchor=(0.0, 0.0), alpha=layer.opacity)
            return
        animated, more = self._animated[column, row], self._overhang
        for down in range(row * CHUNK - more, (row + 1) * CHUNK + more):
            for across in range(column * CHUNK - more, (column + 1) * CHUNK + more):
                tile = self.map.tile_at(layer, (across, down))
                if tile is None:
                    continue
                if tile.frames and not any(other is tile for other in animated):
                    animated.append(tile)
                width, height = tile.source.width, tile.source.height
                if tile.flip_diagonal:
                    width, height = height, width
                # A tile larger than its cell stands on the cell's bottom left corner.
                left, bottom = (
                    x + across * self.map.tile_width,
                    y + (down + 1) * self.map.tile_height,
                )
                self._draw_tile(
                    canvas, tile, Rect(left, bottom - height, width, height), 0.0, layer.opacity
                )

    def _draw_tile(
        self, canvas: Canvas, tile: Tile, area: Rect, angle: float, alpha: float
    ) -> None:
        shown = self.map.tiles[_frame_number(tile)] if tile.frames else tile
        width, height, flip_x, flip_y = area.width, area.height, tile.flip_x, tile.flip_y
        if tile.flip_diagonal:
            # Swapping x and y is a vertical flip and then a quarter turn, which swaps later flips.
            width, height, flip_x, flip_y = height, width, flip_y, not flip_x
            angle += math.pi / 2
        canvas.sprite(
            shown.image,
            area.x + area.width / 2 + tile.offset.x,
            area.y + area.height / 2 + tile.offset.y,
            width=width,
            height=height,
            angle=angle,
            flip_x=flip_x,
            flip_y=flip_y,
            alpha=alpha,
            source=shown.source,
        )


def draw_sheet(
    canvas: Canvas, sheet: SpriteSheet, tag: str, seconds: float, x: float, y: float, *,
    anchor: tuple[float, float] = (0.5, 1.0), scale: float = 1.0, flip_x: bool = False,
    tint: str = "", alpha: float = 1.0, key: object = None,
) -> None:  # fmt: skip
    """Draw what a sheet's `tag` shows at `seconds`, standing on (x, y) unless `anchor` differs."""
    frame = sheet.frame(tag, seconds)
    across = frame.offset.x + frame.source.width / 2 - anchor[0] * frame.size.x
    down = frame.offset.y + frame.source.height / 2 - anchor[1] * frame.size.y
    at = canvas.smooth(key, x, y)
    canvas.sprite(
        sheet.image,
        at.x + (-across if flip_x else across) * scale,
        at.y + down * scale,
        scale=scale,
        flip_x=flip_x,
        tint=tint,
        alpha=alpha,
        source=frame.source,
    )


def _span(start: float, length: float, chunk_length: int, cells: int) -> range:
    """The chunks, along one axis, that lie between `start` and `start + length`."""
    last = min((cells - 1) // CHUNK, math.floor((start + length) / chunk_length))
    return range(max(0, math.floor(start / chunk_length)), last + 1)


def _frame_number(tile: Tile) -> int:
    time = int(clock.time * 1000) % sum(milliseconds for _, milliseconds in tile.frames)
    for number, milliseconds in tile.frames:
        time -= milliseconds
        if time < 0:
            return number
    return tile.frames[0][0]


def _overhang(tile_map: TileMap) -> int:
    """How many cells away a tile can be, and still show in a chunk."""
    side = min(tile_map.tile_width, tile_map.tile_height)
    reach = shift = 0.0
    for tile in tile_map.tiles:
        size = max(tile.source.width, tile.source.height)
        reach = max(reach, size - side + abs(tile.offset.x) + abs(tile.offset.y))
    for layer in tile_map.layers:
        if layer.cells:
            shift = max(shift, abs(layer.offset.x), abs(layer.offset.y))
    return math.ceil((reach + shift) / side)
