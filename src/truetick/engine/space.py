"""Vectors and rotations in three dimensions, shared by `physics` and `gl`."""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec3:
    """A point or a direction. Axes are right-handed."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> Vec3:
        return self * factor

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> Vec3:
        return Vec3(-self.x, -self.y, -self.z)

    def dot(self, other: Vec3) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec3) -> Vec3:
        return Vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    @property
    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vec3:
        """The same direction with length 1. The zero vector stays zero."""
        length = self.length
        return self * (1.0 / length) if length > 0.0 else self

    def limited(self, length: float) -> Vec3:
        """The same direction, no longer than `length`."""
        return self.normalized() * length if self.dot(self) > length * length else self

    def lerp(self, other: Vec3, fraction: float) -> Vec3:
        return self + (other - self) * fraction

    def perpendicular(self) -> Vec3:
        """Some unit vector at right angles to this one."""
        if abs(self.x) > abs(self.z):
            return Vec3(-self.y, self.x, 0.0).normalized()
        return Vec3(0.0, -self.z, self.y).normalized()


@dataclass(frozen=True)
class Quaternion:
    """A rotation. `Quaternion()` is none, and `a * b` is `b` followed by `a`."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @staticmethod
    def around(axis: Vec3, angle: float) -> Quaternion:
        """A turn of `angle` radians, anticlockwise as seen from the tip of `axis`."""
        part = axis.normalized() * math.sin(angle / 2)
        return Quaternion(part.x, part.y, part.z, math.cos(angle / 2))

    @staticmethod
    def between(start: Vec3, end: Vec3) -> Quaternion:
        """The shortest turn that takes one direction to another."""
        start, end = start.normalized(), end.normalized()
        if start.dot(end) < -0.999999:
            return Quaternion.around(start.perpendicular(), math.pi)
        axis = start.cross(end)
        return Quaternion(axis.x, axis.y, axis.z, 1.0 + start.dot(end)).normalized()

    def __mul__(self, other: Quaternion) -> Quaternion:
        return Quaternion(
            self.w * other.x + self.x * other.w + self.y * other.z - self.z * other.y,
            self.w * other.y - self.x * other.z + self.y * other.w + self.z * other.x,
            self.w * other.z + self.x * other.y - self.y * other.x + self.z * other.w,
            self.w * other.w - self.x * other.x - self.y * other.y - self.z * other.z,
        )

    def inverse(self) -> Quaternion:
        return Quaternion(-self.x, -self.y, -self.z, self.w)

    def normalized(self) -> Quaternion:
        x, y, z, w = self.x, self.y, self.z, self.w
        scale = 1.0 / math.sqrt(x * x + y * y + z * z + w * w)
        return Quaternion(x * scale, y * scale, z * scale, w * scale)

    def rotate(self, vector: Vec3) -> Vec3:
        axis = Vec3(self.x, self.y, self.z)
        twice = axis.cross(vector) * 2.0
        return vector + twice * self.w + axis.cross(twice)

    def turned(self, turn: Vec3) -> Quaternion:
        """This rotation followed by a small one, given as axis times radians."""
        return (Quaternion(turn.x * 0.5, turn.y * 0.5, turn.z * 0.5, 1.0) * self).normalized()

    def lerp(self, other: Quaternion, fraction: float) -> Quaternion:
        """Part of the way to `other`, by the shorter way round."""
        alike = self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
        mine, theirs = 1.0 - fraction, math.copysign(fraction, alike)
        return Quaternion(
            self.x * mine + other.x * theirs,
            self.y * mine + other.y * theirs,
            self.z * mine + other.z * theirs,
            self.w * mine + other.w * theirs,
        ).normalized()
