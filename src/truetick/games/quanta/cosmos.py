"""The WebGL backdrop: a nebula, stars, and a grid of spacetime that bends."""

import math
import random

import shaders
from field import AREA

from truetick import Vec2, gl

NIGHT = "#05030f"
GOLD = 0xFFC247
SIDE = 2600.0
BEHIND = 1.2  # the backdrop's distance from the camera, where the field's is 1
RIPPLE_SECONDS = 1.1
# The two colours of the clouds, in each era.
SKIES = [
    (0x8A3CFF, 0x3F8CFF),
    (0xFF3C9E, 0x7A6BFF),
    (0x2F5BFF, 0x2FD6C8),
    (0xFF5A3C, 0xB45CFF),
    (0xE0204A, 0x5A78C8),
    (0xFF8A2A, 0x4FA8FF),
]


def flat(point: Vec2, depth: float = 0.0) -> gl.Vec3:
    return gl.Vec3(point.x, point.y, depth)


class Cosmos:
    def __init__(self) -> None:
        self.sheet = gl.Geometry.plane(SIDE, SIDE)
        self.space = gl.Material(
            lit=False, both_sides=True, texture="clouds", repeat=(2.2, 2.2), glsl=shaders.SPACE
        )
        self.stars = [
            gl.Vec3(random.uniform(-900, 900), random.uniform(-900, 900), random.random() ** 3)
            for _ in range(420)
        ]
        self.deep, self.pale = gl.rgb(SKIES[0][0]), gl.rgb(SKIES[0][1])
        self.warmth = 0.0
        self.well = gl.Vec3()
        self.ripple_at = Vec2(0.0, 0.0)
        self.ripple_age = RIPPLE_SECONDS

    def ripple(self, at: Vec2) -> None:
        self.ripple_at, self.ripple_age = at, 0.0

    def update(self, dt: float, era: int, warmth: float, pressed: Vec2 | None = None) -> None:
        """Ease towards an era's colours, a glow from 0 to 1, and a dent where the pointer is."""
        slow, quick = min(1.0, dt * 2.5), min(1.0, dt * 12)
        deep, pale = SKIES[era % len(SKIES)]
        self.deep = self.deep.lerp(gl.rgb(deep), slow)
        self.pale = self.pale.lerp(gl.rgb(pale), slow)
        self.warmth += (warmth - self.warmth) * slow
        self.ripple_age += dt
        if pressed is None:
            self.well = gl.Vec3(self.well.x, self.well.y, self.well.z * (1 - quick))
        else:
            self.well = flat(pressed - AREA.center, self.well.z + (1 - self.well.z) * quick)

    def draw(self, stage: gl.Stage, time: float, grid_width: float = 0.0) -> None:
        """With a `grid_width`, in world units, the field is marked out."""
        eye, age = stage.camera.position, min(1.0, self.ripple_age / RIPPLE_SECONDS)
        field = gl.Vec3(AREA.width / 2, AREA.height / 2, grid_width)
        uniforms: dict[str, float | gl.Vec3] = {
            "deep": self.deep,
            "pale": self.pale,
            "field": field if grid_width else gl.Vec3(SIDE, SIDE, 1e-6),
            "ripple": flat(self.ripple_at - AREA.center, 620 * age),
            "rippleStrength": (1 - age) * (1 - age),
            "well": self.well,
            "warmth": self.warmth,
        }
        # Pushed back from the eye and enlarged to match, it still lines up with the field.
        place = eye.lerp(flat(AREA.center), BEHIND)
        stage.mesh(self.sheet, self.space, place, scale=BEHIND, uniforms=uniforms)
        for star in self.stars:
            x = (star.x + time * (1 + 5 * star.z)) % 1800 - 900
            at = flat(AREA.center + Vec2(x, star.y))
            stage.glow(at, 6 + 9 * star.z, 0xCFE0FF, 0.6 + 0.35 * math.sin(time * 1.7 + star.y))
