"""What the rules announce. Rewards, sound and sparkle all follow from these."""

from dataclasses import dataclass

from bugs import Bug
from towers import Kind, Tower

from truetick import Vec2


@dataclass
class Built:
    """A tower was placed, or has reached a new level."""

    tower: Tower
    seat: int


@dataclass
class Sold:
    at: Vec2
    refund: int


@dataclass
class Fired:
    tower: Tower
    target: Vec2


@dataclass
class Landed:
    kind: Kind
    at: Vec2
    damage: int


@dataclass
class Squashed:
    bug: Bug


@dataclass
class Bitten:
    slices: int


@dataclass
class Swatted:
    seat: int


@dataclass
class WaveStarted:
    number: int
    bonus: int  # For calling it early.


@dataclass
class WaveCleared:
    number: int


@dataclass
class CakeEaten:
    pass
