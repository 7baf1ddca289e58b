"""`truetick admin`: an operator's actions, on the database of a server that may be running."""

import getpass
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from truetick.cli.arguments import JsonOption
from truetick.cli.storage import DatabaseOption, DataOption, setup_errors
from truetick.server.settings import Settings

if TYPE_CHECKING:
    from truetick.server.operations.moderation import Moderator

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="An id, or an exact name.")]
Game = Annotated[str, typer.Argument(metavar="GAME", help="The game's name.")]

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="""Find, ban or help a player, and read reports. Each action is recorded.

\b
Examples:
  truetick admin find otter --data ./data
  truetick admin ban "Sly Otter 1234" --reason "Abuse in chat"
  truetick admin grant Ann picnic crumbs 500
""",
)


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="An id, or part of a name.")],
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the players that match."""
    with _moderator(data, database) as moderator:
        rows = moderator.find(text)
    _show(rows, as_json, "No player matches.")


@app.command()
def ban(
    player: Player,
    reason: Annotated[str, typer.Option(help="The player is shown this.")] = "no reason given",
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
) -> None:
    """Disconnect a player, and refuse their every request."""
    with _moderator(data, database) as moderator:
        moderator.ban(player, reason)
    typer.echo(f"Banned {player}. Their scores stay unless you use remove-score.")


@app.command()
def unban(
    player: Player, data: DataOption = Settings.data, database: DatabaseOption = None
) -> None:
    """Lift a ban."""
    with _moderator(data, database) as moderator:
        moderator.unban(player)
    typer.echo(f"{player} can play again.")


@app.command()
def reset_password(
    player: Player, data: DataOption = Settings.data, database: DatabaseOption = None
) -> None:
    """Sign a player out everywhere, and print a new password for them."""
    with _moderator(data, database) as moderator:
        password = moderator.reset_password(player)
    typer.echo(password)


@app.command()
def remove_score(
    player: Player,
    game: Game,
    board: Annotated[str | None, typer.Option(help="Only from this board.")] = None,
    replay: Annotated[str | None, typer.Option(help="Only the run with this id.")] = None,
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
) -> None:
    """Take a player off a game's boards."""
    with _moderator(data, database) as moderator:
        removed = moderator.remove_score(player, game, board, replay)
    typer.echo(f"Entries removed: {removed}")


@app.command()
def grant(
    player: Player,
    game: Game,
    item: Annotated[str, typer.Argument(help="The id of an item or a currency.")],
    amount: Annotated[int, typer.Argument(help="To take away, write: -- -5")] = 1,
    data: DataOption = Settings.data,
    database: DatabaseOption = None,
) -> None:
    """Give a player an item or some currency."""
    with _moderator(data, database) as moderator:
        held = moderator.grant(player, game, item, amount)
    typer.echo(f"{player} now has {held} {item}.")


@app.command()
def reports(
    data: DataOption = Settings.data, database: DatabaseOption = None, as_json: JsonOption = False
) -> None:
    """List the oldest open reports."""
    with _moderator(data, database) as moderator:
        rows = moderator.open_reports()
    _show(rows, as_json, "No report is open.")


@app.command()
def resolve(report: str, data: DataOption = Settings.data, database: DatabaseOption = None) -> None:
    """Close a report, by its id."""
    with _moderator(data, database) as moderator:
        moderator.resolve(report)
    typer.echo(f"Closed {report}.")


@app.command()
def log(
    data: DataOption = Settings.data, database: DatabaseOption = None, as_json: JsonOption = False
) -> None:
    """List what operators did, newest first."""
    with _moderator(data, database) as moderator:
        rows = moderator.history()
    _show(rows, as_json, "Nothing has been done yet.")


@contextmanager
def _moderator(data: Path, database: str | None) -> Iterator["Moderator"]:
    from truetick.server.db.engines import database_url
    from truetick.server.operations.moderation import acting

    with setup_errors(), acting(database_url(database, data), getpass.getuser()) as moderator:
        yield moderator


def _show(rows: list[dict[str, Any]], as_json: bool, if_empty: str) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    if as_json or not rows:
        typer.echo(json.dumps(rows) if as_json else if_empty)
        return
    whole = ("id", "account")  # These get copied into other commands.
    columns = [Column(key, overflow="fold", min_width=24 * (key in whole)) for key in rows[0]]
    table = Table(*columns, box=None)
    for row in rows:
        table.add_row(*("" if value is None else str(value) for value in row.values()))
    Console(markup=False, emoji=False, highlight=False).print(table)
