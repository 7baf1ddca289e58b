"""The six solids, and the number on each of their faces."""

import math

from truetick.physics import Hull, Vec3

SIDES = (4, 6, 8, 10, 12, 20)
GOLDEN = (1 + math.sqrt(5)) / 2


class Shape:
    def __init__(self, points: list[Vec3], radius: float) -> None:
        scale = radius / max(point.length for point in points)
        self.hull = Hull([point * scale for point in points])
        faces = self.hull.faces
        self.sides = len(faces)
        self.rest_height = faces[0].distance
        # Opposite faces add up to one more than the sides. A d4 has none, so any order does.
        self.numbers = [0] * self.sides
        for index, face in enumerate(faces):
            if self.numbers[index] == 0:
                self.numbers[index] = min(n for n in range(1, 21) if n not in self.numbers)
                for other, opposite in enumerate(faces):
                    if face.normal.dot(opposite.normal) < -0.999:
                        self.numbers[other] = self.sides + 1 - self.numbers[index]


def signed(x: float, y: float, z: float) -> list[Vec3]:
    """Every point that these coordinates give, with either sign and in rotation."""
    signs = (1.0, -1.0)
    points = [Vec3(x * a, y * b, z * c) for a in signs for b in signs for c in signs]
    turned = [q for p in points for q in (p, Vec3(p.y, p.z, p.x), Vec3(p.z, p.x, p.y))]
    return list(dict.fromkeys(turned))


def trapezohedron() -> list[Vec3]:
    """A zigzag ring between two tips, at the one height that makes each face a flat kite."""
    rise = math.tan(math.pi / 10) ** 2
    turns = [(n * math.pi / 5, rise if n % 2 else -rise) for n in range(10)]
    ring = [Vec3(math.cos(angle), math.sin(angle), z) for angle, z in turns]
    return ring + [Vec3(0, 0, 1), Vec3(0, 0, -1)]


CUBE = signed(1, 1, 1)
SHAPES = {
    4: Shape([corner for corner in CUBE if corner.x * corner.y * corner.z > 0], 1.0),
    6: Shape(CUBE, 0.92),
    8: Shape(signed(1, 0, 0), 0.88),
    10: Shape(trapezohedron(), 0.82),
    12: Shape(CUBE + signed(0, 1 / GOLDEN, GOLDEN), 0.8),
    20: Shape(signed(0, 1, GOLDEN), 0.85),
}
