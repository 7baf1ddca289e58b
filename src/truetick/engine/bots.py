"""The controller that a bot plays on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from truetick.engine import declared
from truetick.engine.commands import write_command
from truetick.engine.frames import COMMAND, INPUT, piece
from truetick.engine.inputs import Encoder, axis_index, control_bit
from truetick.engine.player import Player


class Pad:
    """A bot's input for one tick. What it does not touch stays as it was."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._encoder = Encoder(declared.POINTER_STEP, declared.POINTER_PATH, player._held)
        self._encoder._last = (player._pointer_x, player._pointer_y, player.pointer_down)
        self._encoder._sent_point = self._encoder._last
        self._encoder._axes = list(player._axes)
        self._commands = b""

    def hold(self, *controls: str) -> None:
        """Hold exactly these controls."""
        bits = 0
        for control in controls:
            bits |= control_bit(control)
        self._encoder._held = bits

    def axis(self, name: str, value: float) -> None:
        """Push an axis, from -1 to 1."""
        self._encoder.axis(axis_index(name), value)

    def point(self, x: float, y: float, down: bool = False) -> None:
        """Move the pointer. Several calls in a tick make a path."""
        self._encoder.pointer(x, y, down)

    def motion(
        self, gravity: tuple[float, float, float], acceleration: tuple[float, float, float]
    ) -> None:
        """Tilt and shake the device."""
        (gx, gy, gz), (ax, ay, az) = gravity, acceleration
        self._encoder._sensors = []
        self._encoder.motion(gx, gy, gz, ax, ay, az)

    def send(self, method: Callable[..., object] | str, *arguments: Any) -> None:
        """Send a command, as `pad.send(game.place, 3, 4)` or `pad.send("place", 3, 4)`."""
        payload = bytes(write_command(method, *arguments).data)
        self._commands += piece(self._player.seat, COMMAND, payload)

    def _pieces(self) -> bytes:
        held = self._encoder.take()
        return (piece(self._player.seat, INPUT, held) if held else b"") + self._commands
