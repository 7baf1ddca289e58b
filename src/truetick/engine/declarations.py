"""What a game states about itself as data, in lists on its Game class.

The build copies these into the game's manifest, which the server and the pages read.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Control:
    """A named button. `keys` are KeyboardEvent codes, and `gamepad` standard button numbers.

    With `touch` it gets a button on a touch screen, which shows `label`.
    """

    name: str
    keys: Sequence[str] = ()
    gamepad: Sequence[int] = ()
    label: str = ""
    touch: bool = True


@dataclass(frozen=True)
class Axis:
    """A value from -1 to 1: a gamepad's axis, or else the two named controls."""

    name: str
    gamepad: int = -1
    negative: str = ""
    positive: str = ""


@dataclass(frozen=True)
class Pointer:
    """Sends the mouse or finger to the rules; with `path`, every sample of it.

    Points are rounded to `step` world units. The default is about a 1,600th of the game's size.
    """

    path: bool = False
    step: float = 0.0


@dataclass(frozen=True)
class Motion:
    """Sends the device's gravity and acceleration to the rules."""


DEFAULT_CONTROLS = (
    Control("left", keys=["ArrowLeft", "KeyA"], gamepad=[14]),
    Control("right", keys=["ArrowRight", "KeyD"], gamepad=[15]),
    Control("up", keys=["ArrowUp", "KeyW"], gamepad=[12]),
    Control("down", keys=["ArrowDown", "KeyS"], gamepad=[13]),
    Control("fire", keys=["Space"], gamepad=[0, 7]),
)


@dataclass(frozen=True)
class Currency:
    """Something that players earn and spend. A new player has `start` of it."""

    id: str
    name: str
    start: int = 0
    icon: str = ""


@dataclass(frozen=True)
class Item:
    """Something to own. With a `price`, by currency, the store sells it.

    A "consumable" is spent by the rules, an "unlock" is bought once and kept, and a "booster" is
    chosen for one match and charged when that starts.
    """

    id: str
    name: str
    description: str = ""
    price: dict[str, int] = field(default_factory=dict)
    kind: str = "consumable"
    icon: str = ""


@dataclass(frozen=True)
class Achievement:
    """Won by `player.unlock(id)`, or when `counter` reaches `goal` over all of a player's matches.

    The server pays `reward`, by currency or item, the first time.
    """

    id: str
    name: str
    description: str = ""
    counter: str = ""
    goal: int = 1
    reward: dict[str, int] = field(default_factory=dict)
    hidden: bool = False
    icon: str = ""


@dataclass(frozen=True)
class Board:
    """A leaderboard for matches whose options include `options`.

    `order` says whether a "higher" or a "lower" score is better. With `daily_seed`, everyone gets
    the same seed on the same day.
    """

    id: str
    name: str
    order: str = "higher"
    options: dict[str, str | int] = field(default_factory=dict)
    periods: Sequence[str] = ("all", "weekly", "daily")
    daily_seed: bool = False


@dataclass(frozen=True)
class Option:
    """A choice made before a match, among texts or whole numbers. The first is the default."""

    name: str
    values: Sequence[str] | Sequence[int]
    default: str | int | None = None
    label: str = ""
