"""All that follows a player from one visit to the next. A new field needs only a default."""

import math
from dataclasses import dataclass, field

from items import ITEMS

from truetick import Refused


@dataclass
class Progress:
    zone: str = "village"
    x: float = 0.0  # At (0, 0), the hero starts from the zone's entrance.
    y: float = 0.0
    hp: int = 30
    xp: int = 0
    coins: int = 5
    bag: dict[str, int] = field(default_factory=lambda: {"stick": 1, "bun": 1})
    worn: dict[str, str] = field(default_factory=lambda: {"weapon": "stick"})
    quests: dict[str, int] = field(default_factory=dict)  # Those under way, with their kills.
    done: list[str] = field(default_factory=list)

    @property
    def level(self) -> int:
        return 1 + int(math.sqrt(self.xp / 20))

    @property
    def max_hp(self) -> int:
        return 24 + 6 * self.level

    @property
    def attack(self) -> int:
        return 1 + self.level + sum(ITEMS[item].attack for item in self.worn.values())

    @property
    def defence(self) -> int:
        return sum(ITEMS[item].defence for item in self.worn.values())

    def count(self, item: str) -> int:
        return self.bag.get(item, 0)

    def wears(self, item: str) -> bool:
        return item in self.worn.values()

    def is_better(self, item: str) -> bool:
        """Whether an item can be worn, and beats what is worn in its place."""
        ware = ITEMS[item]
        if ware.slot not in self.worn:
            return ware.slot != ""
        worn = ITEMS[self.worn[ware.slot]]
        return ware.attack + ware.defence > worn.attack + worn.defence

    def add(self, item: str, count: int = 1) -> None:
        self.bag[item] = self.count(item) + count

    def take(self, item: str, count: int = 1) -> None:
        if self.count(item) < count:
            raise Refused("You do not have that")
        self.bag[item] -= count
        if self.bag[item] == 0:
            del self.bag[item]
            if self.wears(item):
                del self.worn[ITEMS[item].slot]
