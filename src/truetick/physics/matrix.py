"""The 3 by 3 matrices that hold inertia, and rotations that are applied many times."""

from __future__ import annotations

from dataclasses import dataclass

from truetick.engine.space import Quaternion, Vec3


@dataclass(frozen=True)
class Matrix:
    """Three rows."""

    x: Vec3
    y: Vec3
    z: Vec3

    @staticmethod
    def zero() -> Matrix:
        return Matrix(Vec3(), Vec3(), Vec3())

    @staticmethod
    def rotation(q: Quaternion) -> Matrix:
        x, y, z, w = q.x, q.y, q.z, q.w
        return Matrix(
            Vec3(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y - z * w), 2.0 * (x * z + y * w)),
            Vec3(2.0 * (x * y + z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z - x * w)),
            Vec3(2.0 * (x * z - y * w), 2.0 * (y * z + x * w), 1.0 - 2.0 * (x * x + y * y)),
        )

    def apply(self, vector: Vec3) -> Vec3:
        return Vec3(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))

    def scaled(self, factor: float) -> Matrix:
        return Matrix(self.x * factor, self.y * factor, self.z * factor)

    def plus_outer(self, vector: Vec3, weight: float) -> Matrix:
        """This matrix plus `weight` times the outer product of `vector` with itself."""
        row = vector * weight
        return Matrix(self.x + row * vector.x, self.y + row * vector.y, self.z + row * vector.z)

    def symmetric_inverse(self) -> Matrix:
        cofactors = Matrix(self.y.cross(self.z), self.z.cross(self.x), self.x.cross(self.y))
        return cofactors.scaled(1.0 / self.x.dot(cofactors.x))

    def symmetric_rotated(self, rotation: Matrix) -> Matrix:
        """R M Rᵀ: a body's tensor in world axes."""
        return Matrix(
            rotation.apply(self.apply(rotation.x)),
            rotation.apply(self.apply(rotation.y)),
            rotation.apply(self.apply(rotation.z)),
        )
