"""Where two shapes touch, or will within a margin.

Two hulls are compared by the separating axis test: the axis with the widest gap is a face's
normal or the cross product of two edges. For a face, the other hull's nearest face is clipped
to it; for edges, the contact is their closest point.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from truetick.engine.space import Quaternion, Vec3
from truetick.physics.bodies import Body, Plane
from truetick.physics.hull import Hull
from truetick.physics.matrix import Matrix

FAR = 1e30
FACE_BIAS = 0.005  # of the radius: a face wins a near tie, since it gives a steadier contact


@dataclass(frozen=True)
class Touch:
    """A point of contact. The gap is negative where the shapes overlap."""

    point: Vec3
    gap: float


class Placed:
    """A hull's vertices and face normals in the world."""

    def __init__(self, shape: Hull, position: Vec3, rotation: Quaternion) -> None:
        turn = Matrix.rotation(rotation)
        self.shape = shape
        self.position = position
        self.vertices = [position + turn.apply(vertex) for vertex in shape.vertices]
        self.normals = [turn.apply(face.normal) for face in shape.faces]


def touch_plane(body: Body, plane: Plane, margin: float) -> list[Touch]:
    height = plane.distance(body.position)
    up = body.rotation.inverse().rotate(plane.normal)
    touches: list[Touch] = []
    for vertex in body.shape.vertices:
        gap = height + up.dot(vertex)
        if gap < margin:
            touches.append(Touch(body.position + body.rotation.rotate(vertex), gap))
    return touches


def overlap(a: Placed, b: Placed) -> bool:
    faces = max(_widest_face(a, b, 0.0)[0], _widest_face(b, a, 0.0)[0])
    return faces < 0.0 and _widest_edges(a, b, faces)[0] < 0.0


def touch_hulls(a: Placed, b: Placed, margin: float) -> tuple[Vec3, list[Touch]]:
    """The normal from `b` to `a`, and the points less than `margin` apart."""
    gap_a, face_a = _widest_face(a, b, margin)
    if gap_a > margin:
        return Vec3(), []
    gap_b, face_b = _widest_face(b, a, margin)
    if gap_b > margin:
        return Vec3(), []
    bias = FACE_BIAS * min(a.shape.radius, b.shape.radius)
    to_beat = max(gap_a, gap_b) + bias
    gap, edge_a, edge_b, axis = _widest_edges(a, b, to_beat)
    if gap > to_beat:
        if gap > margin:
            return Vec3(), []
        return -axis, [Touch(_closest_on_edge(a, edge_a, b, edge_b), gap)]
    if gap_b > gap_a + bias:
        return b.normals[face_b], _clip(b, face_b, a, margin)
    return -a.normals[face_a], _clip(a, face_a, b, margin)


def _widest_face(a: Placed, b: Placed, enough: float) -> tuple[float, int]:
    """The face of `a` that `b` is furthest in front of, or the first with more than `enough`."""
    widest, found = -FAR, 0
    towards = b.position - a.position
    for index, normal in enumerate(a.normals):
        distance = a.shape.faces[index].distance
        if normal.dot(towards) - distance < widest:  # b's centre is nearer than that already
            continue
        lowest = FAR
        for vertex in b.vertices:
            height = normal.dot(vertex)
            if height < lowest:
                lowest = height
        gap = lowest - normal.dot(a.position) - distance
        if gap > widest:
            widest, found = gap, index
            if gap > enough:
                break
    return widest, found


def _promising_edges(hull: Placed, other: Placed, least: float) -> list[int]:
    """The edges that could have a gap above `least`, even if `other` were only its inner ball."""
    towards = other.position - hull.position
    faces, enough = hull.shape.faces, least + other.shape.inner_radius
    edges: list[int] = []
    for index, edge in enumerate(hull.shape.edges):
        left = hull.normals[edge.left].dot(towards) - faces[edge.left].distance
        right = hull.normals[edge.right].dot(towards) - faces[edge.right].distance
        height, bend = max(left, right), edge.bend
        if min(left, right) > bend * height:  # The centre is nearest to the edge itself.
            squared = left * left + right * right - 2 * bend * left * right
            height = math.sqrt(squared / (1 - bend * bend))
        if height > enough:
            edges.append(index)
    return edges


