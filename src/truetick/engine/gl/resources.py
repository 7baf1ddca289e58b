"""Shapes and materials. Each travels as a recipe: text that `web/player/gl/` builds it from.

Make them once, not in every frame. One that goes undrawn is freed, and built again if it returns.
"""

from __future__ import annotations

from truetick.engine.geometry import Vec2
from truetick.engine.space import Vec3
from truetick.engine.view.clock import clock
from truetick.engine.view.drawlist import intern

PRECISION = 10000.0  # numbers in a recipe are whole ten-thousandths


def _numbers(values: list[float]) -> str:
    return ",".join([str(round(value * PRECISION)) for value in values])


def _vectors(vectors: list[Vec3]) -> str:
    return _numbers([value for v in vectors for value in (v.x, v.y, v.z)])


class Resource:
    def __init__(self, recipe: str) -> None:
        self._recipe = recipe
        self._number = 0.0
        self._frame = -1

    def number(self) -> float:
        """What stands for the recipe in this frame's draw list. For the engine."""
        if self._frame != clock.frame:
            self._frame, self._number = clock.frame, intern(self._recipe)
        return self._number


class Geometry(Resource):
    """A shape around the origin. Make one with the static methods."""

    @staticmethod
    def box(width: float = 1.0, height: float = 1.0, depth: float = 1.0) -> Geometry:
        return Geometry("box|" + _numbers([width, height, depth]))

    @staticmethod
    def plane(width: float = 1.0, height: float = 1.0) -> Geometry:
        """A rectangle that faces along z."""
        return Geometry("plane|" + _numbers([width, height]))

    @staticmethod
    def sphere(radius: float = 1.0, segments: int = 32) -> Geometry:
        return Geometry("sphere|" + _numbers([radius, float(segments)]))

    @staticmethod
    def cylinder(radius: float = 1.0, height: float = 1.0) -> Geometry:
        """It stands along y."""
        return Geometry("cylinder|" + _numbers([radius, height]))

    @staticmethod
    def torus(radius: float = 1.0, thickness: float = 0.3) -> Geometry:
        """A ring around z."""
        return Geometry("torus|" + _numbers([radius, thickness]))

    @staticmethod
    def knot(
        radius: float = 1.0, thickness: float = 0.2, turns: int = 2, loops: int = 3
    ) -> Geometry:
        """A closed tube that goes `turns` times around z, and `loops` times through the middle."""
        return Geometry("knot|" + _numbers([radius, thickness, float(turns), float(loops)]))

    @staticmethod
    def load(name: str) -> Geometry:
        """An OBJ or glTF (.gltf or .glb) asset. It appears once it has been read."""
        return Geometry("file|" + name)

    @staticmethod
    def custom(
        vertices: list[Vec3],
        triangles: list[tuple[int, int, int]],
        normals: list[Vec3] | None = None,
        uvs: list[Vec2] | None = None,
    ) -> Geometry:
        """Triangles of vertex indexes, anticlockwise as seen from outside.

        Without `normals`, those of the triangles at each vertex are averaged. In `uvs`, (0, 0)
        is the texture's top left corner.
        """
        normals, uvs = normals or [], uvs or []
        if len(normals) not in (0, len(vertices)) or len(uvs) not in (0, len(vertices)):
            raise ValueError("normals and uvs need one entry for each vertex")
        indexes = [index for triangle in triangles for index in triangle]
        if any(not 0 <= index < len(vertices) for index in indexes):
            raise ValueError("a triangle names a vertex that does not exist")
        parts = [
            _vectors(vertices),
            _vectors(normals),
            _numbers([value for uv in uvs for value in (uv.x, uv.y)]),
            ",".join([str(index) for index in indexes]),
        ]
        return Geometry("custom|" + "|".join(parts))


class Material(Resource):
    """How a surface looks. `texture` names an image asset, which is tiled `repeat` times.

    One that is not `lit` ignores lights. `blend` is "opaque", "alpha" or "add". `glow` makes it
    give off that many times its own colour.

    `glsl` defines `void surface(inout Surface s)`, which may change `s.color`, `s.opacity`,
    `s.roughness`, `s.metalness`, `s.glow` (a vec3) and `s.height` (bumps). It may read
    `s.position` (on the unmoved shape), `s.uv`, `s.texel`, `s.facing` (1 head on, 0 at the rim),
    `tint`, `time`, `noise(vec3)` and `fbm(vec3)`, and declare `float` and `vec3` uniforms, which
    `Stage.mesh` sets.
    """

    def __init__(
        self,
        color: int = 0xFFFFFF,
        *,
        roughness: float = 0.6,
        metalness: float = 0.0,
        glow: float = 0.0,
        texture: str = "",
        repeat: tuple[float, float] = (1.0, 1.0),
        lit: bool = True,
        blend: str = "opaque",
        both_sides: bool = False,
        glsl: str = "",
    ) -> None:
        if blend not in ("opaque", "alpha", "add"):
            raise ValueError('blend is "opaque", "alpha" or "add", not "' + blend + '"')
        values = [roughness, metalness, glow, repeat[0], repeat[1], float(lit), float(both_sides)]
        super().__init__("\n".join([str(color), _numbers(values), blend, texture, glsl]))
