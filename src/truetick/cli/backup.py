"""`truetick backup` and `truetick restore`."""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from truetick.cli.storage import DatabaseOption, DataOption, setup_errors
from truetick.server.settings import Settings


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make.")],
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
) -> None:
    """Copy a server's data to a file. The server may be running.

    \b
    Example:
      truetick backup monday.backup --data ./data
    """
    from truetick.server.db.engines import database_url
    from truetick.server.operations.backups import back_up

    with setup_errors():
        back_up(database_url(database, data), file, _progress)
    typer.echo(f"Wrote {file}. It holds the server's keys, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `truetick backup`.")],
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Delete what is there.")] = False,
) -> None:
    """Load a backup into a database of any kind. The server may be running.

    \b
    Example:
      truetick restore monday.backup --database postgresql://db/truetick
    """
    from truetick.server.db.engines import database_url, make_data_folder
    from truetick.server.operations import backups

    with setup_errors():
        if database is None and file.is_file():
            make_data_folder(data)
        backups.restore(file, database_url(database, data), replace, getpass.getuser(), _progress)
    typer.echo(f"Restored {file}.")


def _progress(table: str, rows: int) -> None:
    if rows:
        typer.echo(f"{rows:>12,} {table}", err=True)
