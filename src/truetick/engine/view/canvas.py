"""What a view draws with. Angles are in radians, clockwise; lengths are in world units."""

import math
from collections.abc import Callable, Iterable
from typing import Final

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.view import drawlist, smoothing
from truetick.engine.view.caches import Caches
from truetick.engine.view.camera import Camera
from truetick.engine.view.drawlist import intern, numbers, put2, put3, put4
from truetick.engine.view.paint import Paint, css
from truetick.engine.view.pen import Pen

CLOSED: Final = 1.0
CURVED: Final = 2.0
WHOLE_IMAGE: Final = Rect(0.0, 0.0, 0.0, 0.0)


class Canvas:
    """Shapes, text and sprites, in the camera's world coordinates.

    `fill` and `stroke` take a CSS colour, `(red, green, blue)`, or a `linear` or `radial` gradient.
    With neither, a shape is white. What is drawn with a `key` (a game object, a number, a string or
    a tuple) moves smoothly between ticks, eases after a correction, and snaps when it teleports.
    """

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.teleport = (camera.field_width + camera.field_height) / 10
        """A keyed thing that moves further than this in a tick has teleported."""
        self.pen = Pen()
        self._caches: Caches | None = None

    def smooth(self, key: object, x: float, y: float) -> Vec2:
        """Where to draw, in this frame, the thing called `key` that the rules have at (x, y)."""
        if key is None:
            return Vec2(x, y)
        track = smoothing.track(key, x, y, self.teleport)
        return Vec2(x + track.offset_x, y + track.offset_y)

    def smooth_angle(self, key: object, angle: float) -> float:
        """Like `smooth`, for an angle. Use a key of its own, such as `("aim", seat)`."""
        at = self.smooth(key, math.cos(angle), math.sin(angle))
        return math.atan2(at.y, at.x)

    def rect(
        self, x: float, y: float, width: float, height: float, fill: Paint = "", *,
        stroke: Paint = "", line_width: float = 1.0, radius: float = 0.0, alpha: float = 1.0,
        key: object = None,
    ) -> None:  # fmt: skip
        """A rectangle from its top left corner, with corners rounded by `radius`."""
        at = self.smooth(key, x, y)
        self.pen.shape(drawlist.RECT, fill, stroke, line_width, alpha)
        put4(at.x, at.y, width, height)
        numbers.append(radius)

    def circle(
        self, x: float, y: float, radius: float, fill: Paint = "", *,
        stroke: Paint = "", line_width: float = 1.0, alpha: float = 1.0, key: object = None,
    ) -> None:  # fmt: skip
        """A circle around (x, y)."""
        self.ellipse(
            x, y, radius, radius, fill, stroke=stroke, line_width=line_width, alpha=alpha, key=key
        )

    def ellipse(
        self, x: float, y: float, radius_x: float, radius_y: float, fill: Paint = "", *,
        stroke: Paint = "", line_width: float = 1.0, alpha: float = 1.0, key: object = None,
    ) -> None:  # fmt: skip
        """An ellipse around (x, y)."""
        at = self.smooth(key, x, y)
        self.pen.shape(drawlist.ELLIPSE, fill, stroke, line_width, alpha)
        put4(at.x, at.y, radius_x, radius_y)
        put2(0.0, math.tau)

    def arc(
        self, x: float, y: float, radius: float, start: float, end: float, stroke: Paint = "", *,
        fill: Paint = "", line_width: float = 1.0, alpha: float = 1.0, key: object = None,
    ) -> None:  # fmt: skip
        """Part of a circle's edge, from angle `start` to `end`; with `fill`, a slice of it."""
        at = self.smooth(key, x, y)
        self.pen.shape(
            drawlist.ELLIPSE, fill, stroke if stroke or fill else "white", line_width, alpha
        )
        put4(at.x, at.y, radius, radius)
        put2(start, end)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, stroke: Paint = "white", *,
        line_width: float = 1.0, dash: float = 0.0, alpha: float = 1.0, key: object = None,
    ) -> None:  # fmt: skip
        """A straight line with round ends, in dashes of length `dash` if that is given."""
        at = self.smooth(key, x1, y1)
        self.pen.shape(drawlist.PATH, "", stroke, line_width, alpha)
        put3(0.0, dash, 2.0)
        put4(at.x, at.y, x2 + at.x - x1, y2 + at.y - y1)

    def path(
        self, points: Iterable[Vec2 | tuple[float, float]], stroke: Paint = "white", *,
        line_width: float = 1.0, curved: bool = False, dash: float = 0.0, alpha: float = 1.0,
    ) -> None:  # fmt: skip
        """A line through `points` with round joins; `curved` rounds its corners off."""
        self.pen.shape(drawlist.PATH, "", stroke, line_width, alpha)
        _points(points, CURVED if curved else 0.0, dash)

    def polygon(
        self, points: Iterable[Vec2 | tuple[float, float]], fill: Paint = "", *,
        stroke: Paint = "", line_width: float = 1.0, curved: bool = False, alpha: float = 1.0,
    ) -> None:  # fmt: skip
        """A closed shape; `curved` makes it a blob. Move and turn it with `at`."""
        self.pen.shape(drawlist.PATH, fill, stroke, line_width, alpha)
        _points(points, CLOSED + (CURVED if curved else 0.0), 0.0)

    def shape(
        self, data: str, fill: Paint = "", *, stroke: Paint = "", line_width: float = 1.0,
        alpha: float = 1.0,
    ) -> None:  # fmt: skip
        """A shape in SVG's path notation, such as "M0 -9 Q9 0 0 9 Z". Place it with `at`."""
        number = intern(data)
        self.pen.shape(drawlist.SVG_PATH, fill, stroke, line_width, alpha)
        numbers.append(number)

    def text(
        self, text: str | float, x: float, y: float, fill: Paint = "white", *, size: float = 20.0,
        font: str = "", bold: bool = False, align: str = "center", stroke: Paint = "",
        line_width: float = 3.0, alpha: float = 1.0, key: object = None,
    ) -> None:  # fmt: skip
        """Text whose first line is centred on y. `align` is "left", "center" or "right".

        `font` is a font asset's name or a CSS family. `stroke` draws an outline behind it.
        """
        at = self.smooth(key, x, y)
        words, family, side = intern(str(text)), intern(font), intern(align)
        self.pen.shape(drawlist.TEXT, fill, stroke, line_width, alpha)
        put4(words, family, size, float(bold))
        put3(side, at.x, at.y)

    def sprite(
        self, name: str, x: float, y: float, *, width: float = 0.0, height: float = 0.0,
        scale: float = 1.0, angle: float = 0.0, flip_x: bool = False, flip_y: bool = False,
        tint: Paint = "", alpha: float = 1.0, anchor: tuple[float, float] = (0.5, 0.5),
        source: Rect = WHOLE_IMAGE, key: object = None,
    ) -> None:  # fmt: skip
        """The image asset `name`, or its part `source`, with its `anchor` at (x, y).

        One pixel is one world unit, unless `width`, `height` or both are given. `tint` washes a
        colour over it, as strongly as that colour is opaque: "#f008" is half red.
        """
        at = self.smooth(key, x, y)
        image, wash = intern(name), intern(css(tint))
        self.pen.prepare(alpha)
        put4(drawlist.SPRITE, image, wash, float(flip_x + 2 * flip_y))
        put4(at.x, at.y, width, height)
        put4(scale, angle, anchor[0], anchor[1])
        put4(source.x, source.y, source.width, source.height)

    def at(
        self, x: float = 0.0, y: float = 0.0, *, angle: float = 0.0, scale: float = 1.0,
        stretch: float = 1.0, alpha: float = 1.0, blend: str = "", key: object = None,
    ) -> Pen:  # fmt: skip
        """`with canvas.at(x, y, angle=a):` draws a group around that point.

        `stretch` scales along x alone, so -1 mirrors. `blend` is "add", "multiply", "screen",
        "erase" or any of the canvas composite operations.
        """
        at = self.smooth(key, x, y)
        return self.pen.push().place(at.x, at.y, angle, scale * stretch, scale).style(alpha, blend)

    def blend(self, mode: str, alpha: float = 1.0) -> Pen:
        """`with canvas.blend("add"):` makes what it draws glow."""
        return self.pen.push().style(alpha, mode)

    def screen(self) -> Pen:
        """`with canvas.screen():` draws in CSS pixels from the screen's top left corner."""
        ratio = self.camera.pixel_ratio
        return self.pen.push().reset(ratio, 0.0, 0.0, ratio, 0.0, 0.0)

    def clip(self, x: float, y: float, width: float, height: float) -> Pen:
        """`with canvas.clip(...):` draws only inside a rectangle."""
        return self.pen.push().clip(x, y, width, height)

    def layer(self, depth: int) -> Pen:
        """`with canvas.layer(1):` draws above layer 0, the usual one, whatever the order."""
        return self.pen.push().on_layer(depth)

    def cached(
        self, name: str, area: Rect, draw: Callable[["Canvas"], object], version: int = 0
    ) -> None:
        """Show what `draw(canvas)` draws inside `area`, from a picture that is kept.

        `draw` runs again only when `version`, the area's size or the zoom changes. Nothing is
        done while the area is off the screen, and a picture left unused is freed.
        """
        if self._caches is None:
            self._caches = Caches()
        picture = self._caches.find(name, area, version, self.pen, self.camera)
        if picture is not None:
            if picture.stale:
                picture.begin(self.pen, area)
                draw(self)
                picture.end(self.pen)
            picture.show(self.pen, area)

    def foreign(self, depth: int, sprites: list[float], rest: list[float]) -> None:
        """Hand this frame's numbers to the WebGL layer, stacked at `depth`. For the engine."""
        put3(drawlist.FOREIGN, float(depth), float(len(sprites) + len(rest)))
        numbers.extend(sprites)
        numbers.extend(rest)


def _points(points: Iterable[Vec2 | tuple[float, float]], flags: float, dash: float) -> None:
    put3(flags, dash, 0.0)
    start = len(numbers)
    for point in points:
        if isinstance(point, Vec2):
            put2(point.x, point.y)
        else:
            put2(point[0], point[1])
    numbers[start - 1] = (len(numbers) - start) / 2
