"""Words that rise, rings that spread and beams that thin away."""

from dataclasses import dataclass
from typing import Final

from truetick.engine import ease
from truetick.engine.geometry import Vec2
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.clock import REDUCED_MOTION, clock

MAX_FLASHES: Final = 60
RISE: Final = 30.0


@dataclass
class Flash:
    at: Vec2
    color: str
    born: float
    seconds: float
    words: str = ""
    reach: float = 0.0
    end: Vec2 | None = None


class Flashes:
    """Brief marks at world points, which show what just happened. Call `draw` in each frame.

    Words are upright and `size` CSS pixels high, however the camera is turned or zoomed.
    """

    def __init__(self, *, size: float = 16.0, outline: str = "", line_width: float = 5.0) -> None:
        self.size = size
        self.outline = outline
        self.line_width = line_width
        self._live: list[Flash] = []

    def words(self, words: str, at: Vec2, color: str = "white", seconds: float = 0.9) -> None:
        """A few words or a number, such as "+25"."""
        self._live.append(Flash(at, color, clock.time, seconds, words=words))

    def ring(self, at: Vec2, reach: float, color: str = "white", seconds: float = 0.5) -> None:
        """A circle that spreads to a radius of `reach`."""
        self._live.append(Flash(at, color, clock.time, seconds, reach=reach))

    def beam(self, start: Vec2, end: Vec2, color: str = "white", seconds: float = 0.3) -> None:
        """A straight line."""
        self._live.append(Flash(start, color, clock.time, seconds, end=end))

    def draw(self, canvas: Canvas) -> None:
        """Draw those that have not faded yet."""
        now, still = clock.time, clock.flags & REDUCED_MOTION
        self._live = [one for one in self._live[-MAX_FLASHES:] if now < one.born + one.seconds]
        for flash in self._live:
            x, y, end, color = flash.at.x, flash.at.y, flash.end, flash.color
            age = (now - flash.born) / flash.seconds
            moved, left = 1.0 if still else ease.out_cubic(age), 1 - age
            width = self.line_width * left
            if end is not None:
                canvas.line(x, y, end.x, end.y, color, line_width=2 * width)
            elif flash.reach:
                canvas.circle(x, y, flash.reach * moved, stroke=color, line_width=width, alpha=left)
            else:
                point = canvas.camera.to_screen(x, y)
                with canvas.screen():
                    canvas.text(
                        flash.words, point.x, point.y - self.size / 2 - RISE * moved, color,
                        size=self.size, bold=True, stroke=self.outline, alpha=min(1.0, 3 * left),
                    )  # fmt: skip
