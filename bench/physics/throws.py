"""Throws the game's own dice, and steps a box of twenty. Compiled with the game's modules."""

from box import LID, UP, Box, anywhere
from shapes import SHAPES

from truetick.physics import Vec3
from truetick.runtime import system
from truetick.runtime.system import export

DT = 1 / 60
GIVE_UP = 60 * 60
box = Box()
pairs: list[float] = []
ticks_taken: list[float] = []
faults = 0


@export
def prepare(sides: int, count: int, aspect: float) -> None:
    global box, pairs, ticks_taken, faults
    box, pairs, ticks_taken, faults = Box(), [0.0] * (sides * sides), [0.0] * (GIVE_UP + 1), 0
    box.fit(aspect)
    for _ in range(count):
        box.add(sides)
    _settle()


def _settle() -> int:
    global faults
    ticks = 0
    while ticks < GIVE_UP and (ticks == 0 or not box.settled):
        box.step(DT)
        ticks += 1
    for die in box.dice:
        inside = all(
            wall.distance(corner) > -0.05 for wall in box.walls for corner in die.corners()
        )
        sunk = die.position.z < SHAPES[die.sides].rest_height - 0.02 or die.position.z > LID
        faults += sunk or not inside or not die.lies_flat
    return ticks


def _throw() -> None:
    before = [die.value for die in box.dice]
    heading = anywhere()
    box.throw(Vec3(heading.x, heading.y, 0) * 14)
    ticks_taken[_settle()] += 1
    for die, value in zip(box.dice, before):
        pairs[(value - 1) * die.sides + die.value - 1] += 1


@export
def throw(times: int) -> list[float]:
    """How often each face followed each other. A throw starts from where the last one lay."""
    for _ in range(times):
        _throw()
        system.end_tick()
    return pairs


@export
def settling() -> list[float]:
    """How many throws took each number of ticks."""
    return ticks_taken


@export
def fault_count() -> int:
    """Dice that came to rest outside the box, sunk or tilted."""
    return faults


@export
def state() -> list[float]:
    """The walls' normals, the camera's height, and each die's place and rotation."""
    numbers = [part for wall in box.walls for part in (wall.normal.x, wall.normal.y, wall.normal.z)]
    numbers.append(box.camera.position.z)
    for die in box.dice:
        p, q = die.position, die.rotation
        numbers += [p.x, p.y, p.z, q.x, q.y, q.z, q.w]
    return numbers


def _kick(turn: int) -> None:
    for n, die in enumerate(box.dice):
        a, b = (n * 7 + turn * 3) % 11 - 5, (n * 5 + turn * 7) % 13 - 6
        die.velocity, die.spin = Vec3(2 * a, 2 * b, 0) + UP * 15, Vec3(3 * b, 3 * a, a + b)
        die.wake()


@export
def tumble(ticks: int) -> None:
    """Every die is kicked twice a second, just as in `peers.mjs`."""
    for tick in range(ticks):
        if tick % 30 == 0:
            _kick(tick // 30)
        box.world.step(DT)
        system.end_tick()
