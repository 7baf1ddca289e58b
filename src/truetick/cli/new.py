"""`truetick new`."""

import re
import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from truetick.cli.errors import fail

TEMPLATES = Path(__file__).parents[1] / "templates"


class Template(StrEnum):
    solo = "solo"
    multiplayer = "multiplayer"


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    template: Annotated[Template, typer.Option(help="The game to start from.")] = Template.solo,
) -> None:
    """Start a game in a new folder, with a test.

    \b
    Examples:
      truetick new mygame
      truetick new party --template multiplayer
    """
    source = TEMPLATES / template
    title = " ".join(re.findall(r"[^\W_]+", folder.resolve().name)).title() or "My Game"
    try:
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            fail(f"{folder} already holds files. Name a new or an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path in source.glob("*.py"):
            text = re.sub(r'title = ".*"', f'title = "{title}"', path.read_text("utf-8"), count=1)
            # pytest cannot collect two files of one name, so each game's test has its own.
            name = path.name.replace("test_game", "test_" + title.lower().replace(" ", "_"))
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        fail(f"Cannot make a game in {folder}: {error.strerror}.")
    place = shlex.quote(str(folder))
    typer.echo(f"Made {title} in {folder}. The rules are in game.py, and the screen in view.py.\n")
    typer.echo(f"  truetick dev {place}    play it while you edit")
    typer.echo(f"  truetick check {place}  look for faults")
    typer.echo(f"  pytest {place}          run its tests")
