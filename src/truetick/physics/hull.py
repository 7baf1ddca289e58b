"""Convex shapes: faces, edges and inertia, worked out from a cloud of points."""

from __future__ import annotations

import math
from dataclasses import dataclass

from truetick.engine.space import Vec3
from truetick.physics.matrix import Matrix

MAX_POINTS = 64
FLATNESS = 1e-6  # of the shape's size: points this near a plane are in it


@dataclass
class Face:
    """`corners` index the hull's vertices, anticlockwise as seen from outside."""

    normal: Vec3
    corners: list[int]
    distance: float = 0.0


@dataclass
class Edge:
    """Two vertex indexes, and the indexes of the faces on either side."""

    start: int
    end: int
    left: int
    right: int
    bend: float
    """The cosine of the angle between the two faces' normals."""


class Hull:
    """The smallest convex shape around `points`, moved so that its centre of mass is the origin.

    Make each shape once and share it among bodies. Raises ValueError for more than 64
    points, or for points that all lie in one plane.
    """

    def __init__(self, points: list[Vec3]) -> None:
        if len(points) > MAX_POINTS:
            raise ValueError(f"A hull takes at most {MAX_POINTS} points, not {len(points)}")
        self.faces = _faces(points)
        if len(self.faces) < 4:
            raise ValueError("A hull needs four points that are not in one plane")
        used = sorted({corner for face in self.faces for corner in face.corners})
        self.vertices = [points[index] for index in used]
        for face in self.faces:
            face.corners = [used.index(corner) for corner in face.corners]

        pieces = self._tetrahedra()
        self.volume = sum(volume for volume, _, _, _ in pieces)
        self.centre = Vec3()
        """Where the centre of mass was among the given points."""
        for volume, a, b, c in pieces:
            self.centre += (a + b + c) * (volume / self.volume / 4)
        self.vertices = [vertex - self.centre for vertex in self.vertices]
        for face in self.faces:
            face.distance = face.normal.dot(self.vertices[face.corners[0]])
        self.radius = max(vertex.length for vertex in self.vertices)
        self.inner_radius = min(face.distance for face in self.faces)
        self.edges = _edges(self.faces)
        self.inverse_inertia = self._inertia().symmetric_inverse()

    @staticmethod
    def box(width: float, height: float, depth: float) -> Hull:
        sides = (-0.5, 0.5)
        return Hull(
            [Vec3(x * width, y * height, z * depth) for x in sides for y in sides for z in sides]
        )

    def _tetrahedra(self) -> list[tuple[float, Vec3, Vec3, Vec3]]:
        """The surface's triangles, each with the signed volume between it and the origin."""
        pieces: list[tuple[float, Vec3, Vec3, Vec3]] = []
        for face in self.faces:
            ring = [self.vertices[corner] for corner in face.corners]
            for i in range(2, len(ring)):
                a, b, c = ring[0], ring[i - 1], ring[i]
                pieces.append((a.dot(b.cross(c)) / 6, a, b, c))
        return pieces

    def _inertia(self) -> Matrix:
        """For a mass of 1, from the covariance of the tetrahedra."""
        spread = Matrix.zero()
        for volume, a, b, c in self._tetrahedra():
            for point in (a, b, c, a + b + c):
                spread = spread.plus_outer(point, volume / self.volume / 20)
        trace = spread.x.x + spread.y.y + spread.z.z
        return Matrix(
            Vec3(trace, 0.0, 0.0) - spread.x,
            Vec3(0.0, trace, 0.0) - spread.y,
            Vec3(0.0, 0.0, trace) - spread.z,
        )


def _faces(points: list[Vec3]) -> list[Face]:
    """Every plane through three points that has all the others behind it."""
    faces: list[Face] = []
    size = max([(point - points[0]).length for point in points] + [0.0])
    slack = size * FLATNESS
    for i, a in enumerate(points):
        for j in range(i):
            for k in range(j):
                across = (points[j] - a).cross(points[k] - a)
                if across.length <= slack * size:
                    continue
                for normal in (across.normalized(), -across.normalized()):
                    if any(normal.dot(point - a) > slack for point in points):
                        continue
                    if all((face.normal - normal).length > 1e-4 for face in faces):
                        level = [n for n, p in enumerate(points) if normal.dot(p - a) > -slack]
                        faces.append(Face(normal, _outline(points, level, normal, slack)))
    return faces


def _outline(points: list[Vec3], level: list[int], normal: Vec3, slack: float) -> list[int]:
    """The corners among points in one plane, in order: a string wrapped around them."""
    start = max(level, key=lambda index: (points[index] - points[level[0]]).length)
    corners = [start]
    for _ in level:
        here = points[corners[-1]]
        best = corners[-1]
        for index in level:
            chosen, other = points[best] - here, points[index] - here
            left = chosen.cross(other).dot(normal)
            in_line = math.fabs(left) <= slack * chosen.length
            if other.length > chosen.length + slack if in_line else left < 0.0:
                best = index
        if (points[best] - points[start]).length <= slack:
            break
        corners.append(best)
    # Of points given twice, every face must name the same one.
    return [min(n for n in level if (points[n] - points[c]).length <= slack) for c in corners]


def _edges(faces: list[Face]) -> list[Edge]:
    owners: dict[tuple[int, int], int] = {}
    edges: list[Edge] = []
    for index, face in enumerate(faces):
        start = face.corners[-1]
        for end in face.corners:
            if (end, start) in owners:
                other = owners[end, start]
                edges.append(Edge(start, end, index, other, face.normal.dot(faces[other].normal)))
            owners[start, end] = index
            start = end
    return edges
