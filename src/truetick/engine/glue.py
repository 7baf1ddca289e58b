"""How the engine reaches the author's code. A build replaces this module with real bodies."""

from truetick.engine.commands import Arguments
from truetick.engine.game import Game
from truetick.engine.player import Player


def new_game() -> Game:
    """An instance of the game's class."""
    return Game()


def run_command(game: Game, player: Player, index: int, arguments: Arguments) -> None:
    """Read the arguments of the command with that index, by its annotations, and call it."""


def run_bot(game: Game, player: Player, name: str) -> bytes:
    """The pieces of a log that the named bot, or the first, plays now."""
    return b""
