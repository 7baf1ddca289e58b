"""The WebGL layer: meshes, materials, lights, sprites and particles in three dimensions.

    def draw(self, game: Spin, canvas: Canvas) -> None:
        with self.stage.on(canvas) as stage:
            stage.sun(Vec3(1, 2, 3))
            stage.mesh(CUBE, RED, Vec3(), game.rotation)

Like a canvas, a stage is drawn afresh in each frame. The page keeps what that needs on the
graphics card, and frees what is no longer drawn. Colours are numbers, such as 0xFF8800.
three.js is downloaded only by games that import this package.
"""

from truetick.engine.gl.camera import Camera, Ray
from truetick.engine.gl.colors import css, mix, rgb
from truetick.engine.gl.particles import Particles
from truetick.engine.gl.resources import Geometry, Material
from truetick.engine.gl.stage import Stage
from truetick.engine.space import Quaternion, Vec3

__all__ = [
    "Camera",
    "Geometry",
    "Material",
    "Particles",
    "Quaternion",
    "Ray",
    "Stage",
    "Vec3",
    "css",
    "mix",
    "rgb",
]
