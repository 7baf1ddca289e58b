"""One map, and the things on it that a hero can walk up to. Tiled's objects say where they are."""

import random
from dataclasses import dataclass

from truetick import Vec2, tile_map

RATE = 20  # Ticks a second. The waits here are in ticks.
BODY = 4.0
NAMES = {"village": "Vale", "forest": "Whisper Wood", "cave": "The Old Mine"}


@dataclass(frozen=True)
class Breed:
    hp: int
    damage: int
    speed: float  # Pixels a tick.
    sight: float  # At 0, it leaves a hero alone until it is struck.
    loot: str
    coins: int
    xp: int
    reach: float = 18.0
    windup: int = 12


BREEDS = {
    "slime": Breed(14, 3, 1.2, 0, "jelly", 2, 4),
    "boar": Breed(32, 6, 2.4, 44, "tusk", 4, 9),
    "bat": Breed(36, 7, 2.8, 60, "wing", 6, 14),
    "gloomwing": Breed(240, 14, 2.0, 84, "ember", 50, 80, reach=36, windup=20),
}


class Thing:
    def __init__(self, name: str, position: Vec2) -> None:
        self.name = name
        self.position = position
        self.away = 0  # The ticks until it is back, once it is picked or defeated.


class Villager(Thing):
    pass


class Patch(Thing):
    """Something to gather. Its name is the item that it gives."""


class Creature(Thing):
    def __init__(self, name: str, position: Vec2) -> None:
        super().__init__(name, position)
        self.breed = BREEDS[name]
        self.home = self.goal = position
        self.hp = self.breed.hp
        self.foes: list[int] = []  # The seats that it fights. All of them share in its defeat.
        self.windup = 0
        self.resting = 0

    def roam(self) -> None:
        self.goal = self.home + Vec2(random.uniform(-24, 24), random.uniform(-24, 24))


@dataclass(eq=False)
class Loot:
    """An item on the ground. Only its owner sees it, so none can be snatched or copied."""

    item: str
    position: Vec2
    dropped: bool = False  # Until its owner has stepped away; or it would be picked straight up.
    age: int = 0


class Zone:
    def __init__(self, name: str) -> None:
        self.name = name
        self.map = tile_map(name)
        self.doors = self.map.find("door")
        self.fires = [fire.position for fire in self.map.find("fire")]
        self.creatures = [Creature(one.name, one.position) for one in self.map.find("creature")]
        self.things: list[Thing] = [
            Villager(one.name, one.position) for one in self.map.find("npc")
        ]
        self.things.extend(Patch(one.name, one.position) for one in self.map.find("patch"))
        self.things.extend(self.creatures)

    def entrance(self, coming_from: str = "") -> Vec2:
        starts = self.map.find("start")
        return ([one for one in starts if one.name == coming_from] or starts)[0].position

    def beside(self, point: Vec2, seat: int) -> Vec2:
        """A place near a point for each seat, so that newcomers do not hide one another."""
        place = self.map.slide(point, Vec2.from_angle(2.4 * seat, min(seat, 1) * 20), BODY)
        return point if any(door.area.contains(place) for door in self.doors) else place

    def is_open(self, point: Vec2) -> bool:
        """Whether a hero could walk out from there. The map may have changed since a save."""
        start, goal = self.map.cell_at(point), self.map.cell_at(self.entrance())
        return (
            not self.map.is_blocked(point, BODY)
            and self.map.grid.find_path(start, goal) is not None
        )

    def step(self, start: Vec2, goal: Vec2, distance: float) -> Vec2:
        return self.map.slide(start, (goal - start).limited(distance), BODY)

    def by_fire(self, point: Vec2) -> bool:
        return any(point.distance_to(fire) < 56 for fire in self.fires)

    def nearest(self, point: Vec2, within: float) -> int:
        """The number of the nearest thing that is there, or -1."""
        found = -1
        for number, thing in enumerate(self.things):
            distance = thing.position.distance_to(point)
            if distance < within and not thing.away:
                found, within = number, distance
        return found
