"""The uninvited guests."""

from dataclasses import dataclass

from lawns import CELL, Route

from truetick import Vec2


@dataclass(frozen=True)
class Species:
    sprite: str
    name: str
    about: str
    hp: int
    speed: float  # Cells a second.
    crumbs: int
    armour: int = 0  # Taken off each hit.
    healing: float = 0.0  # The share of its health that returns each second.
    flies: bool = False
    boss: bool = False
    size: float = 52.0

    @property
    def bites(self) -> int:
        """The slices that it eats when it reaches the cake."""
        return 5 if self.boss else 1


ANT = Species("ant", "Ants", "Small, but many", 20, 1.15, 3, size=48)
ROACH = Species("roach", "Roaches", "Fast: chill them", 15, 2.2, 3)
BEETLE = Species("beetle", "Beetles", "Armoured: hit them hard", 46, 0.85, 6, armour=4)
WASP = Species("wasp", "Wasps", "They fly, and cut corners", 20, 1.15, 5, flies=True)
SNAIL = Species("snail", "Snails", "Slow, and they heal", 100, 0.6, 9, healing=0.04, size=58)
SPIDER = Species("spider", "Spiders", "Each hides three more", 48, 1.05, 4, size=58)
SPIDERLING = Species("spider", "Spiderlings", "", 10, 1.7, 1, size=32)
STAG = Species("stag", "King Stag", "An armoured boss", 520, 0.55, 70, armour=5, boss=True, size=96)
QUEEN = Species(
    "queen", "Queen Hornet", "A flying boss", 380, 0.5, 90, flies=True, boss=True, size=100
)


class Bug:
    def __init__(self, species: Species, route: Route, wave: int, toughness: float) -> None:
        self.species = species
        self.wave = wave
        self.route = route
        self.toughness = toughness
        self.hp = self.max_hp = round(species.hp * toughness)
        self.way = route.flight if species.flies else route.walk
        self.position = self.way[0]
        self.heading = Vec2(1.0, 0.0)
        self.passed = 1
        self.distance_left = sum((b - a).length() for a, b in zip(self.way, self.way[1:]))
        self.chill = 0.0  # The share of its speed that it has lost.
        self.chilled_for = 0.0
        self.healed = 0.0

    @property
    def arrived(self) -> bool:
        return self.passed == len(self.way)

    @property
    def gone(self) -> bool:
        return self.hp <= 0 or self.arrived

    def advance(self, dt: float) -> None:
        self.chilled_for = max(0.0, self.chilled_for - dt)
        if self.chilled_for == 0:
            self.chill = 0.0
        self.healed += self.max_hp * self.species.healing * dt
        self.hp = min(self.max_hp, self.hp + int(self.healed))
        self.healed -= int(self.healed)
        self.walk(self.species.speed * CELL * (1 - self.chill) * dt)

    def walk(self, distance: float) -> None:
        self.distance_left -= distance
        while not self.arrived:
            ahead = self.way[self.passed] - self.position
            if ahead.length() > distance:
                self.heading = ahead.normalized()
                self.position += self.heading * distance
                return
            distance -= ahead.length()
            self.position = self.way[self.passed]
            self.passed += 1

    def slow(self, chill: float, seconds: float) -> None:
        self.chill = max(self.chill, chill / 2 if self.species.boss else chill)
        self.chilled_for = seconds

    def hatch(self) -> list["Bug"]:
        """What crawls out when it is squashed."""
        if self.species != SPIDER:
            return []
        young = [Bug(SPIDERLING, self.route, self.wave, self.toughness) for _ in range(3)]
        for number, bug in enumerate(young):
            bug.walk(max(0.0, bug.distance_left - self.distance_left - 18 * number))
        return young
