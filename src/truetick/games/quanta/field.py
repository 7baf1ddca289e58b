"""The quanta that float about, and the groups that gather and burst."""

import math
import random

from kinds import ANTI, HIGGS, PHOTON, Kind

from truetick import Rect, Vec2

WIDTH, HEIGHT = 900, 560
RADIUS = 20.0
AREA = Rect(0.0, 0.0, WIDTH, HEIGHT)
INSIDE = AREA.inflated(-RADIUS)
FORMING = 0.5  # seconds for which a new quantum cannot be touched
CHARGING = 0.35  # seconds between a group's coming to rest and its burst
GATHER_SPEED = 420.0


class Quantum:
    def __init__(self, kind: Kind, position: Vec2, speed: float) -> None:
        heading = random.uniform(0.0, math.tau)
        self.kind = kind
        self.position = position
        self.velocity = Vec2.from_angle(heading, speed * kind.pace)
        self.age = 0.0
        self.caught = False

    @property
    def free(self) -> bool:
        return not self.caught and self.age >= FORMING

    def float_on(self, dt: float) -> None:
        x, y = self.position.x + self.velocity.x * dt, self.position.y + self.velocity.y * dt
        inside = INSIDE.nearest(Vec2(x, y))
        if inside.x != x:
            self.velocity = Vec2(math.copysign(self.velocity.x, inside.x - x), self.velocity.y)
        if inside.y != y:
            self.velocity = Vec2(self.velocity.x, math.copysign(self.velocity.y, inside.y - y))
        self.position = inside

    def rebound(self, away: Vec2, overlap: float) -> None:
        if not self.caught:
            self.position += away * overlap
            self.velocity -= away * (2 * min(0.0, self.velocity.dot(away)))


class ClosedString:
    """A rare pickup, which stays for a few seconds."""

    REACH = 34.0
    SECONDS = 10.0

    def __init__(self) -> None:
        self.position = Vec2(random.uniform(80, WIDTH - 80), random.uniform(80, HEIGHT - 80))
        self.age = 0.0

    @property
    def left(self) -> float:
        return self.SECONDS - self.age


def weight_of(members: list[Quantum]) -> int:
    return sum(2 if member.kind == HIGGS else 1 for member in members)


class Group:
    """Quanta from one string. They glide to their mean position, stop as they touch, and charge."""

    def __init__(self, kind: Kind, members: list[Quantum]) -> None:
        self.kind = kind
        self.members = members
        self.weight = weight_of(members)
        self.centre = Vec2(
            sum(member.position.x for member in members) / len(members),
            sum(member.position.y for member in members) / len(members),
        )
        self.speed = GATHER_SPEED / len(members) ** 0.35
        self.charge = 0.0
        """From 0 while they glide, to 1 as they burst."""

    def update(self, dt: float) -> None:
        if self.charge == 0.0:
            parted = self._part()
            moved = max([self._glide(member, self.speed * dt) for member in self.members])
            if parted or moved > 0.05:
                return
        self.charge += dt / CHARGING

    def _part(self) -> bool:
        """Push apart any that overlapped when they were caught. Returns whether there were any."""
        parted = False
        for index, one in enumerate(self.members):
            for other in self.members[:index]:
                away, overlap = _overlap(one, other)
                if overlap > 1e-6:
                    one.position += away * (overlap / 2 + 0.3)
                    other.position -= away * (overlap / 2 + 0.3)
                    parted = True
        return parted

    def _glide(self, member: Quantum, step: float) -> float:
        way = self.centre - member.position
        distance = math.hypot(way.x, way.y)
        if distance == 0.0:
            return 0.0
        way, step = way / distance, min(step, distance)
        for other in self.members:
            offset = other.position - member.position
            ahead = offset.dot(way)
            spare = 4 * RADIUS * RADIUS - (offset.dot(offset) - ahead * ahead)
            if ahead > 0.0 and spare > 0.0:
                step = min(step, max(0.0, ahead - math.sqrt(spare)))
        member.position += way * step
        return step


class Field:
    def __init__(self) -> None:
        self.quanta: list[Quantum] = []
        self.groups: list[Group] = []

    def count(self, kind: Kind) -> int:
        return sum(quantum.kind == kind for quantum in self.quanta)

    def sow(self, kind: Kind, count: int, speed: float) -> None:
        """Add a loose trail of one kind, beginning in the emptiest of a few places."""
        at = max([_anywhere() for _ in range(6)], key=self._room_at)
        heading = random.uniform(0.0, math.tau)
        for _ in range(count):
            self.quanta.append(Quantum(kind, at, speed))
            heading += random.uniform(-0.8, 0.8)
            step = Vec2.from_angle(heading, 66.0)
            if not INSIDE.contains(at + step):
                heading += math.pi
                step = -step
            at += step

    def sow_lesson(self, count: int, speed: float) -> None:
        """A gentle curve of photons, for the first string that a player ever draws."""
        for index in range(count):
            self.quanta.append(Quantum(PHOTON, lesson_curve(index / (count - 1)), speed))

    def gather(self, kind: Kind, members: list[Quantum]) -> None:
        self.groups.append(Group(kind, members))
        leaving = set(members)
        self.quanta = [quantum for quantum in self.quanta if quantum not in leaving]

    def update(self, dt: float, pace: float) -> list[Group]:
        """Move everything on, the floating quanta at `pace`. Returns the groups that burst."""
        for quantum in self.quanta:
            quantum.age += dt
            if not quantum.caught:
                quantum.float_on(dt * pace)
        self._jostle()
        for group in self.groups:
            group.update(dt)
        burst = [group for group in self.groups if group.charge >= 1.0]
        if burst:
            self.groups = [group for group in self.groups if group.charge < 1.0]
        return burst

    def matter(self) -> list[Quantum]:
        return [q for q in self.quanta if q.kind != ANTI and q.kind != HIGGS]

    def _jostle(self) -> None:
        quanta = self.quanta
        quanta.sort(key=lambda quantum: quantum.position.x)
        for index, one in enumerate(quanta):
            for later in range(index + 1, len(quanta)):
                other = quanta[later]
                if other.position.x - one.position.x >= 2 * RADIUS:
                    break
                if abs(other.position.y - one.position.y) < 2 * RADIUS:
                    away, overlap = _overlap(one, other)
                    if overlap > 0.0:
                        one.rebound(away, overlap / 2)
                        other.rebound(-away, overlap / 2)

    def _room_at(self, at: Vec2) -> float:
        return min([(q.position - at).dot(q.position - at) for q in self.quanta] + [1e9])


def lesson_curve(share: float) -> Vec2:
    return Vec2(WIDTH * (0.2 + 0.6 * share), HEIGHT * (0.5 - 0.16 * math.sin(share * math.tau)))


def _anywhere() -> Vec2:
    return Vec2(random.uniform(50, WIDTH - 50), random.uniform(50, HEIGHT - 50))


def _overlap(one: Quantum, other: Quantum) -> tuple[Vec2, float]:
    """The direction from `other` to `one`, and how deeply they overlap."""
    away = one.position - other.position
    distance = math.sqrt(away.dot(away))
    return away / distance if distance > 0.0 else Vec2(1.0, 0.0), 2 * RADIUS - distance
