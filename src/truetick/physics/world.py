"""A world of bodies, and one step of it: find pairs, wake islands, solve, report."""

from __future__ import annotations

from truetick.engine.space import Vec3
from truetick.physics.bodies import Body, Plane, Solid, Trigger
from truetick.physics.collide import Placed, Touch, overlap, touch_hulls, touch_plane
from truetick.physics.events import Contact, ContactKind, Entered, Exited
from truetick.physics.solver import Pair

SKIN = 0.02  # of a body's radius: nearer than this is still touching
MAX_TURN = 0.6  # radians a step, beyond which contacts found at its start would be stale
MAX_PUSH = 8.0  # radii a second, at which an overlap is undone
STILL = 0.08  # radii a second
SLEEP_AFTER = 0.2  # seconds


class World:
    """Bodies, planes and triggers under one gravity, in any unit of length."""

    def __init__(self, gravity: Vec3 | None = None, *, substeps: int = 4) -> None:
        if substeps < 1:
            raise ValueError("A world needs at least one substep")
        self.gravity = Vec3(0.0, -9.81, 0.0) if gravity is None else gravity
        """Change it at any time: sleeping bodies wake when it has moved by a twentieth."""
        self.substeps = substeps
        self.bodies: list[Body] = []
        self.planes: list[Plane] = []
        self.triggers: list[Trigger] = []
        self._pairs: dict[int, Pair] = {}
        self._numbered = 0
        self._settled_gravity = self.gravity

    def add(self, thing: Body | Plane | Trigger) -> None:
        if isinstance(thing, Trigger):
            self.triggers.append(thing)
            return
        if thing.number != 0:
            raise ValueError("This body or plane is in a world already")
        self._numbered += 1
        thing.number = self._numbered
        if isinstance(thing, Body):
            self.bodies.append(thing)
            thing.wake()
        else:
            self.planes.append(thing)
            self.wake()

    def remove(self, thing: Body | Plane | Trigger) -> None:
        """Take it out, and wake what rested on it. Raises ValueError if it is not here."""
        if isinstance(thing, Trigger):
            self.triggers.remove(thing)
            return
        if isinstance(thing, Body):
            self.bodies.remove(thing)
        else:
            self.planes.remove(thing)
        for key, pair in list(self._pairs.items()):
            if thing.number in (pair.a.number, pair.b.number):
                _wake(pair)
                del self._pairs[key]
        thing.number = 0

    def wake(self) -> None:
        for body in self.bodies:
            body.wake()

    @property
    def asleep(self) -> bool:
        """Whether everything has come to rest."""
        return all(body.asleep for body in self.bodies)

    def step(self, seconds: float) -> list[Contact | Entered | Exited]:
        """Move on by one tick, and return what began or ended in it."""
        if not seconds > 0.0:
            raise ValueError("A step must last more than 0 seconds")
        events: list[Contact | Entered | Exited] = []
        if (self.gravity - self._settled_gravity).length > 0.05 * self._settled_gravity.length:
            self._settled_gravity = self.gravity
            self.wake()
        if not self.asleep:
            self._find_pairs(seconds)
            self._sleep_by_island()
            pairs = [pair for pair in self._pairs.values() if _moving(pair)]
            self._solve([body for body in self.bodies if not body.asleep], pairs, seconds)
            for pair in pairs:
                _report(pair, events)
        for trigger in self.triggers:
            self._sense(trigger, events)
        return events

    def _find_pairs(self, seconds: float) -> None:
        falling = self.gravity.length * seconds
        for body in self.bodies:
            if body.fixed:
                body.velocity = body.spin = Vec3()
            if not body.asleep:
                body.spin = body.spin.limited(MAX_TURN / seconds)
                body.weigh()
            speed = body.velocity.length + falling + body.spin.length * body.shape.radius
            body.reach = speed * seconds + SKIN * body.shape.radius
            body.moved = body.turned = Vec3()

        old = self._pairs
        for pair in old.values():
            _wake_if_support_moved(pair)
        self._pairs = {key: pair for key, pair in old.items() if _sleeping(pair.a, pair.b)}
        if len(self.bodies) > 1:
            self._pair_bodies(old)
        # Planes come last, so that in a squeeze they have the last word.
        for body in self.bodies:
            if body.asleep or body.fixed:
                continue
            for plane in self.planes:
                near = plane.distance(body.position) < body.shape.radius + body.reach
                if near and body.meets(plane):
                    self._keep(old, body, plane, plane.normal, touch_plane(body, plane, body.reach))

    def _pair_bodies(self, old: dict[int, Pair]) -> None:
        """Sweep along x, and look closely only at bodies whose spheres can meet in this step."""
        order = sorted(self.bodies, key=_left)
        placed: dict[int, Placed] = {}
        for index, first in enumerate(order):
            right = first.position.x + first.shape.radius + first.reach
            for later in range(index + 1, len(order)):
                second = order[later]
                if _left(second) > right:
                    break
                between = second.position - first.position
                span = first.shape.radius + second.shape.radius + first.reach + second.reach
                if between.dot(between) > span * span or not first.meets(second):
                    continue
                if _sleeping(first, second) or (first.fixed and second.fixed):
                    continue
                a, b = (first, second) if first.number < second.number else (second, first)
                for body in (a, b):
                    if body.number not in placed:
                        placed[body.number] = Placed(body.shape, body.position, body.rotation)
                normal, touches = touch_hulls(placed[a.number], placed[b.number], a.reach + b.reach)
                self._keep(old, a, b, normal, touches)

    def _keep(
        self, old: dict[int, Pair], a: Body, b: Solid, normal: Vec3, touches: list[Touch]
    ) -> None:
        if touches:
            key = (a.number << 31) + b.number
            pair = old[key] if key in old else Pair(a, b)
            pair.normal, pair.touches = normal, touches
            self._pairs[key] = pair

    def _sleep_by_island(self) -> None:
        """Bodies that lean on each other sleep together, and wake together."""
        parents = list(range(len(self.bodies)))
        for index, body in enumerate(self.bodies):
            body.island = index
        for pair in self._pairs.values():
            other = pair.b
            if isinstance(other, Body) and not pair.a.fixed and not other.fixed:
                parents[_root(parents, pair.a.island)] = _root(parents, other.island)
        restless = [False] * len(parents)
        for body in self.bodies:
            if body.still_for < SLEEP_AFTER:
                restless[_root(parents, body.island)] = True
        for body in self.bodies:
            body.asleep = not restless[_root(parents, body.island)]
            if body.asleep:
                body.velocity = body.spin = Vec3()

    def _solve(self, bodies: list[Body], pairs: list[Pair], seconds: float) -> None:
        slice_ = seconds / self.substeps
        rate = 1.0 / slice_
        fall = self.gravity * slice_
        for pair in pairs:
            pair.prepare()
        for _ in range(self.substeps):
            for body in bodies:
                if not body.fixed:
                    body.velocity = (body.velocity + fall) * (1.0 / (1.0 + slice_ * body.drag))
                    body.spin *= 1.0 / (1.0 + slice_ * body.spin_drag)
            for pair in pairs:
                if pair.pressed:
                    pair.warm_start()
            for pair in pairs:
                pair.solve(rate, MAX_PUSH * pair.a.shape.radius)
            for body in bodies:
                body.moved += body.velocity * slice_
                body.turned += body.spin * slice_
            for pair in pairs:
                if pair.pressed:
                    pair.solve(rate, 0.0)
        # Slower than a few steps of falling is resting, not striking.
        threshold = 3.0 * self.gravity.length * seconds
        for pair in pairs:
            pair.bounce(threshold)
        for body in bodies:
            body.position += body.moved
            body.rotation = body.rotation.turned(body.turned)
            travel = body.moved.length / body.shape.radius + body.turned.length
            body.still_for = body.still_for + seconds if travel < STILL * seconds else 0.0

    def _sense(self, trigger: Trigger, events: list[Contact | Entered | Exited]) -> None:
        volume = Placed(trigger.shape, trigger.position, trigger.rotation)
        inside = [
            body
            for body in self.bodies
            if trigger.mask & body.layer != 0
            and (body.position - trigger.position).length < body.shape.radius + trigger.shape.radius
            and overlap(volume, Placed(body.shape, body.position, body.rotation))
        ]
        before, after = set(trigger.inside), set(inside)
        for body in trigger.inside:
            if body not in after:
                events.append(Exited(trigger, body))
        for body in inside:
            if body not in before:
                events.append(Entered(trigger, body))
        trigger.inside = inside


