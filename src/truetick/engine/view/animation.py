"""Frames shown one after another."""

from truetick.engine.geometry import Rect


class Animation:
    """A row of equal frames on a sprite sheet.

    `canvas.sprite("hero", x, y, source=WALK.frame(self.time))` plays it.
    """

    def __init__(
        self, width: float, height: float, count: int, *, fps: float = 10.0, row: int = 0,
        first: int = 0, loop: bool = True, pingpong: bool = False,
    ) -> None:  # fmt: skip
        if count < 1 or fps <= 0:
            raise ValueError("an animation needs at least one frame, and an fps above 0")
        self.frames = [Rect((first + i) * width, row * height, width, height) for i in range(count)]
        if pingpong:
            self.frames += self.frames[-2:0:-1]
        self.fps = fps
        self.loop = loop

    @property
    def seconds(self) -> float:
        """How long one pass takes."""
        return len(self.frames) / self.fps

    def frame(self, seconds: float) -> Rect:
        """The part of the sheet to show, `seconds` after the start."""
        index = int(max(0.0, seconds) * self.fps)
        return self.frames[
            index % len(self.frames) if self.loop else min(index, len(self.frames) - 1)
        ]
