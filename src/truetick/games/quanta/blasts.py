"""What happens in three dimensions: quanta that heat up, explosions, and Closed Strings."""

import math
from dataclasses import dataclass

import shaders
from cosmos import GOLD, flat
from field import AREA, RADIUS, Group

from truetick import Vec2, ease, gl

ICE = 0x8FF0FF


@dataclass
class Fireball:
    position: Vec2
    radius: float
    color: int
    seconds: float
    age: float = 0.0
    """From 0 to 1."""


class Blasts:
    def __init__(self) -> None:
        self.ball = gl.Geometry.sphere(1.0, 48)
        self.ring = gl.Geometry.torus(1.0, 0.005)
        self.knot = gl.Geometry.knot(1.0, 0.14)
        self.plasma = gl.Material(lit=False, blend="alpha", glsl=shaders.PLASMA)
        self.flame = gl.Material(lit=False, blend="add", glsl=shaders.FIREBALL)
        self.light = gl.Material(lit=False, blend="add")
        self.sheen = gl.Material(lit=False, glsl=shaders.LOOP)
        self.sparks = gl.Particles(drag=2.6)
        self.fireballs: list[Fireball] = []
        self.is_warm = False

    def explode(self, at: Vec2, radius: float, color: int, seconds: float = 0.9) -> None:
        self.fireballs.append(Fireball(at, radius, color, seconds))
        count, speed = int(radius * 0.5), radius * 6
        self.sparks.burst(flat(at), count, GOLD, speed=speed, size=26, seconds=seconds * 1.5)
        self.sparks.burst(flat(at), count, color, speed=speed * 0.7, size=34, seconds=seconds * 1.8)

    def sparkle(self, at: Vec2, count: int, color: int, speed: float = 160.0) -> None:
        self.sparks.burst(flat(at), count, color, speed=speed, size=20, seconds=0.7)

    def update(self, dt: float) -> None:
        for fireball in self.fireballs:
            fireball.age += dt / fireball.seconds
        self.fireballs = [fireball for fireball in self.fireballs if fireball.age < 1.0]

    def draw(self, stage: gl.Stage) -> None:
        if not self.is_warm:
            # A shader's first use takes a moment, which is better spent before play begins.
            self.is_warm = True
            for material in (self.plasma, self.flame, self.light, self.sheen):
                stage.mesh(self.ball, material, flat(AREA.center), scale=0.01)
        for fireball in self.fireballs:
            self.draw_fireball(stage, fireball)
        self.sparks.draw(stage)

    def draw_fireball(self, stage: gl.Stage, fireball: Fireball) -> None:
        at, age, color = flat(fireball.position), fireball.age, fireball.color
        size, left = fireball.radius * (0.3 + 0.7 * ease.out_cubic(age)), 1 - age
        stage.mesh(self.ball, self.flame, at, scale=size, tint=color, uniforms={"age": age})
        for lean in (1.15, -0.9):
            axis = flat(Vec2.from_angle(at.x + lean))
            tilt = gl.Quaternion.around(axis, lean)
            reach = size * (1 + age * abs(lean))
            stage.mesh(self.ring, self.light, at, tilt, reach, tint=0xFFE2A0, opacity=left * left)
        stage.glow(at, size * 6, 0xFF9A1E, left * 0.55)
        stage.sprite(
            "flare", at.x, at.y, 0, size * 7, angle=age * 0.4, tint=0xFFF0C8, opacity=left**5,
            additive=True,
        )  # fmt: skip

    def draw_group(self, stage: gl.Stage, group: Group) -> None:
        """As a group charges, its sprites give way to these."""
        heat = min(1.0, group.charge)
        for member in group.members if heat else []:
            stage.mesh(
                self.ball, self.plasma, flat(member.position), scale=RADIUS * (1 + 0.25 * heat),
                tint=gl.mix(member.kind.color, 0xFF9A1E, heat), opacity=min(1.0, heat * 3),
                uniforms={"heat": heat},
            )  # fmt: skip
        reach = 130 * math.sqrt(len(group.members))
        stage.glow(flat(group.centre), reach, gl.mix(group.kind.color, GOLD, heat), 0.25 + heat / 5)

    def draw_closed_string(self, stage: gl.Stage, at: Vec2, size: float, time: float) -> None:
        tumble = gl.Quaternion.around(gl.Vec3(0, 1, 0), time * 1.3)
        spin = tumble * gl.Quaternion.around(gl.Vec3(0, 0, 1), time)
        stage.mesh(self.knot, self.sheen, flat(at), spin, size)
        stage.glow(flat(at), size * 9, ICE, 0.45)
