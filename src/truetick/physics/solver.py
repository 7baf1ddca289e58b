"""The impulses that keep touching things apart.

Contacts are found once a step, while there is still a gap, and solved in several substeps.
A point with a gap may close it and no more, which is why nothing tunnels. An overlap is eased
out by a damped spring, and a second pass takes that spring's speed away again, so that it adds
no energy. Each point starts from its impulse of the step before, which is what holds a stack up.
"""

from __future__ import annotations

import math

from truetick.engine.space import Vec3
from truetick.physics.bodies import Body, Solid
from truetick.physics.collide import Touch

# A spring at a quarter of the substep rate, with a damping ratio of 4, in units of one substep.
_OMEGA = math.pi / 2
_STIFFNESS = _OMEGA * (8.0 + _OMEGA)
PUSH_RATE = _OMEGA / (8.0 + _OMEGA)
GIVE = 1.0 / (1.0 + _STIFFNESS)


class Row:
    """One direction at one point, along which an impulse acts on `a`, and against `b`."""

    def __init__(self, a: Body, b: Solid, point: Vec3, direction: Vec3) -> None:
        self.direction = direction
        self.lever_a = (point - a.position).cross(direction)
        self.lever_b = (point - b.position).cross(direction)
        self.twist_a = a.inverse_inertia.apply(self.lever_a)
        self.twist_b = b.inverse_inertia.apply(self.lever_b)
        turning = self.lever_a.dot(self.twist_a) + self.lever_b.dot(self.twist_b)
        self.mass = 1.0 / (a.inverse_mass + b.inverse_mass + turning)
        self.impulse = 0.0

    def speed(self, a: Body, b: Solid) -> float:
        sliding = self.direction.dot(a.velocity - b.velocity)
        return sliding + self.lever_a.dot(a.spin) - self.lever_b.dot(b.spin)

    def travel(self, a: Body, b: Solid) -> float:
        """How far the two have parted along this row since the step began."""
        sliding = self.direction.dot(a.moved - b.moved)
        return sliding + self.lever_a.dot(a.turned) - self.lever_b.dot(b.turned)

    def apply(self, a: Body, b: Solid, impulse: float) -> None:
        a.velocity += self.direction * (impulse * a.inverse_mass)
        a.spin += self.twist_a * impulse
        if b.inverse_mass != 0.0:
            b.velocity -= self.direction * (impulse * b.inverse_mass)
            b.spin -= self.twist_b * impulse

    def change_to(self, a: Body, b: Solid, impulse: float) -> None:
        if impulse != self.impulse:
            self.apply(a, b, impulse - self.impulse)
            self.impulse = impulse


class Grip:
    """The two directions of friction at a point."""

    def __init__(self, a: Body, b: Solid, point: Vec3, normal: Vec3) -> None:
        tangent = normal.perpendicular()
        self.along = Row(a, b, point, tangent)
        self.across = Row(a, b, point, normal.cross(tangent))

    def take_over(self, old: Grip) -> None:
        impulse = old.along.direction * old.along.impulse
        impulse += old.across.direction * old.across.impulse
        self.along.impulse = impulse.dot(self.along.direction)
        self.across.impulse = impulse.dot(self.across.direction)

    def solve(self, a: Body, b: Solid, limit: float) -> None:
        along = across = 0.0
        if limit > 0.0:
            along = self.along.impulse - self.along.mass * self.along.speed(a, b)
            across = self.across.impulse - self.across.mass * self.across.speed(a, b)
            squared = along * along + across * across
            if squared > limit * limit:
                scale = limit / math.sqrt(squared)
                along, across = along * scale, across * scale
        self.along.change_to(a, b, along)
        self.across.change_to(a, b, across)


class Point:
    """A point of contact while it is being solved. Most never touch, and so need no grip."""

    def __init__(self, a: Body, b: Solid, touch: Touch, normal: Vec3) -> None:
        self.position = touch.point
        self.gap = touch.gap
        self.normal = Row(a, b, touch.point, normal)
        self.grip: Grip | None = None
        self.approach = -self.normal.speed(a, b)
        self.total = 0.0