def _left(body: Body) -> float:
    return body.position.x - body.shape.radius - body.reach


def _root(parents: list[int], index: int) -> int:
    while parents[index] != index:
        parents[index] = parents[parents[index]]
        index = parents[index]
    return index


def _sleeping(a: Body, b: Solid) -> bool:
    return a.asleep and (b.asleep if isinstance(b, Body) else True)


def _moving(pair: Pair) -> bool:
    return not _sleeping(pair.a, pair.b) and pair.a.inverse_mass + pair.b.inverse_mass > 0.0


def _wake_if_support_moved(pair: Pair) -> None:
    """A fixed body joins no island, so its neighbours must be told when it is woken."""
    a, b = pair.a, pair.b
    if isinstance(b, Body) and a.fixed != b.fixed:
        support, load = (a, b) if a.fixed else (b, a)
        if support.still_for == 0.0:
            load.wake()


def _wake(pair: Pair) -> None:
    pair.a.wake()
    other = pair.b
    if isinstance(other, Body):
        other.wake()


def _report(pair: Pair, events: list[Contact | Entered | Exited]) -> None:
    impulse, centre, gap = 0.0, Vec3(), pair.points[0].gap
    for point in pair.points:
        impulse += point.total
        centre += point.position * point.total
        gap = min(gap, point.gap)
    if impulse == 0.0:
        pair.touching = pair.touching and gap < SKIN * pair.a.shape.radius
    elif not pair.touching:
        pair.touching = True
        kind = ContactKind.BODY if isinstance(pair.b, Body) else ContactKind.PLANE
        events.append(Contact(pair.a, pair.b, kind, centre / impulse, pair.normal, impulse))
