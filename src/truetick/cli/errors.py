"""How commands fail: 1 when the program raised or a replay is refused, 2 for a wrong call."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer


def fail(message: str, status: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@contextmanager
def reporting() -> Iterator[None]:
    """Shows the faults of an author's program without a traceback of our own."""
    try:
        yield
    except typer.Exit:
        raise
    except Exception as error:
        from truetick.bundle import BundleError
        from truetick.compiler.errors import CompileError
        from truetick.sim.instance import DeadlineError, ProgramError

        if isinstance(error, (CompileError, BundleError)):
            fail(str(error))
        if isinstance(error, (ProgramError, DeadlineError)):
            fail(str(error), 1)
        raise
