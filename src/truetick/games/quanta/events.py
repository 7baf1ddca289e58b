"""What the rules tell the view."""

from dataclasses import dataclass

from kinds import Kind
from stroke import Ending
from wares import Bonus

from truetick import Vec2


@dataclass
class Caught:
    position: Vec2
    kind: Kind
    count: int


@dataclass
class Ended:
    position: Vec2
    ending: Ending
    count: int


@dataclass
class Burst:
    position: Vec2
    kind: Kind
    weight: int
    points: int


@dataclass
class PickedUp:
    position: Vec2


@dataclass
class BonusUsed:
    bonus: Bonus


@dataclass
class Balanced:
    seconds_gained: int
