"""Held input: how a device's state becomes an INPUT payload, and how the rules read it back.

A payload is a number of flags, then a field for each flag that is set. A field that is left out
keeps its value.

    CONTROLS  the bits of the controls that are down
    TAPS      the bits of those that went down and up (or up and down) since the last payload
    AXES      a count, then each value in 127ths
    POINTER   a count, then for each sample `fold(dx) * 2 + down` and `fold(dy)`, in steps
    ONWARD    no field: the first sample counts from the last point, not from the origin
    SENSORS   gravity and acceleration, six values in 32nds of a m/s²
"""

from __future__ import annotations

from typing import NamedTuple

from truetick.engine import declared
from truetick.engine.geometry import Vec2
from truetick.engine.wire import Reader, fold, unfold, write_number

CONTROLS = 1
TAPS = 2
AXES = 4
POINTER = 8
ONWARD = 16
SENSORS = 32

MAX_PATH = 64  # samples in a tick
_AXIS_STEPS = 127
_SENSOR_STEPS = 32
_SENSOR_LIMIT = 128 * _SENSOR_STEPS
_POINTER_LIMIT = 1 << 24
_ONWARD_RUN = 60  # an absolute point this often mends a stroke that lost a payload


class PathPoint(NamedTuple):
    """One sample of the pointer, in world units. A stroke ends at a point that is not `down`."""

    x: float
    y: float
    down: bool


def control_bit(name: str) -> int:
    """The bit that stands for a control."""
    bit = declared.CONTROLS.get(name, 0)
    if not bit:
        known = ", ".join(declared.CONTROLS)
        raise ValueError("No control is named " + name + ". The game's controls: " + known)
    return bit


def axis_index(name: str) -> int:
    """The place of an axis among the game's axes."""
    for index in range(len(declared.AXES)):
        if declared.AXES[index][0] == name:
            return index
    raise ValueError("No axis is named " + name + ". Add an Axis to the game's controls")


def _within(value: int, limit: int) -> int:
    return -limit if value < -limit else limit if value > limit else value


def _quantise(value: float, limit: int) -> int:
    if -limit < value < limit:
        return round(value)
    return limit if value > 0 else -limit if value < 0 else 0  # the last is NaN


class HeldInput:
    """What one player holds in this tick."""

    def __init__(self) -> None:
        self._held = 0
        self._pressed = 0
        self._released = 0
        self._axes = [0] * len(declared.AXES)
        self._pointer_x = 0
        self._pointer_y = 0
        self.pointer_down = False
        self.pointer_pressed = False
        self.pointer_released = False
        self.path: list[PathPoint] = []
        """This tick's pointer samples, for a game with `Pointer(path=True)`."""
        self.gravity = (0.0, 0.0, 0.0)
        """In m/s², for a game with `Motion()`: x right, y to the top, z out of the screen."""
        self.acceleration = (0.0, 0.0, 0.0)
        """The hand's own acceleration, without gravity."""

    def held(self, control: str) -> bool:
        """Whether the control is down. A tap shorter than a tick counts for one tick."""
        return (self._held | self._pressed) & control_bit(control) != 0

    def pressed(self, control: str) -> bool:
        """Whether the control went down in this tick."""
        return self._pressed & control_bit(control) != 0

    def released(self, control: str) -> bool:
        """Whether the control came up in this tick."""
        return self._released & control_bit(control) != 0

    def axis(self, name: str) -> float:
        """From -1 to 1: the stick if it is pushed, or else the axis's two controls."""
        index = axis_index(name)
        if self._axes[index]:
            return self._axes[index] / _AXIS_STEPS
        _, negative, positive = declared.AXES[index]
        down = self._held | self._pressed
        return (1.0 if down & positive else 0.0) - (1.0 if down & negative else 0.0)

    @property
    def pointer(self) -> Vec2:
        """Where the mouse or finger is, in the world, for a game with `Pointer()`."""
        step = declared.POINTER_STEP
        if not step:
            raise ValueError("To read the pointer, add Pointer() to the game's controls")
        return Vec2(self._pointer_x * step, self._pointer_y * step)

    def _receive(self, payload: bytes) -> None:
        reader = Reader(payload)
        flags = reader.unsigned()
        if flags & CONTROLS:
            self._hold(reader.unsigned())
        if flags & TAPS:
            taps = reader.unsigned()
            self._pressed |= taps
            self._released |= taps
        if flags & AXES:
            for index in range(reader.unsigned()):
                value = _within(reader.signed(), _AXIS_STEPS)
                if index < len(self._axes):
                    self._axes[index] = value
        if declared.POINTER_STEP and flags & POINTER:
            self._receive_pointer(reader, flags & ONWARD != 0)
        if declared.MOTION and flags & SENSORS:
            self.gravity = (_sensor(reader), _sensor(reader), _sensor(reader))
            self.acceleration = (_sensor(reader), _sensor(reader), _sensor(reader))

    def _receive_pointer(self, reader: Reader, onward: bool) -> None:
        x, y = (self._pointer_x, self._pointer_y) if onward else (0, 0)
        step = declared.POINTER_STEP
        for _ in range(reader.unsigned()):
            first = reader.unsigned()
            x = _within(x + unfold(first >> 1), _POINTER_LIMIT)
            y = _within(y + reader.signed(), _POINTER_LIMIT)
            self._pointer_x, self._pointer_y = x, y
            self._press_pointer(first & 1 == 1)
            if declared.POINTER_PATH:
                if len(self.path) == MAX_PATH:
                    self.path.pop()
                self.path.append(PathPoint(x * step, y * step, self.pointer_down))

    def _hold(self, held: int) -> None:
        self._pressed |= held & ~self._held
        self._released |= self._held & ~held
        self._held = held

    def _press_pointer(self, down: bool) -> None:
        if down and not self.pointer_down:
            self.pointer_pressed = True
        elif self.pointer_down and not down:
            self.pointer_released = True
        self.pointer_down = down

    def _go_neutral(self) -> None:
        self._hold(0)
        self._axes = [0] * len(self._axes)
        if self.pointer_down and declared.POINTER_PATH:
            self.path.append(PathPoint(self.pointer.x, self.pointer.y, False))
        self._press_pointer(False)
        self.gravity = self.acceleration = (0.0, 0.0, 0.0)

    def _end_tick(self) -> None:
        self._pressed = self._released = 0
        self.pointer_pressed = self.pointer_released = False
        if self.path:
            self.path = []


