"""What the commands that reach a server's data share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from truetick.cli.errors import fail
from truetick.server.errors import SetupError


def setting(flag: str, help: str, **more: Any) -> Any:
    """An option that the environment can give too: `--max-rooms` is TRUETICK_MAX_ROOMS."""
    variable = "TRUETICK_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(flag, envvar=variable, show_envvar=False, help=help, **more)


DataOption = Annotated[Path, setting("--data", "The folder for SQLite's file.", metavar="DIR")]
DatabaseOption = Annotated[
    str | None, setting("--database", "postgresql://… or mysql://…, not SQLite.", metavar="URL")
]


@contextmanager
def setup_errors() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.strerror}: {error.filename}" if error.filename else str(error))
