"""Runs a plain Python script as compiled code."""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path

from truetick.compiler import compile_program
from truetick.sim.instance import Executable, Instance, ProgramError


def run_script(
    path: Path | str, write: Callable[[str], object] | None = None, optimise: bool = True
) -> None:
    """Hands what the script prints to `write`. Raises CompileError or ProgramError."""
    file = Path(path)
    module = compile_program(file.name, file.parent, optimise=optimise)
    try:
        Instance(Executable(module), secrets.randbits(48), write or sys.stdout.write)
    except ProgramError as error:
        if error.kind != "SystemExit" or error.message not in ("", "0"):
            raise
