"""What the rules announce to the view."""

from dataclasses import dataclass

from truetick import Vec2


@dataclass
class Hit:
    at: Vec2
    damage: int
    on_hero: bool


@dataclass
class Defeated:
    at: Vec2


@dataclass
class Found:
    seat: int
    item: str


@dataclass
class Healed:
    at: Vec2
    amount: int


@dataclass
class News:
    """A turn in one hero's fortunes: a quest, a level or a fall."""

    seat: int
    headline: str
    byline: str
    good: bool = True
