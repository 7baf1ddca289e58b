"""The list of commands. Each is imported only when it runs, so that `--help` is quick."""

import importlib
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from truetick.cli.errors import reporting

COMMANDS: dict[str, tuple[str, str, str]] = {  # name: module, function or Typer group, summary
    "new": ("truetick.cli.new", "new", "Start a game in a new folder."),
    "dev": ("truetick.cli.dev", "dev", "Play a game while you edit it."),
    "check": ("truetick.cli.check", "check", "Play a game at random, and look for faults."),
    "build": ("truetick.cli.build", "build", "Make a static site of a game."),
    "serve": ("truetick.cli.serve", "serve", "Run the arcade, with rooms and leaderboards."),
    "verify": ("truetick.cli.verify", "verify", "Replay a file and print the result."),
    "run": ("truetick.cli.run", "run", "Compile a plain script and run it."),
    "loadtest": ("truetick.cli.loadtest", "loadtest", "Send bots to play against a server."),
    "admin": ("truetick.cli.admin", "app", "Find, ban or help a player, and read reports."),
    "backup": ("truetick.cli.backup", "backup", "Copy a server's data to a file."),
    "restore": ("truetick.cli.backup", "restore", "Load a backup into a database."),
}

EXAMPLES = """\b
Examples:
  truetick new mygame && truetick dev mygame
  truetick build mygame -o site
  truetick serve orbit mygame --port 8000
"""


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry[2]) for name, entry in COMMANDS.items()])

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, attribute, _ = COMMANDS[cmd_name]
        found = getattr(importlib.import_module(module), attribute)
        parent = typer.Typer(rich_markup_mode=None)
        if isinstance(found, typer.Typer):
            parent.add_typer(found, name=cmd_name)
        else:
            parent.command(cmd_name)(found)
        return typer.main.get_group(parent).commands[cmd_name]

    def invoke(self, ctx: Any) -> Any:
        with reporting():
            return super().invoke(ctx)


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"truetick {version('truetick')}")
        raise typer.Exit


@app.callback(epilog=EXAMPLES)
def truetick(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Browser games in ordinary Python, with rollback multiplayer and verified scores."""
