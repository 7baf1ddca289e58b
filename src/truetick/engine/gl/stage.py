"""One frame of three-dimensional drawing. `web/player/gl/ops.ts` is the reading side."""

from __future__ import annotations

import math
from typing import Final

from truetick.engine.geometry import Vec2
from truetick.engine.gl.camera import Camera, Ray
from truetick.engine.gl.resources import Geometry, Material
from truetick.engine.gl.smoothing import Pose
from truetick.engine.gl.sprites import Batches
from truetick.engine.space import Quaternion, Vec3
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.clock import clock
from truetick.engine.view.drawlist import intern
from truetick.runtime.system import object_id

CAMERA: Final = 0.0  # position, target, up, fov, time, background or -1
AMBIENT: Final = 1.0  # sky, ground, strength, reflections
SUN: Final = 2.0  # direction, colour, strength, radius of its shadows
LAMP: Final = 3.0  # position, colour, strength, reach
MESH: Final = 4.0  # geometry, material, position, rotation, scale, tint, opacity, shadow
UNIFORM: Final = 5.0  # name, size, x, y, z (of the mesh before it)
# 6 is SPRITES, in sprites.py
BLOOM: Final = 7.0  # strength, radius, threshold

ORIGIN: Final = Vec3(0.0, 0.0, 0.0)
UNTURNED: Final = Quaternion(0.0, 0.0, 0.0, 1.0)


