"""Sparks, smoke and confetti. They belong to a view, so they cost the rules nothing."""

import math
import random
from typing import Final

from truetick.engine.view import drawlist
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.clock import REDUCED_MOTION, clock
from truetick.engine.view.drawlist import intern, put2, put3, put4
from truetick.engine.view.paint import Paint, css

MAX_PARTICLES: Final = 4000


class Particle:
    def __init__(
        self, x: float, y: float, angle: float, speed: float, size: float, life: float, color: str
    ) -> None:
        self.x, self.y = x, y
        self.speed_x, self.speed_y = math.cos(angle) * speed, math.sin(angle) * speed
        self.angle = angle
        self.size = size
        self.life = self.left = life
        self.color = color


class Particles:
    """Particles that behave alike. Call `burst` to make some, and `draw` in each frame.

    `look` is "dot", "glow", "square", "spark" (a streak along its way) or an image asset's name.
    `gravity` pulls down, `drag` is the rate at which speed is lost, and `spin` turns each one.
    A particle ends at `grow` times its first size, and fades out.
    """

    def __init__(
        self, look: str = "dot", *, gravity: float = 0.0, drag: float = 2.0, grow: float = 0.3,
        spin: float = 0.0, blend: str = "",
    ) -> None:  # fmt: skip
        self.look = look
        self.gravity = gravity
        self.drag = drag
        self.grow = grow
        self.spin = spin
        self.blend = blend
        self._live: list[Particle] = []
        self._time = clock.time

    def __len__(self) -> int:
        return len(self._live)

    def burst(
        self, x: float, y: float, count: int = 12, color: Paint = "white", *, speed: float = 120.0,
        size: float = 3.0, life: float = 0.6, angle: float = 0.0, spread: float = math.tau,
    ) -> None:  # fmt: skip
        """Throw particles from (x, y), within `spread` around `angle`.

        Speed (units a second), size (a radius) and life (seconds) vary up to the values given.
        """
        if not self._live:
            self._time = clock.time - clock.dt
        if clock.flags & REDUCED_MOTION:
            count = (count + 3) // 4
        for _ in range(min(count, MAX_PARTICLES - len(self._live))):
            heading = angle + spread * (random.random() - 0.5)
            self._live.append(
                Particle(
                    x, y, heading, _vary(speed, 0.2), _vary(size, 0.5), _vary(life, 0.5), css(color)
                )
            )

    def clear(self) -> None:
        """Remove them all."""
        self._live.clear()

    def draw(self, canvas: Canvas) -> None:
        """Move the particles on to this frame's time, and draw them."""
        self._advance(clock.time - self._time)
        self._time = clock.time
        if not self._live:
            return
        colors = [intern(particle.color) for particle in self._live]
        look = intern(self.look)
        with canvas.blend(self.blend):
            canvas.pen.prepare(1.0)
            put3(drawlist.DOTS, look, float(len(colors)))
            for color, particle in zip(colors, self._live):
                left = particle.left / particle.life
                put4(
                    color,
                    particle.x,
                    particle.y,
                    particle.size * (self.grow + (1 - self.grow) * left),
                )
                put2(min(1.0, left * 2), particle.angle)

    def _advance(self, dt: float) -> None:
        kept, slow = 0, math.exp(-self.drag * dt)
        for particle in self._live:
            particle.left -= dt
            if particle.left > 0:
                particle.speed_x *= slow
                particle.speed_y = particle.speed_y * slow + self.gravity * dt
                particle.x += particle.speed_x * dt
                particle.y += particle.speed_y * dt
                particle.angle += self.spin * dt
                self._live[kept] = particle
                kept += 1
        while len(self._live) > kept:
            self._live.pop()


def _vary(most: float, least_share: float) -> float:
    return most * (least_share + (1 - least_share) * random.random())
