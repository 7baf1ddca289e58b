"""Arguments that several commands take."""

from typing import Annotated

import typer

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A folder with game.py, or a bundled game's name.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