def _widest_edges(a: Placed, b: Placed, least: float) -> tuple[float, int, int, Vec3]:
    """The pair of edges with the widest gap above `least`, and the axis from `a` to `b`."""
    widest, found_a, found_b, found_axis = least, 0, 0, Vec3()
    edges_a = _promising_edges(a, b, least)
    if not edges_a:
        return widest, found_a, found_b, found_axis
    edges_b = _promising_edges(b, a, least)
    for index_a in edges_a:
        edge_a = a.shape.edges[index_a]
        left, right = a.normals[edge_a.left], a.normals[edge_a.right]
        start = a.vertices[edge_a.start]
        along_a = a.vertices[edge_a.end] - start
        for index_b in edges_b:
            # Only edges whose arcs of normals cross on the unit sphere can be nearest.
            edge_b = b.shape.edges[index_b]
            side = b.normals[edge_b.left].dot(along_a)
            if side * b.normals[edge_b.right].dot(along_a) >= 0.0:
                continue
            along_b = b.vertices[edge_b.end] - b.vertices[edge_b.start]
            other_side = right.dot(along_b)
            if left.dot(along_b) * other_side >= 0.0 or side * other_side >= 0.0:
                continue
            axis = along_a.cross(along_b)
            if axis.dot(axis) < 1e-8 * along_a.dot(along_a) * along_b.dot(along_b):
                continue
            axis = axis.normalized()
            if axis.dot(start - a.position) < 0.0:
                axis = -axis
            gap = axis.dot(b.vertices[edge_b.start] - start)
            if gap > widest:
                widest, found_a, found_b, found_axis = gap, index_a, index_b, axis
    return widest, found_a, found_b, found_axis


def _closest_on_edge(a: Placed, index_a: int, b: Placed, index_b: int) -> Vec3:
    edge_a, edge_b = a.shape.edges[index_a], b.shape.edges[index_b]
    start_a, start_b = a.vertices[edge_a.start], b.vertices[edge_b.start]
    along_a, along_b = a.vertices[edge_a.end] - start_a, b.vertices[edge_b.end] - start_b
    across = along_b.cross(along_a.cross(along_b))
    fraction = across.dot(start_b - start_a) / across.dot(along_a)
    return start_a + along_a * min(1.0, max(0.0, fraction))


def _clip(a: Placed, face: int, b: Placed, margin: float) -> list[Touch]:
    """The part of `b`'s nearest face that lies over a face of `a`."""
    normal = a.normals[face]
    nearest, lowest = 0, FAR
    for index, other in enumerate(b.normals):
        if other.dot(normal) < lowest:
            nearest, lowest = index, other.dot(normal)
    polygon = [b.vertices[corner] for corner in b.shape.faces[nearest].corners]
    corners = a.shape.faces[face].corners
    start = a.vertices[corners[-1]]
    for corner in corners:
        end = a.vertices[corner]
        polygon = _behind(polygon, start, (end - start).cross(normal))
        start = end
    touches = [Touch(p, normal.dot(p - start)) for p in polygon if normal.dot(p - start) < margin]
    if touches:
        return touches
    # Corner to corner, nothing lies over the face, yet a fast pair must still be held apart.
    tip = min(b.vertices, key=lambda vertex: normal.dot(vertex))
    return [Touch(tip, normal.dot(tip - start))]


def _behind(polygon: list[Vec3], origin: Vec3, outward: Vec3) -> list[Vec3]:
    kept: list[Vec3] = []
    if not polygon:
        return kept
    previous = polygon[-1]
    was = outward.dot(previous - origin)
    for point in polygon:
        height = outward.dot(point - origin)
        if was * height < 0.0:
            kept.append(previous.lerp(point, was / (was - height)))
        if height <= 0.0:
            kept.append(point)
        previous, was = point, height
    return kept
