"""Sparks in three dimensions."""

import math
import random
from dataclasses import dataclass

from truetick.engine.gl.stage import ORIGIN, Stage
from truetick.engine.space import Vec3
from truetick.engine.view.clock import clock


@dataclass
class Spark:
    position: Vec3
    velocity: Vec3
    size: float
    color: int
    seconds: float
    age: float = 0.0


class Particles:
    """Glowing sparks that fly, slow down and fade. Past `limit`, the oldest make room."""

    def __init__(
        self, image: str = "", *, gravity: Vec3 = ORIGIN, drag: float = 2.0, limit: int = 2000
    ) -> None:
        self.image = image
        self.gravity = gravity
        self.drag = drag
        self.limit = limit
        self._sparks: list[Spark] = []

    def __len__(self) -> int:
        return len(self._sparks)

    def burst(
        self, position: Vec3, count: int, color: int, *, speed: float, size: float,
        seconds: float = 0.8,
    ) -> None:  # fmt: skip
        """Throw `count` sparks in all directions. Speed, size and life vary up to those given."""
        for _ in range(count):
            z, turn = random.uniform(-1.0, 1.0), random.uniform(0.0, math.tau)
            ring = math.sqrt(1.0 - z * z)
            heading = Vec3(ring * math.cos(turn), ring * math.sin(turn), z)
            velocity = heading * (speed * random.uniform(0.3, 1.0))
            share = random.uniform(0.5, 1.0)
            self._sparks.append(Spark(position, velocity, size * share, color, seconds * share))
        if len(self._sparks) > self.limit:
            self._sparks = self._sparks[len(self._sparks) - self.limit :]

    def draw(self, stage: Stage) -> None:
        """Move the sparks on by one frame, and draw them."""
        dt, kept = clock.dt, 0
        slowing = math.exp(-self.drag * dt)
        for spark in self._sparks:
            spark.age += dt
            if spark.age >= spark.seconds:
                continue
            spark.velocity = spark.velocity * slowing + self.gravity * dt
            at = spark.position = spark.position + spark.velocity * dt
            left = 1.0 - spark.age / spark.seconds
            size = spark.size * (0.4 + 0.6 * left)
            stage.sprite(
                self.image, at.x, at.y, at.z, size, tint=spark.color, opacity=left, additive=True
            )
            self._sparks[kept] = spark
            kept += 1
        while len(self._sparks) > kept:
            self._sparks.pop()
