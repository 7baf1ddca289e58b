"""Which part of the world is on the screen."""

import math
import random

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.view import smoothing
from truetick.engine.view.clock import REDUCED_MOTION, clock


class Camera:
    """Maps the world to the screen, at any size, aspect and pixel ratio.

    At first it shows the game's `size`, with (0, 0) at the top left, and y growing downwards.
    """

    def __init__(self, width: float = 800.0, height: float = 600.0) -> None:
        self.x = width / 2
        """The world point at the middle of the play area."""
        self.y = height / 2
        self.zoom = 1.0
        self.angle = 0.0
        """How far the world is turned on the screen, in radians, clockwise."""
        self.field_width = width
        self.field_height = height
        self.fit = "letterbox"
        """With another aspect: "letterbox" adds bars, "expand" shows more, and "cover" less."""
        self.bounds: Rect | None = None
        """A part of the world that the camera never looks beyond."""
        self.whole_pixels = False
        """Draw each world unit with a whole number of device pixels, for pixel art."""
        self.screen_width = width
        """The screen's size in CSS pixels."""
        self.screen_height = height
        self.pixel_ratio = 1.0
        self._top = self._right = self._bottom = self._left = 0.0
        self._goal_x = self._goal_y = self._goal_zoom = 0.0
        self._move_left = self._zoom_left = 0.0
        self._shake = self._shake_fall = self._shake_x = self._shake_y = 0.0
        self._followed = -2

    def look_at(self, x: float, y: float, seconds: float = 0.0) -> None:
        """Centre on a world point, at once or over some seconds."""
        self._goal_x, self._goal_y, self._move_left = x, y, seconds
        if seconds <= 0:
            self.x, self.y = x, y

    def zoom_to(self, zoom: float, seconds: float = 0.0) -> None:
        """Magnify by `zoom`, at once or over some seconds."""
        if zoom <= 0:
            raise ValueError("zoom must be above 0")
        self._goal_zoom, self._zoom_left = zoom, seconds
        if seconds <= 0:
            self.zoom = zoom

    def field_of_view(self, width: float, height: float) -> None:
        """Set how much of the world shows at zoom 1, measured along the screen's edges."""
        if width <= 0 or height <= 0:
            raise ValueError("a field of view must be above 0 each way")
        self.field_width, self.field_height = width, height

    def inset(
        self, top: float = 0.0, right: float = 0.0, bottom: float = 0.0, left: float = 0.0
    ) -> None:
        """Keep the field of view clear of the HUD's bars, whose sizes are in CSS pixels."""
        self._top, self._right, self._bottom, self._left = top, right, bottom, left

    def follow(self, x: float, y: float, lag: float = 0.15, slack: float = 0.0) -> None:
        """Call each frame to trail a point by about `lag` seconds, once it is `slack` away."""
        track = smoothing.track(-1, x, y, self.field_width / 4)
        dx, dy = x + track.offset_x - self.x, y + track.offset_y - self.y
        share = 1.0
        if self._followed == clock.frame - 1 and abs(dx) + abs(dy) < self.field_width * 2:
            dx -= max(-slack, min(slack, dx))
            dy -= max(-slack, min(slack, dy))
            if lag > 0:
                share = 1 - math.exp(-clock.dt / lag)
        self._followed = clock.frame
        self.x += dx * share
        self.y += dy * share
        self._stay_in_bounds()

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Shake by up to `strength` world units, unless the player prefers reduced motion."""
        if strength > self._shake and not clock.flags & REDUCED_MOTION:
            self._shake, self._shake_fall = strength, strength / max(seconds, 0.01)

    @property
    def portrait(self) -> bool:
        """Whether the screen is taller than it is wide."""
        return self.screen_height > self.screen_width

    @property
    def base_scale(self) -> float:
        """CSS pixels for each world unit at zoom 1."""
        across = max(1.0, self.screen_width - self._left - self._right) / self.field_width
        down = max(1.0, self.screen_height - self._top - self._bottom) / self.field_height
        scale = max(across, down) if self.fit == "cover" else min(across, down)
        if self.whole_pixels and scale * self.pixel_ratio > 1:
            return math.floor(scale * self.pixel_ratio) / self.pixel_ratio
        return scale

    @property
    def scale(self) -> float:
        """CSS pixels for each world unit."""
        return self.base_scale * self.zoom

    @property
    def area(self) -> Rect:
        """The part of the screen that is drawn on, in CSS pixels."""
        if self.fit != "letterbox":
            return Rect(0.0, 0.0, self.screen_width, self.screen_height)
        width, height = self.field_width * self.base_scale, self.field_height * self.base_scale
        middle = self._middle()
        return Rect(middle.x - width / 2, middle.y - height / 2, width, height)

    @property
    def visible(self) -> Rect:
        """The smallest rectangle of the world that holds all that shows."""
        area = self.area
        middle = self.to_world(area.x + area.width / 2, area.y + area.height / 2)
        turn = self.turn()
        cos, sin = abs(turn.x) / self.scale, abs(turn.y) / self.scale
        width, height = area.width * cos + area.height * sin, area.width * sin + area.height * cos
        return Rect(middle.x - width / 2, middle.y - height / 2, width, height)

    def to_world(self, x: float, y: float) -> Vec2:
        """The world point under a screen point, which is in CSS pixels."""
        middle, turn, scale = self._middle(), self.turn(), self.scale
        dx, dy = (x - middle.x) / scale, (y - middle.y) / scale
        return Vec2(self.x + dx * turn.x + dy * turn.y, self.y - dx * turn.y + dy * turn.x)

    def to_screen(self, x: float, y: float) -> Vec2:
        """Where a world point is drawn, shake included, in CSS pixels."""
        middle, turn, scale = self._middle(), self.turn(), self.scale
        dx, dy = (x - self.x + self._shake_x) * scale, (y - self.y + self._shake_y) * scale
        return Vec2(middle.x + dx * turn.x - dy * turn.y, middle.y + dx * turn.y + dy * turn.x)

    def turn(self) -> Vec2:
        """The cosine and sine of `angle`."""
        return Vec2(math.cos(self.angle), math.sin(self.angle))

    def advance(self, dt: float) -> None:
        """Move glides and shake on. The engine calls this once a frame."""
        if self._move_left > 0:
            share = _ease(dt, self._move_left)
            self.x += (self._goal_x - self.x) * share
            self.y += (self._goal_y - self.y) * share
            self._move_left -= dt
        if self._zoom_left > 0:
            self.zoom += (self._goal_zoom - self.zoom) * _ease(dt, self._zoom_left)
            self._zoom_left -= dt
        if self._shake > 0 and dt > 0:
            self._shake = max(0.0, self._shake - self._shake_fall * dt)
            self._shake_x = self._shake * (2 * random.random() - 1)
            self._shake_y = self._shake * (2 * random.random() - 1)
        self._stay_in_bounds()

    def _middle(self) -> Vec2:
        return Vec2(
            (self.screen_width + self._left - self._right) / 2,
            (self.screen_height + self._top - self._bottom) / 2,
        )

    def _stay_in_bounds(self) -> None:
        bounds = self.bounds
        if bounds is not None:
            seen = self.visible
            self.x += _push_inside(seen.x, seen.width, bounds.x, bounds.width)
            self.y += _push_inside(seen.y, seen.height, bounds.y, bounds.height)


def _ease(dt: float, left: float) -> float:
    """The share of the remaining way to cover now, on a curve that slows to a stop."""
    rest = max(0.0, left - dt) / left
    return 1 - rest * rest


def _push_inside(start: float, size: float, low: float, room: float) -> float:
    if size >= room:
        return low + (room - size) / 2 - start
    return max(low, min(low + room - size, start)) - start