class Pair:
    """Two things that are near each other. It lasts for as long as they are."""

    def __init__(self, a: Body, b: Solid) -> None:
        self.a = a
        self.b = b
        self.friction = math.sqrt(a.friction * b.friction)
        self.restitution = a.restitution * b.restitution
        self.normal = Vec3()
        self.touches: list[Touch] = []
        self.points: list[Point] = []
        self.touching = False
        self.pressed = False
        """Whether the last pass had any impulse to apply. Most pairs are only near."""

    def prepare(self) -> None:
        """Turn the touches into points, each with the impulses of the old point nearest to it."""
        near = (0.1 * self.a.shape.radius) ** 2
        old = self.points
        self.points = [Point(self.a, self.b, t, self.normal) for t in self.touches]
        for before in old:
            if before.normal.impulse == 0.0:
                continue
            for point in self.points:
                offset = point.position - before.position
                if offset.dot(offset) < near and point.normal.impulse == 0.0:
                    point.normal.impulse = before.normal.impulse
                    if before.grip is not None:
                        self._grip_at(point).take_over(before.grip)
                    break

    def warm_start(self) -> None:
        a, b = self.a, self.b
        for point in self.points:
            if point.normal.impulse != 0.0:
                point.normal.apply(a, b, point.normal.impulse)
                grip = point.grip
                if grip is not None:
                    grip.along.apply(a, b, grip.along.impulse)
                    grip.across.apply(a, b, grip.across.impulse)

    def solve(self, rate: float, max_push: float) -> None:
        """One pass. `rate` is substeps a second; overlap is undone at up to `max_push`."""
        # Corners that land together share the blow first, or friction would send it sideways.
        for _ in range(6):
            if self._press(rate, max_push) < self.a.shape.radius or len(self.points) == 1:
                break
        if not self.pressed:
            return
        for point in self.points:
            limit = self.friction * point.normal.impulse
            if limit > 0.0 or point.grip is not None:
                self._grip_at(point).solve(self.a, self.b, limit)
            if max_push == 0.0:
                point.total += point.normal.impulse

    def _press(self, rate: float, max_push: float) -> float:
        """Returns the largest change of speed."""
        a, b = self.a, self.b
        pressed, largest = False, 0.0
        for point in self.points:
            row = point.normal
            if max_push == 0.0 and row.impulse == 0.0:
                continue
            gap = point.gap + row.travel(a, b)
            speed = row.speed(a, b)
            if gap > 0.0:
                impulse = row.impulse - row.mass * (speed + gap * rate)
            elif max_push > 0.0:
                push = min(-gap * rate * PUSH_RATE, max_push)
                impulse = (row.impulse - row.mass * (speed - push)) * (1.0 - GIVE)
            else:
                impulse = row.impulse - row.mass * speed
            if impulse > 0.0 or row.impulse > 0.0:
                impulse = max(impulse, 0.0)
                pressed, largest = True, max(largest, abs(impulse - row.impulse) / row.mass)
                row.change_to(a, b, impulse)
        self.pressed = pressed
        return largest

    def _grip_at(self, point: Point) -> Grip:
        grip = point.grip
        if grip is None:
            grip = point.grip = Grip(self.a, self.b, point.position, self.normal)
        return grip

    def bounce(self, threshold: float) -> None:
        """Give back part of the speed at which each point struck."""
        if self.restitution == 0.0 or not any(p.total > 0.0 for p in self.points):
            return
        struck = [p for p in self.points if p.approach > threshold and p.total > 0.0]
        for point in struck:
            point.normal.impulse, point.grip = 0.0, None
        # Points that strike together must agree, or a flat landing would start a spin.
        for _ in range(1 if len(struck) == 1 else 6):
            for point in struck:
                row = point.normal
                lacking = self.restitution * point.approach - row.speed(self.a, self.b)
                row.change_to(self.a, self.b, max(0.0, row.impulse + row.mass * lacking))
        for point in struck:
            point.total += point.normal.impulse
            point.normal.impulse = 0.0
