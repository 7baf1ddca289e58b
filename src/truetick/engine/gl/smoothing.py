"""Smooths a pose that changes once a tick, as the canvas does for a point."""

import math

from truetick.engine.space import Quaternion, Vec3
from truetick.engine.view.clock import clock
from truetick.engine.view.smoothing import EASE_RATE


class Pose:
    """The last two places of one thing, and where it is shown in this frame."""

    def __init__(self, position: Vec3, rotation: Quaternion) -> None:
        self.position = self._before = self._latest = position
        self.rotation = self._turn_before = self._turn_latest = rotation
        self.frame = clock.frame
        self._error = Vec3()
        self._tick = clock.tick
        self._corrections = clock.corrections

    def move(self, position: Vec3, rotation: Quaternion, teleport: float) -> None:
        ticks = clock.tick - self._tick
        if self._corrections != clock.corrections:
            step = self._latest - self._before
            self._error += self._latest + step * float(ticks) - position
            self._before, self._turn_before = position - step, self._turn_latest
        elif ticks > 0:
            self._before = position.lerp(self._latest, 1 / ticks)
            self._turn_before = rotation.lerp(self._turn_latest, 1 / ticks)
        if ticks < 0 or (position - self._before).length + self._error.length > teleport:
            self._before, self._turn_before, self._error = position, rotation, Vec3()
        self._error *= math.exp(-EASE_RATE * clock.dt)
        self._latest, self._turn_latest = position, rotation
        self._tick, self._corrections, self.frame = clock.tick, clock.corrections, clock.frame
        self.position = self._before.lerp(position, clock.between) + self._error
        self.rotation = self._turn_before.lerp(rotation, clock.between)
