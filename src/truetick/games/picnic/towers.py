"""What the picnic fights back with."""

import random
from dataclasses import dataclass
from enum import Enum

from bugs import Bug
from lawns import CELL, Cell, center_of

from truetick import Vec2


class Kind(Enum):
    PEA = "pea"
    POPCORN = "popcorn"
    LOLLY = "lolly"
    PEPPER = "pepper"
    KETCHUP = "ketchup"
    LENS = "lens"


class Aim(Enum):
    FIRST = "First"
    LAST = "Last"
    STRONGEST = "Strongest"
    NEAREST = "Nearest"
    RANDOM = "Random"


@dataclass(frozen=True)
class Design:
    name: str
    about: str
    price: int
    damage: tuple[int, int]  # The least and the most.
    reload: float
    reach: float  # In cells, as is `splash`.
    flight: float = 0.0  # The seconds that its shot takes.
    splash: float = 0.0
    chill: float = 0.0
    hits_fliers: bool = True
    pierces: bool = False
    aim: Aim = Aim.FIRST


DESIGNS = {
    Kind.PEA: Design("Pea Shooter", "Cheap and steady", 40, (8, 8), 0.55, 2.1, flight=0.16),
    Kind.POPCORN: Design(
        "Popcorn", "Random damage: a dud or a bang", 70, (2, 50), 1.0, 2.3, flight=0.3
    ),
    Kind.LOLLY: Design("Ice Lolly", "Slows all bugs near it", 60, (2, 2), 1.0, 1.6, chill=0.35),
    Kind.PEPPER: Design(
        "Pepper Mill", "Very fast, at random bugs", 90, (7, 7), 0.16, 1.8, 0.13, aim=Aim.RANDOM
    ),
    Kind.KETCHUP: Design(
        "Ketchup", "Splashes crowds, but not fliers", 110, (28, 28), 1.5, 2.4, 0.45,
        splash=0.95, hits_fliers=False,
    ),
    Kind.LENS: Design(
        "Magnifier", "Burns through armour from afar", 150, (100, 100), 2.0, 3.8,
        pierces=True, aim=Aim.STRONGEST,
    ),
}  # fmt: skip

# By level: what damage is multiplied by, and what the next level costs as a share of the price.
POWER = [1, 2, 4, 8]
UPGRADE_COST = [1.2, 2.6, 5.5]
REFUND = 0.7


class Tower:
    def __init__(self, kind: Kind, cell: Cell, owner: int) -> None:
        self.kind = kind
        self.cell = cell
        self.owner = owner
        self.position = center_of(cell)
        self.level = 0
        self.aim = self.design.aim
        self.spent = self.design.price
        self.reloading = 0.0
        self.facing = Vec2(1.0, 0.0)
        self.squashed = 0

    @property
    def design(self) -> Design:
        return DESIGNS[self.kind]

    @property
    def reach(self) -> float:
        return (self.design.reach + 0.2 * self.level) * CELL

    @property
    def damage(self) -> tuple[int, int]:
        least, most = self.design.damage
        return least * POWER[self.level], most * POWER[self.level]

    @property
    def chill(self) -> float:
        return self.design.chill * (1 + 0.25 * self.level)

    @property
    def upgrade_price(self) -> int | None:
        if self.level == len(UPGRADE_COST):
            return None
        return 5 * round(self.design.price * UPGRADE_COST[self.level] / 5)

    @property
    def refund(self) -> int:
        return int(self.spent * REFUND)

    @property
    def can_aim(self) -> bool:
        return self.design.aim != Aim.RANDOM and self.design.chill == 0

    def bugs_within(self, bugs: list[Bug], point: Vec2, distance: float) -> list[Bug]:
        """The bugs near a point that this tower can hurt."""
        hits_fliers = self.design.hits_fliers
        return [
            bug
            for bug in bugs
            if (bug.position - point).length_squared() <= distance * distance
            and not bug.gone
            and (hits_fliers or not bug.species.flies)
        ]

    def choose(self, bugs: list[Bug]) -> Bug:
        match self.aim:
            case Aim.FIRST:
                return min(bugs, key=lambda bug: bug.distance_left)
            case Aim.LAST:
                return max(bugs, key=lambda bug: bug.distance_left)
            case Aim.STRONGEST:
                return max(bugs, key=lambda bug: bug.hp)
            case Aim.NEAREST:
                return min(bugs, key=lambda bug: (bug.position - self.position).length())
            case Aim.RANDOM:
                return random.choice(bugs)


class Shot:
    """On its way from a tower to a bug. It never misses, but the bug may be gone when it lands."""

    def __init__(self, tower: Tower, target: Bug) -> None:
        self.tower = tower
        self.target = target
        self.seconds_left = tower.design.flight

    @property
    def progress(self) -> float:
        return 1 - self.seconds_left / self.tower.design.flight
