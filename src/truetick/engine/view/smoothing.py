"""Makes what moves once a tick look smooth at any display rate, and hides corrections."""

import math

from truetick.engine.view.clock import clock
from truetick.runtime.system import object_id

# A correction loses this share of its size each second, as a rate.
EASE_RATE = 14.0


class Track:
    """One thing's last step, and how far from its true place it is drawn in this frame."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y
        self.step_x = self.step_y = 0.0
        self.error_x = self.error_y = 0.0
        self.offset_x = self.offset_y = 0.0
        self.tick = clock.tick
        self.corrections = clock.corrections
        self.frame = clock.frame

    def move(self, x: float, y: float, teleport: float) -> None:
        ticks = clock.tick - self.tick
        if self.corrections != clock.corrections:
            # Go on from where it would have been, and ease towards where it is.
            self.error_x += self.x + self.step_x * ticks - x
            self.error_y += self.y + self.step_y * ticks - y
        elif ticks > 0:
            self.step_x = (x - self.x) / ticks
            self.step_y = (y - self.y) / ticks
        jump = abs(self.step_x) + abs(self.step_y) + abs(self.error_x) + abs(self.error_y)
        if jump > teleport or clock.frame - self.frame > 1:
            self.step_x = self.step_y = self.error_x = self.error_y = 0.0
        if self.error_x != 0.0 or self.error_y != 0.0:
            left = math.exp(-EASE_RATE * clock.dt)
            self.error_x *= left
            self.error_y *= left
        self.offset_x = self.error_x - self.step_x * (1.0 - clock.between)
        self.offset_y = self.error_y - self.step_y * (1.0 - clock.between)
        self.x = x
        self.y = y
        self.tick = clock.tick
        self.corrections = clock.corrections
        self.frame = clock.frame


_tracks: dict[int, Track] = {}


def track(key: object, x: float, y: float, teleport: float) -> Track:
    """The track of `key`. Its first use in a frame gives its place; later ones share the offset."""
    if isinstance(key, int):
        return _track(key, x, y, teleport)
    if isinstance(key, (str, tuple)):
        return _track(hash(key), x, y, teleport)
    return _track(object_id(key), x, y, teleport)


def _track(number: int, x: float, y: float, teleport: float) -> Track:
    found = _tracks.get(number)
    if found is None:
        if len(_tracks) % 64 == 63:
            _sweep()
        found = _tracks[number] = Track(x, y)
    elif found.frame != clock.frame:
        found.move(x, y, teleport)
    return found


_swept = 0


def _sweep() -> None:
    global _swept
    if clock.frame - _swept >= 30:
        _swept = clock.frame
        for number in [n for n, old in _tracks.items() if old.frame < clock.frame - 1]:
            del _tracks[number]
