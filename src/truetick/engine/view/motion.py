"""Tilt and shake, from whatever motion sensors a device has."""

import math
from typing import Final

Triple = tuple[float, float, float]

# Without a gyroscope, whatever changes more slowly than this counts as tilt.
TILT_SECONDS: Final = 0.25
# Without an orientation to compare with, this long a start decides the device's sign convention.
SIGN_SECONDS: Final = 0.5


class MotionSensor:
    """Readings in m/s², along the screen as it is now turned: x right, y up, z towards the eye."""

    def __init__(self) -> None:
        self.available = False
        """Whether the device has given a reading. Desktops never do."""
        self.gravity: Triple = (0.0, 0.0, -9.8)
        """The way things fall: (0, 0, -9.8) while the phone lies face up."""
        self.acceleration: Triple = (0.0, 0.0, 0.0)
        """How the hand is accelerating the phone."""
        self._up: Triple = (0.0, 0.0, 0.0)
        self._expected_up: Triple = (0.0, 0.0, 0.0)
        self._oriented = False
        self._agreement = 0.0
        self._age = 0.0

    def orient(self, beta: float, gamma: float) -> None:
        """Take a `deviceorientation` event, in degrees. Its signs are the same on every device."""
        pitch, roll = math.radians(beta), math.radians(gamma)
        level = math.cos(pitch)
        self._expected_up = (-level * math.sin(roll), math.sin(pitch), level * math.cos(roll))
        self._oriented = True

    def read(self, total: Triple, linear: Triple, screen_degrees: float, dt: float) -> None:
        """Take a `devicemotion` event, with NaN for each part that was null."""
        if math.isnan(total[0]) and math.isnan(total[1]) and math.isnan(total[2]):
            return
        total = _without_nan(total)
        if not math.isnan(linear[0] + linear[1] + linear[2]):
            self._up = _minus(total, linear)
        else:
            keep = math.exp(-dt / TILT_SECONDS) if self.available else 0.0
            self._up = _minus(total, _times(_minus(total, self._up), keep))
            linear = _minus(total, self._up)
        self.available = True
        up = _turned(self._up, screen_degrees)
        if self._oriented:
            agreement = sum(self._up[i] * self._expected_up[i] for i in range(3))
            self._agreement += (agreement - self._agreement) * min(1.0, dt * 4)
        elif self._age < SIGN_SECONDS:
            # Someone who has just pressed Play holds the screen upright or facing up.
            self._agreement += (up[1] + up[2]) * dt
        self._age += dt
        sign = -1.0 if self._agreement < 0 else 1.0
        self.gravity = _times(up, -sign)
        self.acceleration = _times(_turned(linear, screen_degrees), sign)


def _without_nan(a: Triple) -> Triple:
    x, y, z = a
    return (0.0 if math.isnan(x) else x, 0.0 if math.isnan(y) else y, 0.0 if math.isnan(z) else z)


def _minus(a: Triple, b: Triple) -> Triple:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def _times(a: Triple, factor: float) -> Triple:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def _turned(a: Triple, degrees: float) -> Triple:
    """From the device's axes to the screen's, for a device turned anticlockwise by `degrees`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (a[0] * cos - a[1] * sin, a[0] * sin + a[1] * cos, a[2])
