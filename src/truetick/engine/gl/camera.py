"""A perspective camera, and the rays that it casts from the screen into the world."""

from __future__ import annotations

import math
from dataclasses import dataclass

from truetick.engine.space import Vec3


@dataclass(frozen=True)
class Ray:
    """A half line, whose `direction` has length 1."""

    origin: Vec3
    direction: Vec3

    def at(self, distance: float) -> Vec3:
        return self.origin + self.direction * distance

    def to_plane(self, point: Vec3, normal: Vec3) -> float | None:
        """The distance to a plane, or None if the ray never meets it."""
        slope = self.direction.dot(normal)
        if slope == 0.0:
            return None
        distance = (point - self.origin).dot(normal) / slope
        return distance if distance >= 0.0 else None

    def to_sphere(self, centre: Vec3, radius: float) -> float | None:
        """The distance to a sphere, or None for a miss. From inside, it is 0."""
        offset = centre - self.origin
        nearest = offset.dot(self.direction)
        spare = radius * radius - (offset.dot(offset) - nearest * nearest)
        if spare < 0.0 or nearest + math.sqrt(spare) < 0.0:
            return None
        return max(0.0, nearest - math.sqrt(spare))


@dataclass(frozen=True)
class Camera:
    """Looks from `position` at `target`. `fov` is the screen's height, in degrees.

    It is plain arithmetic, so rules may use one too: to cut walls from its frustum, say.
    """

    position: Vec3 = Vec3(0.0, 0.0, 10.0)
    target: Vec3 = Vec3(0.0, 0.0, 0.0)
    up: Vec3 = Vec3(0.0, 1.0, 0.0)
    fov: float = 40.0

    def ray(self, across: float, upward: float) -> Ray:
        """The ray through a point of the screen, measured from its middle in half heights."""
        right, up, forward = self._axes()
        return Ray(
            self.position, (forward + (right * across + up * upward) * self._slope).normalized()
        )

    def project(self, point: Vec3) -> tuple[float, float]:
        """Where a point in front of the camera shows, in the units that `ray` takes."""
        right, up, forward = self._axes()
        offset = point - self.position
        half_height = offset.dot(forward) * self._slope
        return offset.dot(right) / half_height, offset.dot(up) / half_height

    def sides(self, aspect: float) -> list[Vec3]:
        """The inward normals of the frustum's four sides, which all pass through `position`."""
        right, up, forward = self._axes()
        return [
            (side + forward * (self._slope * extent)).normalized()
            for side, extent in ((right, aspect), (-right, aspect), (up, 1.0), (-up, 1.0))
        ]

    @property
    def _slope(self) -> float:
        return math.tan(math.radians(self.fov) / 2)

    def _axes(self) -> tuple[Vec3, Vec3, Vec3]:
        forward = (self.target - self.position).normalized()
        right = forward.cross(self.up).normalized()
        return right, right.cross(forward), forward
