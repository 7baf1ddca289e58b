"""`truetick dev`: play a game while you edit it."""

from typing import Annotated

import typer

from truetick.cli.arguments import GameArgument
from truetick.cli.storage import setup_errors
from truetick.sim.folder import find_game


def dev(
    game: GameArgument,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets a phone in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Play a game while you edit it.

    On each save the page loads the new code and replays your inputs, so you keep your place.

    \b
    Examples:
      truetick dev mygame
      truetick dev . --port 8080
    """
    from truetick.server.dev.app import develop

    with setup_errors():
        develop(find_game(game), host, port, typer.echo)
