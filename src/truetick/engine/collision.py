"""Tests for shapes that touch, and a grid that finds neighbours without trying every pair."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Generic, TypeVar

from truetick.engine.geometry import Rect, Vec2, clamp

T = TypeVar("T")


def circles_touch(a: Vec2, a_radius: float, b: Vec2, b_radius: float) -> bool:
    """Whether two circles overlap."""
    reach = a_radius + b_radius
    return (a - b).length_squared() < reach * reach


def circle_touches_rect(center: Vec2, radius: float, rect: Rect) -> bool:
    """Whether a circle overlaps a box."""
    return (rect.nearest(center) - center).length_squared() < radius * radius


def segment_distance(point: Vec2, start: Vec2, end: Vec2) -> float:
    """The distance from a point to a segment. It catches what a fast bullet would jump over."""
    along = end - start
    span = along.length_squared()
    amount = clamp((point - start).dot(along) / span, 0.0, 1.0) if span else 0.0
    return point.distance_to(start + along * amount)


def segments_cross(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> bool:
    """Whether the segment a-b passes through the segment c-d. Meeting at an end is no crossing."""
    first, second = b - a, d - c
    parted = first.cross(c - a) * first.cross(d - a) < 0
    return parted and second.cross(a - c) * second.cross(b - c) < 0


def slide(box: Rect, motion: Vec2, solids: Iterable[Rect]) -> tuple[Rect, Vec2]:
    """Move a box as far as the solids allow, first across and then down, at any speed.

    Returns the moved box, and on each axis the direction (-1, 0 or 1) in which it was stopped:
    `stopped.y > 0` means that it stands on something.
    """
    walls = list(solids)
    x, stopped_x = _travel(box, motion.x, walls)
    turned = [Rect(wall.y, wall.x, wall.height, wall.width) for wall in walls]
    y, stopped_y = _travel(Rect(box.y, x, box.height, box.width), motion.y, turned)
    return Rect(x, y, box.width, box.height), Vec2(stopped_x, stopped_y)


def _travel(box: Rect, distance: float, walls: list[Rect]) -> tuple[float, float]:
    slack = 1e-9  # `wall.x - width + width` may round to just inside the wall
    x, stopped = box.x + distance, 0.0
    for wall in walls:
        if wall.y + slack >= box.bottom or box.y + slack >= wall.bottom:
            continue
        if distance > 0 and box.right <= wall.x + slack and x + box.width > wall.x:
            x, stopped = wall.x - box.width, 1.0
        elif distance < 0 and box.x >= wall.right - slack and x < wall.right:
            x, stopped = wall.right, -1.0
    return x, stopped


class SpatialGrid(Generic[T]):
    """Circles sorted into square cells. Fill it anew each tick, then ask what is near.

    A cell about twice as wide as the usual circle works best. The grid has no edges.
    """

    def __init__(self, cell_size: float) -> None:
        self.cell_size = cell_size
        self._cells: dict[tuple[int, int], list[int]] = {}
        self._circles: list[tuple[T, Vec2, float]] = []

    def clear(self) -> None:
        """Forget every circle."""
        self._cells.clear()
        self._circles.clear()

    def add(self, item: T, position: Vec2, radius: float = 0.0) -> None:
        """Put in an item that covers the given circle."""
        index = len(self._circles)
        self._circles.append((item, position, radius))
        for row in range(self._cell(position.y - radius), self._cell(position.y + radius) + 1):
            for column in range(
                self._cell(position.x - radius), self._cell(position.x + radius) + 1
            ):
                cell = self._cells.get((column, row))
                if cell is None:
                    self._cells[column, row] = [index]
                else:
                    cell.append(index)

    def near(self, position: Vec2, radius: float) -> list[T]:
        """The items that overlap the given circle, each once, in the order they were added."""
        return [self._circles[index][0] for index in self._touching(position, radius, 0)]

    def pairs(self) -> list[tuple[T, T]]:
        """Every two items that overlap, in the order that two nested loops would find them."""
        found: list[tuple[T, T]] = []
        for index, (item, position, radius) in enumerate(self._circles):
            for other in self._touching(position, radius, index + 1):
                found.append((item, self._circles[other][0]))
        return found

    def _cell(self, coordinate: float) -> int:
        return math.floor(coordinate / self.cell_size)

    def _touching(self, position: Vec2, radius: float, first: int) -> list[int]:
        found: list[int] = []
        left, top = self._cell(position.x - radius), self._cell(position.y - radius)
        for row in range(top, self._cell(position.y + radius) + 1):
            for column in range(left, self._cell(position.x + radius) + 1):
                cell = self._cells.get((column, row))
                if cell is None:
                    continue
                for index in cell:
                    _, center, size = self._circles[index]
                    if index < first or not circles_touch(position, radius, center, size):
                        continue
                    # Two circles may share many cells. Only the first of those reports them.
                    if column == max(left, self._cell(center.x - size)) and row == max(
                        top, self._cell(center.y - size)
                    ):
                        found.append(index)
        found.sort()
        return found
