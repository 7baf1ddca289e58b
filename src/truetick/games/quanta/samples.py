"""A sample of an element, to turn about and look at closely."""

import math
import random

import shaders
from elements import Element

from truetick import Vec2, gl

SHELL_COLORS = [0x6E7AA8, 0x8FB8FF, 0xFF4D78, 0xFFD76A]  # by the tiers that are won


class Samples:
    def __init__(self) -> None:
        self.ball = gl.Geometry.sphere(1.0, 48)
        self.ring = gl.Geometry.torus(1.0, 0.005)
        self.light = gl.Material(lit=False, blend="add")
        self.materials = {
            "metal": gl.Material(glsl=shaders.METAL),
            "rock": gl.Material(glsl=shaders.ROCK),
            "glow": gl.Material(glsl=shaders.GLOW),
            "gas": gl.Material(lit=False, blend="add", glsl=shaders.GAS),
            "unknown": gl.Material(lit=False, blend="add", glsl=shaders.GHOST),
        }
        self.shapes: dict[int, gl.Geometry] = {}
        self.rotation = gl.Quaternion()
        self.spin = gl.Vec3(0.1, 0.4, 0.0)

    def drag(self, by: Vec2) -> None:
        self.spin += gl.Vec3(by.y, -by.x, 0.0) * 0.03

    def update(self, dt: float) -> None:
        self.spin = self.spin.lerp(gl.Vec3(0.1, 0.4, 0.0), min(1.0, dt * 2.5))
        self.rotation = self.rotation.turned(self.spin * dt)

    def draw(
        self, stage: gl.Stage, element: Element, tiers: int, at: gl.Vec3, size: float, time: float
    ) -> None:
        """One that is not won is only an outline. Each period adds a ring."""
        if element.number not in self.shapes:
            self.shapes[element.number] = self.ball if element.look == "gas" else nugget(element)
        stage.ambient(0xB8C4FF, 0x40204A, 0.3, reflections=0.9 if element.look == "metal" else 0.25)
        stage.sun(gl.Vec3(-1.0, -1.2, -1.0), 0xFFF2DC, 2.6)
        stage.sun(gl.Vec3(1.2, 0.6, 0.2), 0x7FA8FF, 2.0)
        stage.mesh(
            self.shapes[element.number], self.materials[element.look if tiers else "unknown"],
            at, self.rotation, size, tint=element.color, uniforms={"seed": float(element.number)},
        )  # fmt: skip
        if not tiers:
            return
        color = SHELL_COLORS[tiers]
        for shell in range(element.period):
            axis = gl.Vec3(math.cos(shell * 2.4 + 0.4), math.sin(shell * 2.4 + 0.4), 0.0)
            tilt, radius = gl.Quaternion.around(axis, 1.2), size * (1.4 + 0.05 * shell)
            stage.mesh(self.ring, self.light, at, tilt, radius, tint=color, opacity=0.35)
            turn = Vec2.from_angle(time * (1.6 - 0.15 * shell) + shell * 2, radius)
            spark = at + tilt.rotate(gl.Vec3(turn.x, turn.y, 0.0))
            stage.sprite("flare", spark.x, spark.y, spark.z, size * 0.7, tint=color, additive=True)
        if element.look in ("gas", "glow"):
            stage.glow(at, size * 6, element.color, 0.4)
            stage.bloom(0.35, 0.6, 0.6)


def nugget(element: Element) -> gl.Geometry:
    """A ball cut by random planes, few for a metal's broad facets. The number is the seed."""
    dice = random.Random(element.number)
    cuts: list[tuple[gl.Vec3, float]] = []
    for _ in range(22 if element.look == "metal" else 40):
        normal = gl.Vec3(dice.uniform(-1, 1), dice.uniform(-1, 1), dice.uniform(-1, 1))
        cuts.append((normal.normalized(), dice.uniform(0.72, 0.98)))
    rows, columns = 36, 64
    vertices = [gl.Vec3(0.0, 1.0, 0.0)]
    for row in range(1, rows):
        ring = Vec2.from_angle(math.pi * row / rows)
        for column in range(columns):
            around = Vec2.from_angle(math.tau * column / columns, ring.y)
            vertices.append(gl.Vec3(around.x, ring.x, around.y))
    vertices.append(gl.Vec3(0.0, -1.0, 0.0))

    def index(row: int, column: int) -> int:
        return min(len(vertices) - 1, 1 + (row - 1) * columns + column % columns) if row else 0

    triangles: list[tuple[int, int, int]] = []
    for row in range(rows):
        for column in range(columns):
            here, east = index(row, column), index(row, column + 1)
            south, across = index(row + 1, column), index(row + 1, column + 1)
            triangles += [(here, east, across), (here, across, south)]
    return gl.Geometry.custom([way * _reach(way, cuts) for way in vertices], triangles)


def _reach(way: gl.Vec3, cuts: list[tuple[gl.Vec3, float]]) -> float:
    """How far the surface is in one direction. A soft minimum rounds the edges off."""
    nearness = sum((max(0.0, way.dot(normal)) / depth) ** 40 for normal, depth in cuts)
    return math.pow(nearness + 0.004, -1 / 40)
