"""The things in a world: bodies, planes and triggers."""

from __future__ import annotations

from truetick.engine.space import Quaternion, Vec3
from truetick.physics.hull import Face, Hull
from truetick.physics.matrix import Matrix

EVERYTHING = -1


class Solid:
    """What a contact pushes against. Two solids meet if each one's `mask` has the other's `layer`.

    A pair's friction is the geometric mean of the two, and its restitution the product.
    """

    def __init__(self, friction: float, restitution: float, layer: int, mask: int) -> None:
        self.friction = friction
        self.restitution = restitution
        self.layer = layer
        self.mask = mask
        self.position = Vec3()
        self.velocity = Vec3()
        self.spin = Vec3()
        """The axis of rotation times radians a second."""
        # The rest belongs to the world and its solver.
        self.number = 0
        self.inverse_mass = 0.0
        self.inverse_inertia = Matrix.zero()
        self.moved = Vec3()
        self.turned = Vec3()

    def meets(self, other: Solid) -> bool:
        return self.mask & other.layer != 0 and other.mask & self.layer != 0


class Plane(Solid):
    """An endless wall through `point`. All that lies behind it is solid; `normal` points out."""

    def __init__(
        self,
        point: Vec3,
        normal: Vec3,
        *,
        friction: float = 0.5,
        restitution: float = 1.0,
        layer: int = 1,
        mask: int = EVERYTHING,
    ) -> None:
        if normal.length == 0.0:
            raise ValueError("A plane's normal cannot be zero")
        super().__init__(friction, restitution, layer, mask)
        self.position = point
        self.normal = normal.normalized()

    def distance(self, point: Vec3) -> float:
        """How far `point` is in front of the plane; negative behind it."""
        return self.normal.dot(point - self.position)


class Body(Solid):
    """A convex rigid body. Subclass it to add a game's own fields.

    Set `position`, `rotation`, `velocity` and `spin` freely between steps, then `wake` it.
    A `fixed` body stays where it is put, and others bounce off it.
    """

    def __init__(
        self,
        shape: Hull,
        position: Vec3,
        *,
        mass: float = 1.0,
        friction: float = 0.5,
        restitution: float = 0.3,
        layer: int = 1,
        mask: int = EVERYTHING,
        fixed: bool = False,
    ) -> None:
        if not mass > 0.0:
            raise ValueError("A body's mass must be above 0; for an immovable one use fixed=True")
        super().__init__(friction, restitution, layer, mask)
        self.shape = shape
        self.position = position
        self.rotation = Quaternion()
        self.mass = mass
        self.fixed = fixed
        self.drag = 0.0
        """The share of its velocity that it loses in a second."""
        self.spin_drag = 0.05
        self.asleep = False
        self.still_for = 0.0
        self.reach = 0.0
        self.island = 0

    def wake(self) -> None:
        self.asleep = False
        self.still_for = 0.0

    def push(self, impulse: Vec3, at: Vec3 | None = None) -> None:
        """Strike it, at its centre or at a point in the world."""
        if self.fixed:
            return
        self.weigh()
        self.velocity += impulse * self.inverse_mass
        if at is not None:
            self.spin += self.inverse_inertia.apply((at - self.position).cross(impulse))
        self.wake()

    def face_towards(self, direction: Vec3) -> int:
        """The index of the face that looks most nearly along `direction`."""
        local = self.rotation.inverse().rotate(direction)
        faces: list[Face] = self.shape.faces
        return max(range(len(faces)), key=lambda index: faces[index].normal.dot(local))

    def corners(self) -> list[Vec3]:
        """Its vertices in the world."""
        return [self.position + self.rotation.rotate(vertex) for vertex in self.shape.vertices]

    def weigh(self) -> None:
        """Bring the inverse mass and inertia up to date with `mass`, `fixed` and `rotation`."""
        self.inverse_mass = 0.0 if self.fixed else 1.0 / self.mass
        inertia = self.shape.inverse_inertia.scaled(self.inverse_mass)
        self.inverse_inertia = inertia.symmetric_rotated(Matrix.rotation(self.rotation))


class Trigger:
    """A volume that stops nothing, and reports the bodies in its `mask` that enter and leave."""

    def __init__(self, shape: Hull, position: Vec3, *, mask: int = EVERYTHING) -> None:
        self.shape = shape
        self.position = position
        self.rotation = Quaternion()
        self.mask = mask
        self.inside: list[Body] = []
