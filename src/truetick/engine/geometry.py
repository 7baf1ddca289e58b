"""Points and boxes. Both are values: cheap to make, safe to share, and usable as dict keys."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass


def clamp(value: float, low: float, high: float) -> float:
    """`value`, moved into the range from `low` to `high`."""
    return low if value < low else high if value > high else value


def lerp(start: float, end: float, amount: float) -> float:
    """The number `amount` of the way from `start` (at 0) to `end` (at 1)."""
    return start + (end - start) * amount


@dataclass(frozen=True)
class Vec2:
    """A point or a direction. x grows to the right, y grows downward, and angles are radians.

    `+`, `-`, `distance_to` and `Rect.contains` also take a plain `(x, y)`.
    """

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def from_angle(angle: float, length: float = 1.0) -> Vec2:
        """The vector of that length, turned by `angle` from the x axis."""
        return Vec2(math.cos(angle) * length, math.sin(angle) * length)

    def __add__(self, other: Vec2 | tuple[float, float]) -> Vec2:
        if isinstance(other, tuple):
            return Vec2(self.x + other[0], self.y + other[1])
        return Vec2(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec2 | tuple[float, float]) -> Vec2:
        if isinstance(other, tuple):
            return Vec2(self.x - other[0], self.y - other[1])
        return Vec2(self.x - other.x, self.y - other.y)

    def __mul__(self, scale: float) -> Vec2:
        return Vec2(self.x * scale, self.y * scale)

    def __rmul__(self, scale: float) -> Vec2:
        return Vec2(self.x * scale, self.y * scale)

    def __truediv__(self, scale: float) -> Vec2:
        return Vec2(self.x / scale, self.y / scale)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __iter__(self) -> Iterator[float]:
        yield self.x
        yield self.y

    def dot(self, other: Vec2) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y

    def cross(self, other: Vec2) -> float:
        """Positive when `other` points clockwise of this vector on the screen."""
        return self.x * other.y - self.y * other.x

    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.x * self.x + self.y * self.y)

    def length_squared(self) -> float:
        """The square of the length, which is cheaper and orders vectors the same way."""
        return self.x * self.x + self.y * self.y

    def distance_to(self, other: Vec2 | tuple[float, float]) -> float:
        """The distance between two points."""
        return (self - other).length()

    def angle(self) -> float:
        """The angle from the x axis, from -pi to pi."""
        return math.atan2(self.y, self.x)

    def normalized(self) -> Vec2:
        """The same direction with length 1. The zero vector stays zero."""
        length = self.length()
        return self / length if length else self

    def limited(self, length: float) -> Vec2:
        """The same direction, no longer than `length`."""
        own = self.length()
        return self * (length / own) if own > length else self

    def rotated(self, angle: float) -> Vec2:
        """Turned about the origin, clockwise on the screen."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def perpendicular(self) -> Vec2:
        """Turned a quarter, clockwise on the screen."""
        return Vec2(-self.y, self.x)

    def reflected(self, normal: Vec2) -> Vec2:
        """Bounced off a surface whose `normal` has length 1."""
        return self - normal * (2.0 * self.dot(normal))

    def lerp(self, other: Vec2, amount: float) -> Vec2:
        """The point `amount` of the way to `other`."""
        return self + (other - self) * amount

    def moved_toward(self, target: Vec2, distance: float) -> Vec2:
        """The point `distance` nearer to `target`, or exactly `target` once that is in reach."""
        gap = self.distance_to(target)
        return target if gap <= distance or not gap else self.lerp(target, distance / gap)


@dataclass(frozen=True)
class Rect:
    """An upright box, by its top left corner. It holds its left and top edges, not the others."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(center: Vec2, width: float, height: float) -> Rect:
        """The box of that size with `center` in its middle."""
        return Rect(center.x - width / 2, center.y - height / 2, width, height)

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    def __iter__(self) -> Iterator[float]:
        """So that `canvas.rect(*box, "red")` draws it."""
        yield self.x
        yield self.y
        yield self.width
        yield self.height

    def contains(self, point: Vec2 | tuple[float, float]) -> bool:
        """Whether the point is inside."""
        if isinstance(point, tuple):
            return self.contains(Vec2(point[0], point[1]))
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlaps(self, other: Rect) -> bool:
        """Whether the boxes share some area. Boxes that only touch do not."""
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def moved(self, dx: float, dy: float) -> Rect:
        """The same box, shifted."""
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def placed(
        self,
        *,
        left: float | None = None,
        right: float | None = None,
        top: float | None = None,
        bottom: float | None = None,
        center: Vec2 | None = None,
    ) -> Rect:
        """The same box, with an edge or its middle put there: `box.placed(bottom=floor.top)`."""
        box = self if center is None else Rect.around(center, self.width, self.height)
        x = left if left is not None else right - box.width if right is not None else box.x
        y = top if top is not None else bottom - box.height if bottom is not None else box.y
        return Rect(x, y, box.width, box.height)

    def clamped(self, area: Rect) -> Rect:
        """The same box, moved as little as it takes to lie inside a larger one."""
        x = clamp(self.x, area.x, area.right - self.width)
        y = clamp(self.y, area.y, area.bottom - self.height)
        return Rect(x, y, self.width, self.height)

    def inflated(self, margin: float) -> Rect:
        """Grown by `margin` on every side, or shrunk by a negative one."""
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def nearest(self, point: Vec2) -> Vec2:
        """The point of the box that is nearest to `point`."""
        return Vec2(clamp(point.x, self.x, self.right), clamp(point.y, self.y, self.bottom))