class Stage:
    """A view's WebGL layer. Keep one, and draw on it inside `with stage.on(canvas):`."""

    def __init__(self, background: int | None = None) -> None:
        self.camera = Camera()
        self.background = background
        """None lets the layers below show through."""
        self._canvas: Canvas | None = None
        self._depth = -1
        self._numbers: list[float] = []
        self._poses: dict[int, Pose] = {}
        self._width = self._height = 1.0
        self._sprites = Batches()

    def on(self, canvas: Canvas, depth: int = -1) -> Stage:
        """Begin this frame, stacked at `depth` among the canvas's layers: by default, below."""
        self._canvas, self._depth = canvas, depth
        self._width, self._height = canvas.camera.screen_width, canvas.camera.screen_height
        self._numbers.clear()
        return self

    def __enter__(self) -> Stage:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        camera, background = self.camera, self.background
        self._numbers.append(CAMERA)
        self._put(camera.position)
        self._put(camera.target)
        self._put(camera.up)
        self._put(Vec3(camera.fov, clock.time, -1.0 if background is None else float(background)))
        if self._canvas is not None:
            self._canvas.foreign(self._depth, self._sprites.take(), self._numbers)
        self._numbers.clear()
        for key in [key for key, pose in self._poses.items() if pose.frame != clock.frame]:
            del self._poses[key]

    def match_canvas(self, fov: float = 20.0) -> None:
        """Place the camera so that z = 0 is the canvas's world. z grows into the screen."""
        if self._canvas is None:
            raise RuntimeError("match_canvas belongs inside `with stage.on(canvas):`")
        flat = self._canvas.camera
        shaken = flat.to_screen(flat.x, flat.y)
        shake = flat.to_world(shaken.x, shaken.y) - Vec2(flat.x, flat.y)
        middle = flat.to_world(self._width / 2, self._height / 2) - shake
        away = self._height / flat.scale / 2 / math.tan(math.radians(fov) / 2)
        up = Vec3(-flat.turn().y, -flat.turn().x, 0.0)
        self.camera = Camera(
            Vec3(middle.x, middle.y, -away), Vec3(middle.x, middle.y, 0.0), up, fov
        )

    def ray(self, screen: Vec2) -> Ray:
        """For picking: the ray through a point of the screen, in CSS pixels."""
        half = self._height / 2
        return self.camera.ray((screen.x - self._width / 2) / half, 1 - screen.y / half)

    def to_screen(self, point: Vec3) -> Vec2:
        """Where a point is drawn, in CSS pixels."""
        across, upward = self.camera.project(point)
        half = self._height / 2
        return Vec2(self._width / 2 + across * half, (1 - upward) * half)

    def ambient(
        self, sky: int = 0xFFFFFF, ground: int = 0x404040, strength: float = 1.0, *,
        reflections: float = 0.0,
    ) -> None:  # fmt: skip
        """Soft light from the camera's up and down. `reflections` gives metal a room to mirror."""
        self._put(Vec3(AMBIENT, float(sky), float(ground)))
        self._numbers.append(strength)
        self._numbers.append(reflections)

    def sun(
        self, source: Vec3, color: int = 0xFFFFFF, strength: float = 2.0, *, shadows: float = 0.0
    ) -> None:
        """Light from the direction `source`. It casts shadows within `shadows` of the target."""
        self._numbers.append(SUN)
        self._put(source.normalized())
        self._put(Vec3(float(color), strength, shadows))

    def lamp(
        self, position: Vec3, color: int = 0xFFFFFF, strength: float = 2.0, reach: float = 10.0
    ) -> None:
        """Light from a point, which fades to nothing at `reach`."""
        self._numbers.append(LAMP)
        self._put(position)
        self._put(Vec3(float(color), strength, reach))

    def bloom(self, strength: float = 0.8, radius: float = 0.5, threshold: float = 0.7) -> None:
        """Let what is brighter than `threshold` bleed into its surroundings."""
        self._numbers.append(BLOOM)
        self._put(Vec3(strength, radius, threshold))

    def mesh(
        self, geometry: Geometry, material: Material | None, position: Vec3 = ORIGIN,
        rotation: Quaternion = UNTURNED, scale: float | Vec3 = 1.0, *, tint: int = 0xFFFFFF,
        opacity: float = 1.0, shadow: bool = True, key: object = None,
        uniforms: dict[str, float | Vec3] | None = None,
    ) -> None:  # fmt: skip
        """A shape. With no material, a loaded one keeps those of its file.

        `tint` multiplies its colour, and `shadow` says whether it casts one. With a `key` (a game
        object or an int), it moves smoothly between ticks.
        """
        if key is not None:
            pose = self._pose(key if isinstance(key, int) else object_id(key), position, rotation)
            position, rotation = pose.position, pose.rotation
        self._put(Vec3(MESH, geometry.number(), 0.0 if material is None else material.number()))
        self._put(position)
        self._put(Vec3(rotation.x, rotation.y, rotation.z))
        self._numbers.append(rotation.w)
        self._put(scale if isinstance(scale, Vec3) else Vec3(scale, scale, scale))
        self._put(Vec3(float(tint), opacity, float(shadow)))
        if uniforms is not None:
            for name, value in uniforms.items():
                self._put(Vec3(UNIFORM, intern(name), 3.0 if isinstance(value, Vec3) else 1.0))
                self._put(value if isinstance(value, Vec3) else Vec3(value, 0.0, 0.0))

    def sprite(
        self, image: str, x: float, y: float, z: float, size: float, *, angle: float = 0.0,
        tint: int = 0xFFFFFF, opacity: float = 1.0, additive: bool = False,
    ) -> None:  # fmt: skip
        """An image asset, `size` wide, that faces the camera. The image "" is a soft dot.

        Sprites that follow each other with the same image and blend are drawn in one call, so
        tens of thousands are cheap. They are drawn in order, over the meshes behind them.
        """
        self._sprites.add(image, additive, x, y, z, size, angle, tint, opacity)

    def glow(self, position: Vec3, size: float, tint: int = 0xFFFFFF, opacity: float = 1.0) -> None:
        """A soft dot of light."""
        x, y, z = position.x, position.y, position.z
        self.sprite("", x, y, z, size, tint=tint, opacity=opacity, additive=True)

    def _pose(self, key: int, position: Vec3, rotation: Quaternion) -> Pose:
        pose = self._poses.get(key)
        if pose is None:
            pose = self._poses[key] = Pose(position, rotation)
        if pose.frame != clock.frame:
            pose.move(position, rotation, (self.camera.target - self.camera.position).length / 8)
        return pose

    def _put(self, vector: Vec3) -> None:
        self._numbers.append(vector.x)
        self._numbers.append(vector.y)
        self._numbers.append(vector.z)
