"""The transform, alpha, blend and layer that drawing goes through. A `with` restores them."""

import math
from typing import NamedTuple

from truetick.engine.view import drawlist
from truetick.engine.view.drawlist import intern, numbers, put2, put3, put4
from truetick.engine.view.paint import Paint, css


class Saved(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    alpha: float
    blend: str
    depth: int
    clips: int


class Pen:
    """The host is told of a change only when something is drawn with it."""

    def __init__(self) -> None:
        self.a = self.d = 1.0
        self.b = self.c = self.e = self.f = 0.0
        self.alpha = 1.0
        self.blend = ""
        self.depth = 0
        self.pictures = 0
        self._clips = 0
        self._saved: list[Saved] = []
        self._moved = True
        self._sent_alpha = -1.0

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.pop()

    def push(self) -> "Pen":
        self._saved.append(
            Saved(
                self.a, self.b, self.c, self.d, self.e, self.f,
                self.alpha, self.blend, self.depth, self._clips,
            )
        )  # fmt: skip
        return self

    def pop(self) -> None:
        old = self._saved.pop()
        self.reset(old.a, old.b, old.c, old.d, old.e, old.f)
        self.alpha = old.alpha
        if self.blend != old.blend or self._clips != old.clips:
            self.forget()
        self.blend = old.blend
        if self._clips != old.clips:
            self._clips = old.clips
            numbers.append(drawlist.UNCLIP)
        self.on_layer(old.depth)

    def start_frame(self) -> None:
        if self._saved:
            raise RuntimeError("canvas.at(), blend(), screen(), clip() and layer() need a `with`")
        self.forget()

    def forget(self) -> None:
        """The host's state is no longer known: send all of it with the next shape."""
        self._moved = True
        self._sent_alpha = -1.0

    def reset(self, a: float, b: float, c: float, d: float, e: float, f: float) -> "Pen":
        self.a, self.b, self.c, self.d, self.e, self.f = a, b, c, d, e, f
        self._moved = True
        return self

    def place(self, x: float, y: float, angle: float, scale_x: float, scale_y: float) -> "Pen":
        a, b, c, d = self.a, self.b, self.c, self.d
        cos, sin = (math.cos(angle), math.sin(angle)) if angle else (1.0, 0.0)
        return self.reset(
            (a * cos + c * sin) * scale_x, (b * cos + d * sin) * scale_x,
            (c * cos - a * sin) * scale_y, (d * cos - b * sin) * scale_y,
            self.e + a * x + c * y, self.f + b * x + d * y,
        )  # fmt: skip

    def style(self, alpha: float, blend: str) -> "Pen":
        self.alpha *= alpha
        if blend:
            self.blend = blend
            self._sent_alpha = -1.0
        return self

    def clip(self, x: float, y: float, width: float, height: float) -> "Pen":
        self.prepare(1.0)
        self._clips += 1
        numbers.append(drawlist.CLIP)
        put4(x, y, width, height)
        return self

    def on_layer(self, depth: int) -> "Pen":
        if depth != self.depth:
            self.depth = depth
            put2(drawlist.LAYER, float(depth))
            self.forget()
        return self

    def prepare(self, alpha: float) -> None:
        """Bring the host up to date, before a command."""
        if self._moved:
            self._moved = False
            put3(drawlist.MATRIX, self.a, self.b)
            put4(self.c, self.d, self.e, self.f)
        alpha = max(0.0, min(1.0, alpha * self.alpha))
        if alpha != self._sent_alpha:
            self._sent_alpha = alpha
            put3(drawlist.STYLE, alpha, intern(self.blend))

    def shape(
        self, opcode: float, fill: Paint, stroke: Paint, line_width: float, alpha: float
    ) -> None:
        """Start a command that is filled and stroked."""
        self.prepare(alpha)
        inside = intern(css(fill) if fill or stroke else "white")
        put4(opcode, inside, intern(css(stroke)), line_width)
