"""Small worlds, each of which asserts what physics says of it. They run compiled."""

import math
import random

from truetick.physics import (
    Body,
    Contact,
    ContactKind,
    Entered,
    Exited,
    Hull,
    Plane,
    Quaternion,
    Trigger,
    Vec3,
    World,
)
from truetick.physics.collide import Placed, overlap
from truetick.runtime.system import export

CUBE = Hull.box(1, 1, 1)
UP = Vec3(0, 1, 0)


def floored(*things):
    world = World()
    world.add(Plane(Vec3(), UP))
    for thing in things:
        world.add(thing)
    return world


def run(world, seconds):
    return [event for _ in range(round(seconds * 60)) for event in world.step(1 / 60)]


def somewhere(reach):
    return Vec3(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)) * reach


@export
def a_hull_drops_inner_points_and_knows_its_mass() -> None:
    hull = Hull([corner + Vec3(5, 0, 0) for corner in Hull.box(1, 2, 3).vertices] + [Vec3(5, 0, 0)])
    assert (len(hull.vertices), len(hull.edges), len(hull.faces)) == (8, 12, 6)
    assert math.isclose(hull.volume, 6) and math.isclose(hull.centre.x, 5)
    assert math.isclose(hull.inverse_inertia.x.x, 12 / (2 * 2 + 3 * 3))


@export
def a_fall_follows_gravity() -> None:
    body = Body(CUBE, UP * 100)
    run(floored(body), 2)
    assert abs(body.position.y - (100 - 9.81 * 2)) < 0.1


@export
def a_bounce_keeps_its_share_of_speed() -> None:
    body = Body(CUBE, UP * 5.5, restitution=0.6)
    world, peak = floored(body), 0.0
    run(world, 1.1)
    for _ in range(60):
        world.step(1 / 60)
        peak = max(peak, body.position.y - 0.5)
    assert abs(peak - 5 * 0.6**2) < 0.15
    assert body.spin.length < 0.1


@export
def friction_holds_on_a_gentle_slope_only() -> None:
    for slope, slides in ((0.45, False), (0.55, True)):
        body = Body(CUBE, UP * 0.5)
        world = floored(body)
        world.gravity = Vec3(slope * 10, -10, 0)
        run(world, 2)
        assert (body.position.x > 0.5) if slides else (body.position.x < 0.01)


@export
def a_stack_stands_sleeps_and_falls_when_its_base_goes() -> None:
    stack = [Body(CUBE, Vec3(0.03 * (n % 2), 0.51 + 1.01 * n, 0)) for n in range(6)]
    world = floored(*stack)
    run(world, 5)
    assert world.asleep
    assert (stack[-1].position - UP * 5.5).length < 0.08
    world.remove(stack[0])
    run(world, 5)
    assert stack[1].position.y < 0.55


@export
def nothing_tunnels() -> None:
    for _ in range(100):
        bullet = Body(Hull.box(0.2, 0.2, 0.2), Vec3(-5, 0, 0) + somewhere(1))
        bullet.rotation = Quaternion.around(somewhere(1), 2)
        bullet.velocity = Vec3(random.uniform(50, 900), 0, 0)
        world = World(Vec3())
        world.add(Body(Hull.box(0.02, 60, 60), Vec3(), fixed=True))
        world.add(bullet)
        run(world, 0.15)
        assert bullet.position.x < 0


@export
def a_collision_keeps_momentum() -> None:
    light, heavy = Body(CUBE, Vec3(-2, 0.3, 0)), Body(CUBE, Vec3(), mass=3)
    light.velocity = Vec3(8, 0, 0)
    world = World(Vec3())
    world.add(light)
    world.add(heavy)
    run(world, 1)
    assert heavy.velocity.x > 1
    assert (light.velocity + heavy.velocity * 3 - Vec3(8, 0, 0)).length < 1e-6


@export
def masks_choose_what_meets() -> None:
    shelf = Body(CUBE, UP * 3, fixed=True, layer=2)
    ghost = Body(CUBE, UP * 5, mask=1)
    run(floored(shelf, ghost), 3)
    assert abs(ghost.position.y - 0.5) < 0.02


@export
def a_trigger_reports_one_entry_and_one_exit() -> None:
    gate, body = Trigger(CUBE, UP * 4), Body(CUBE, UP * 8)
    events = [event for event in run(floored(gate, body), 3) if not isinstance(event, Contact)]
    assert len(events) == 2
    assert isinstance(events[0], Entered) and isinstance(events[1], Exited)
    assert events[0].body is body and not gate.inside


@export
def a_contact_is_told_once_a_pair() -> None:
    low, high = Body(CUBE, UP * 0.7, restitution=0), Body(CUBE, UP * 3.5, restitution=0)
    events = [event for event in run(floored(low, high), 4) if isinstance(event, Contact)]
    assert [event.kind for event in events] == [ContactKind.PLANE, ContactKind.BODY]
    assert abs(events[1].point.y - 1) < 0.15
    assert events[1].impulse > events[0].impulse > 0


def apart(a, b):
    """By brute force: some face, or some pair of edges, gives an axis between them."""

    def directions(hull):
        return [hull.vertices[edge.end] - hull.vertices[edge.start] for edge in hull.shape.edges]

    crossed = [one.cross(other) for one in directions(a) for other in directions(b)]
    for axis in a.normals + b.normals + crossed:
        ours, theirs = [axis.dot(v) for v in a.vertices], [axis.dot(v) for v in b.vertices]
        if max(ours) < min(theirs) or max(theirs) < min(ours):
            return True
    return False


@export
def overlap_agrees_with_brute_force() -> None:
    hulls, overlapping = [Hull([somewhere(1) for _ in range(7)]) for _ in range(8)], 0
    for _ in range(600):
        a, b = [
            Placed(random.choice(hulls), somewhere(0.8), Quaternion.around(somewhere(1), 2))
            for _ in range(2)
        ]
        assert overlap(a, b) != apart(a, b)
        overlapping += overlap(a, b)
    assert 100 < overlapping < 500
