"""What a die looks like: its solid with rounded edges, and the marks on its faces."""

from shapes import SHAPES, Shape

from truetick import Vec2
from truetick.engine.gl import Geometry, Material, Vec3

ROUNDING = {4: 0.05, 6: 0.13, 8: 0.08, 10: 0.07, 12: 0.11, 20: 0.1}
NUMERAL_HEIGHT = {4: 0.36, 6: 0.8, 8: 0.6, 10: 0.44, 12: 0.5, 20: 0.36}
ARC_STEPS = 4
PIP = 10  # In assets/marks.svg, it follows the ten digits.
PIPS = ["4", "26", "246", "0268", "02468", "023568"]  # places on a three by three grid
UNMARKED = Vec2(-1, 0)

RESIN = Material(
    roughness=0.28,
    texture="marks",
    glsl="""
    uniform vec3 body, ink;
    uniform float side_ink;
    void surface(inout Surface s) {
      float mark = s.uv.x < -0.5 ? 0.0 : s.texel.a;
      if (s.uv.x > -0.5 && mark < 0.02) discard;
      mark *= mix(side_ink, 1.0, smoothstep(0.84, 0.94, s.facing));
      s.color = mix(body * (0.7 + 0.55 * noise(s.position * 4.0)), ink, mark);
      s.roughness += 0.5 * mark;
      s.opacity = 1.0;
    }""",
)


class Sculptor:
    """Shrinks a solid, and coats it to its old size: faces stay flat, and the rest turns round."""

    def __init__(self, shape: Shape, pips: bool) -> None:
        self.shape = shape
        self.radius = ROUNDING[shape.sides]
        self.core = [v * (1 - self.radius / shape.rest_height) for v in shape.hull.vertices]
        self.vertices: list[Vec3] = []
        self.normals: list[Vec3] = []
        self.uvs: list[Vec2] = []
        self.triangles: list[tuple[int, int, int]] = []
        self.round_edges()
        for index, face in enumerate(shape.hull.faces):
            self.polygon([self.coat(corner, face.normal) for corner in face.corners])
            self.mark(index, pips)

    def vertex(self, place: Vec3, normal: Vec3, uv: Vec2) -> int:
        self.vertices.append(place)
        self.normals.append(normal)
        self.uvs.append(uv)
        return len(self.vertices) - 1

    def coat(self, corner: int, normal: Vec3) -> int:
        return self.vertex(self.core[corner] + normal * self.radius, normal, UNMARKED)

    def polygon(self, ring: list[int]) -> None:
        for n in range(2, len(ring)):
            a, b, c = self.vertices[ring[0]], self.vertices[ring[n - 1]], self.vertices[ring[n]]
            outward = (b - a).cross(c - a).dot(a) > 0
            second, third = (ring[n - 1], ring[n]) if outward else (ring[n], ring[n - 1])
            self.triangles.append((ring[0], second, third))

    def round_edges(self) -> None:
        faces = self.shape.hull.faces
        tips = []
        for corner in range(len(self.core)):
            outward = Vec3()
            for face in faces:
                outward += face.normal if corner in face.corners else Vec3()
            tips.append(self.coat(corner, outward.normalized()))
        for edge in self.shape.hull.edges:
            left, right = faces[edge.left].normal, faces[edge.right].normal
            arc = [left.lerp(right, n / ARC_STEPS).normalized() for n in range(ARC_STEPS + 1)]
            starts = [self.coat(edge.start, normal) for normal in arc]
            ends = [self.coat(edge.end, normal) for normal in arc]
            for n in range(ARC_STEPS):
                self.polygon([starts[n], starts[n + 1], ends[n + 1], ends[n]])
            self.polygon([tips[edge.start]] + starts)
            self.polygon([tips[edge.end]] + ends)

    def mark(self, index: int, pips: bool) -> None:
        shape = self.shape
        face, number = shape.hull.faces[index], shape.numbers[index]
        centre = face.normal * (face.distance + 0.004)
        spokes = [shape.hull.vertices[corner] - centre for corner in face.corners]
        if shape.sides == 4:  # Each corner shows the number of the face across from it.
            for corner, spoke in zip(face.corners, spokes):
                across = [corner in other.corners for other in shape.hull.faces].index(False)
                self.numeral(shape.numbers[across], centre + spoke * 0.36, face.normal, spoke)
        elif shape.sides != 6:
            self.numeral(number, centre, face.normal, max(spokes, key=lambda v: v.length))
        elif pips:
            up = (spokes[0] + spokes[1]).normalized()
            for place in PIPS[number - 1]:
                offset = up * (int(place) // 3 - 1) + up.cross(face.normal) * (int(place) % 3 - 1)
                size = 0.48 if number == 1 else 0.33
                self.glyph(PIP, centre + offset * 0.255, face.normal, up, size)
        else:
            self.numeral(number, centre, face.normal, spokes[0] + spokes[1])

    def numeral(self, number: int, centre: Vec3, normal: Vec3, up: Vec3) -> None:
        up = (up - normal * up.dot(normal)).normalized()
        right, height, digits = up.cross(normal), NUMERAL_HEIGHT[self.shape.sides], str(number)
        for n, digit in enumerate(digits):
            along = (n - (len(digits) - 1) / 2) * 0.52 * height
            self.glyph(int(digit), centre + right * along, normal, up, height)
        if number in (6, 9) and self.shape.sides > 8:  # A dot tells the two apart.
            self.glyph(PIP, centre + (right * 0.33 - up * 0.32) * height, normal, up, height / 4)

    def glyph(self, cell: int, centre: Vec3, normal: Vec3, up: Vec3, height: float) -> None:
        right, ring = up.cross(normal), []
        for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)):
            place = centre + (right * (0.75 * (x - 0.5)) - up * (y - 0.5)) * height
            ring.append(self.vertex(place, normal, Vec2((cell + x) / (PIP + 1), y)))
        self.polygon(ring)


made: dict[tuple[int, bool], Geometry] = {}


def geometry_of(sides: int, pips: bool) -> Geometry:
    kind = (sides, pips and sides == 6)
    if kind not in made:
        die = Sculptor(SHAPES[sides], pips)
        made[kind] = Geometry.custom(die.vertices, die.triangles, die.normals, die.uvs)
    return made[kind]
