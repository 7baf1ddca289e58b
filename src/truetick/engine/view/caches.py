"""Pictures that the host keeps, so that what seldom changes is drawn once."""

import math
from typing import Final

from truetick.engine.geometry import Rect
from truetick.engine.view import drawlist
from truetick.engine.view.camera import Camera
from truetick.engine.view.clock import clock
from truetick.engine.view.drawlist import numbers, put2, put4
from truetick.engine.view.pen import Pen

MAX_SIDE: Final = 4096
KEEP_FRAMES: Final = 240


class Picture:
    def __init__(self, slot: int) -> None:
        self.slot = float(slot)
        self.version = 0
        self.width = self.height = 0
        self.wanted_width = 0
        self.frame = 0
        self.stale = True

    def begin(self, pen: Pen, area: Rect) -> None:
        put4(drawlist.CACHE_BEGIN, self.slot, float(self.width), float(self.height))
        across, down = self.width / area.width, self.height / area.height
        pen.push().reset(across, 0.0, 0.0, down, -area.x * across, -area.y * down)
        pen.alpha, pen.blend = 1.0, ""
        pen.pictures += 1
        pen.forget()

    def end(self, pen: Pen) -> None:
        numbers.append(drawlist.CACHE_END)
        pen.pictures -= 1
        pen.pop()
        pen.forget()
        self.stale = False

    def show(self, pen: Pen, area: Rect) -> None:
        pen.prepare(1.0)
        put2(drawlist.CACHE_DRAW, self.slot)
        put4(area.x, area.y, area.width, area.height)


class Caches:
    def __init__(self) -> None:
        self._pictures: dict[str, Picture] = {}
        self._slots = 0
        self._swept = 0

    def find(self, name: str, area: Rect, version: int, pen: Pen, camera: Camera) -> Picture | None:
        """The picture to show, marked stale if it must be drawn; None if it is out of sight."""
        self._sweep()
        if area.width <= 0 or area.height <= 0 or not _in_sight(area, pen, camera):
            return None
        picture = self._pictures.get(name)
        if picture is None:
            self._slots += 1
            picture = self._pictures[name] = Picture(self._slots)
        scale = math.sqrt(max(pen.a * pen.a + pen.b * pen.b, pen.c * pen.c + pen.d * pen.d))
        scale = min(scale, MAX_SIDE / max(area.width, area.height))
        width, height = max(1, round(area.width * scale)), max(1, round(area.height * scale))
        # While the zoom changes, stretch the old picture; draw it sharp once the zoom rests.
        resized = width != picture.width or height != picture.height
        resting = width == picture.wanted_width
        if picture.stale or version != picture.version or (resized and resting):
            picture.stale = True
            picture.version, picture.width, picture.height = version, width, height
        picture.wanted_width = width
        picture.frame = clock.frame
        return picture

    def _sweep(self) -> None:
        if clock.frame - self._swept >= KEEP_FRAMES:
            for name in [n for n, old in self._pictures.items() if old.frame < self._swept]:
                put2(drawlist.CACHE_FREE, self._pictures.pop(name).slot)
            self._swept = clock.frame


def _in_sight(area: Rect, pen: Pen, camera: Camera) -> bool:
    x, y = area.x + area.width / 2, area.y + area.height / 2
    half_width = camera.screen_width * camera.pixel_ratio / 2
    half_height = camera.screen_height * camera.pixel_ratio / 2
    reach_x = (abs(pen.a) * area.width + abs(pen.c) * area.height) / 2 + half_width
    reach_y = (abs(pen.b) * area.width + abs(pen.d) * area.height) / 2 + half_height
    return pen.pictures > 0 or (
        abs(pen.a * x + pen.c * y + pen.e - half_width) < reach_x
        and abs(pen.b * x + pen.d * y + pen.f - half_height) < reach_y
    )