def _sensor(reader: Reader) -> float:
    return _within(reader.signed(), _SENSOR_LIMIT) / _SENSOR_STEPS


class Encoder:
    """Takes a device's events as they come, and gives one payload for each tick."""

    def __init__(self, pointer_step: float, pointer_path: bool, held: int = 0) -> None:
        self._step = pointer_step
        self._keeps_path = pointer_path
        self._changed = 0
        self._held = self._sent_held = held
        self._toggled = 0
        self._axes: list[int] = []
        self._sensors = [0] * 6
        self._samples: list[tuple[int, int, bool]] = []
        self._last = self._sent_point = (0, 0, False)
        self._onward_left = 0

    def control(self, index: int, down: bool) -> None:
        """The control with that index went down or up."""
        self.hold(self._held | 1 << index if down else self._held & ~(1 << index))

    def hold(self, bits: int) -> None:
        """Exactly these controls are down."""
        self._toggled |= self._held ^ bits
        self._held = bits

    def set(self, bits: int) -> None:
        """As `hold`, but what was held in between does not count as a tap."""
        self._held = bits
        self._changed |= CONTROLS

    def axis(self, index: int, value: float) -> None:
        """The axis with that index moved."""
        steps = _quantise(value * _AXIS_STEPS, _AXIS_STEPS)
        fresh = len(self._axes) <= index
        while len(self._axes) <= index:
            self._axes.append(0)
        if fresh or self._axes[index] != steps:
            self._axes[index] = steps
            self._changed |= AXES

    def pointer(self, x: float, y: float, down: bool) -> None:
        """One sample of the pointer, in world units."""
        if not self._step:
            return
        column = _quantise(x / self._step, _POINTER_LIMIT)
        row = _quantise(y / self._step, _POINTER_LIMIT)
        if (column, row, down) == self._last:
            return
        samples = self._samples
        if samples:
            before = samples[-2] if len(samples) > 1 else self._sent_point
            is_mark = samples[-1][2] != before[2]
            is_path = self._keeps_path and samples[-1][2]
            if len(samples) == MAX_PATH or not (is_mark or is_path):
                samples.pop()
        self._last = (column, row, down)
        samples.append(self._last)

    def motion(self, gx: float, gy: float, gz: float, ax: float, ay: float, az: float) -> None:
        """The device's gravity and its own acceleration, in m/s²."""
        steps = [_quantise(v * _SENSOR_STEPS, _SENSOR_LIMIT) for v in [gx, gy, gz, ax, ay, az]]
        if steps != self._sensors:
            self._sensors = steps
            self._changed |= SENSORS

    def release(self) -> None:
        """Let go of everything, as when the window loses focus."""
        self.hold(0)
        for index in range(len(self._axes)):
            self.axis(index, 0.0)
        if declared.POINTER_STEP:
            self.pointer(self._last[0] * self._step, self._last[1] * self._step, False)

    def resend(self) -> None:
        """Put the whole state in the next payload, as after a drop."""
        self._changed = CONTROLS | AXES | SENSORS
        self._onward_left = 0
        if declared.POINTER_STEP and not self._samples:
            self._samples.append(self._last)

    def take(self) -> bytes:
        """What changed since the last call; empty if nothing did."""
        taps = self._toggled & ~(self._held ^ self._sent_held)
        flags = self._changed | (TAPS if taps else 0)
        if self._held != self._sent_held:
            flags |= CONTROLS
        if self._samples:
            flags |= POINTER | (ONWARD if self._onward_left and self._sent_point[2] else 0)
        self._changed = self._toggled = 0
        self._sent_held = self._held
        if not flags:
            return b""
        out = bytearray()
        write_number(out, flags)
        if flags & CONTROLS:
            write_number(out, self._held)
        if flags & TAPS:
            write_number(out, taps)
        if flags & AXES:
            write_number(out, len(self._axes))
            for value in self._axes:
                write_number(out, fold(value))
        if flags & POINTER:
            self._write_samples(out, flags & ONWARD != 0)
        if flags & SENSORS:
            for value in self._sensors:
                write_number(out, fold(value))
        return bytes(out)

    def _write_samples(self, out: bytearray, onward: bool) -> None:
        x, y = (self._sent_point[0], self._sent_point[1]) if onward else (0, 0)
        write_number(out, len(self._samples))
        for column, row, down in self._samples:
            write_number(out, fold(column - x) * 2 + (1 if down else 0))
            write_number(out, fold(row - y))
            x, y = column, row
        self._onward_left = self._onward_left - 1 if onward else _ONWARD_RUN
        self._sent_point = self._last
        self._samples.clear()


encoder = Encoder(declared.POINTER_STEP, declared.POINTER_PATH)
"""This device's input. It lives in the view's instance, which is never rewound."""
