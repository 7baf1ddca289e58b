"""The class that holds a game's rules."""

from __future__ import annotations

from collections.abc import Callable

from truetick.engine import declared
from truetick.engine.events import Emitter
from truetick.engine.player import Player
from truetick.engine.state import current
from truetick.engine.timers import Timers


class Game(Emitter, Timers):
    """The rules: shared by every player, rewound, and verified. Subclass it once in `game.py`.

    `__init__` takes no arguments and need not call `super`. Options can be read there; players
    join after it. These class attributes describe the game, and each is optional:

        title          the class's name     description    one line for the arcade
        size           (800, 600)           tick_rate      60 updates a second
        seats          (1, 1), least and most
        rules_version  1; raise it to start new boards
        endless        False; True for a world that never finishes
        zones          names of an endless game's maps; a room's is `option("zone")`
        controls       Control, Axis, Pointer and Motion; DEFAULT_CONTROLS
        options, currencies, items, achievements     lists of declarations
        boards         one board of high scores; [] for none
        save_format    a dataclass whose fields all have defaults
    """

    title = ""
    size: tuple[float, float] = (800, 600)
    tick_rate = 60
    seats = (1, 1)

    tick = 0
    """How many updates have run: 0 in the first."""
    players: list[Player] = []
    """Everyone in the match, in seat order."""
    finished = False
    dt = 1 / declared.TICK_RATE
    """The seconds in one tick."""

    def join(self, player: Player) -> None:
        """Called when a player takes a seat, at any tick. Raise Refused to turn them away."""

    def leave(self, player: Player) -> None:
        """Called when a player leaves for good. They are no longer in `players`."""

    def update(self) -> None:
        """Called once a tick, after that tick's commands and timers."""

    def finish(self) -> None:
        """End the match with this tick. Each player's `score` is their result."""
        self.finished = current.finished = True

    def option(self, name: str) -> str:
        """The value of one of the game's options in this match."""
        if name not in current.options:
            raise ValueError("The game declares no option named " + name)
        return current.options[name]

    def option_int(self, name: str) -> int:
        """The value of an option whose values are numbers, or False and True."""
        return int(Game.option(self, name))

    def in_room(self) -> bool:
        """Whether the match is played online in a room, rather than alone."""
        return current.in_room

    def add_bot(self, bot: str | Callable[..., object] = "") -> None:
        """Seat a `@bot`, or the game's first, before the next tick, if a seat is free."""
        if not declared.HAS_BOTS:
            raise ValueError("The game has no bot. Put @bot above a function")
        name = bot if isinstance(bot, str) else bot.__name__
        if name and name not in declared.BOTS:
            raise ValueError(name + " is not among the game's bots: " + ", ".join(declared.BOTS))
        current.waiting_bots.append(name)
