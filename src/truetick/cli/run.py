"""`truetick run`: compile a plain script and run it."""

import re
import shlex
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from truetick.cli.errors import fail
from truetick.sim.script import run_script

_GAME = re.compile(rb"from truetick import.*?\nclass \w+\(Game\):", re.DOTALL)


def run(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE.py")],
) -> None:
    """Compile a plain script and run it. It prints what `python FILE.py` prints."""
    if file.suffix != ".py":
        raise typer.BadParameter(f"{file} is not a .py file")
    if file.name == "game.py" and _GAME.search(file.read_bytes()):
        fail(f"{file} is a game. To play it: truetick dev {shlex.quote(str(file.parent))}")
    # Python's own handler would wait for the compiled code to return.
    previous = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        run_script(file)
    finally:
        sys.stdout.flush()
        signal.signal(signal.SIGINT, previous)
