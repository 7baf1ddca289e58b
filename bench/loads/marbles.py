"""A collision grid: marbles are filed by cell each tick, and bounce off their neighbours."""

from collections import defaultdict
from dataclasses import dataclass
from math import sqrt

from dice import Dice

SIZE = 640
CELL = 16


@dataclass
class Marble:
    number: int
    x: float
    y: float
    vx: float
    vy: float
    radius: float


class Tray:
    def __init__(self) -> None:
        roll = Dice(61).roll
        self.marbles = [
            Marble(i, roll(SIZE), roll(SIZE), roll(40) / 10 - 2, roll(40) / 10 - 2, 4 + roll(4))
            for i in range(800)
        ]
        self.hits = 0


def collide(a: Marble, b: Marble) -> bool:
    dx, dy = b.x - a.x, b.y - a.y
    reach = a.radius + b.radius
    squared = dx * dx + dy * dy
    if squared >= reach * reach or squared == 0:
        return False
    distance = sqrt(squared)
    nx, ny = dx / distance, dy / distance
    closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
    if closing > 0:
        a.vx -= closing * nx
        a.vy -= closing * ny
        b.vx += closing * nx
        b.vy += closing * ny
    return True


def start() -> Tray:
    return Tray()


def step(tray: Tray) -> None:
    grid: dict[tuple[int, int], list[Marble]] = defaultdict(list)
    for m in tray.marbles:
        if not 0 <= m.x + m.vx < SIZE:
            m.vx = -m.vx
        if not 0 <= m.y + m.vy < SIZE:
            m.vy = -m.vy
        m.x += m.vx
        m.y += m.vy
        grid[int(m.x // CELL), int(m.y // CELL)].append(m)
    for m in tray.marbles:
        column, row = int(m.x // CELL), int(m.y // CELL)
        for x in range(column - 1, column + 2):
            for y in range(row - 1, row + 2):
                for other in grid.get((x, y), ()):
                    if other.number > m.number and collide(m, other):
                        tray.hits += 1


def checksum(tray: Tray) -> int:
    return tray.hits * 1000 + sum(int(m.x) + int(m.y) for m in tray.marbles)
