"""One frame's sprites, in batches. A game may draw tens of thousands, so this is the hot path."""

from typing import Final

from truetick.engine.view.drawlist import intern

SPRITES: Final = 6.0  # image, additive, count, then x, y, z, size, angle, colour, opacity of each
HEAD: Final = 4
SPRITE_SIZE: Final = 7


class Batches:
    def __init__(self) -> None:
        self._numbers: list[float] = []
        self._used = self._used_before = 0
        self._head = -1
        self._image = ""
        self._additive = False

    def add(
        self, image: str, additive: bool, x: float, y: float, z: float, size: float, angle: float,
        tint: int, opacity: float,
    ) -> None:  # fmt: skip
        if self._used + HEAD + SPRITE_SIZE > len(self._numbers):
            self._make_room()
        if image != self._image or additive != self._additive or self._head < 0:
            self._begin(image, additive)
        numbers, at = self._numbers, self._used
        self._used = at + SPRITE_SIZE
        numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3] = x, y, z, size
        numbers[at + 4], numbers[at + 5], numbers[at + 6] = angle, float(tint), opacity

    def take(self) -> list[float]:
        """This frame's commands. The list is not kept, or each tick's collection would copy it."""
        self._end()
        numbers = self._numbers
        del numbers[self._used :]
        self._numbers, self._used_before, self._used, self._head = [], self._used, 0, -1
        return numbers

    def _make_room(self) -> None:
        more = [0.0] * (max(self._used, self._used_before) + 512)
        self._numbers = self._numbers + more if self._used else more

    def _begin(self, image: str, additive: bool) -> None:
        self._end()
        numbers, at = self._numbers, self._used
        numbers[at], numbers[at + 1], numbers[at + 2] = SPRITES, intern(image), float(additive)
        self._head, self._used, self._image, self._additive = at, at + HEAD, image, additive

    def _end(self) -> None:
        if self._head >= 0:
            self._numbers[self._head + 3] = (self._used - self._head - HEAD) / SPRITE_SIZE
