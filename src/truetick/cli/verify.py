"""`truetick verify`."""

import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from truetick.cli.arguments import GameArgument, JsonOption
from truetick.cli.errors import fail


class Engine(StrEnum):
    wasm = "wasm"
    python = "python"


def verify(
    game: GameArgument,
    replay: Annotated[Path, typer.Argument(metavar="REPLAY", help="A replay file.")],
    engine: Annotated[
        Engine, typer.Option(help="With python, breakpoint() in the game opens pdb.")
    ] = Engine.wasm,
    pdb: Annotated[
        bool, typer.Option("--pdb", help="Open pdb where the game raises. Implies python.")
    ] = False,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to allow the game.")] = 60.0,
    as_json: JsonOption = False,
) -> None:
    """Replay a file and print the result.

    \b
    Examples:
      truetick verify orbit best.replay
      truetick verify mygame crash.replay --pdb
    """
    from truetick.sim.build import build_game
    from truetick.sim.replay import MAX_REPLAY_BYTES, Replay, ReplayError
    from truetick.sim.verify import verify_replay

    try:
        with replay.open("rb") as file:
            data = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        fail(f"Cannot read {replay}: {error.strerror}")
    build = build_game(game, "python" if pdb else engine)
    deadline = timeout if build.wasm else None
    try:
        verdict = verify_replay(build, Replay.from_bytes(data), None, deadline, sys.stderr.write)
    except ReplayError as error:
        crash = error.__cause__
        if pdb and crash and crash.__cause__:
            from pdb import post_mortem

            typer.echo(crash, err=True)
            post_mortem(crash.__cause__.__traceback__)
        fail(str(crash or error), 1)
    if as_json:
        typer.echo(json.dumps(asdict(verdict)))
        return
    typer.echo(f"tick    {verdict.tick} ({'finished' if verdict.finished else 'not finished'})")
    typer.echo(f"scores  {' '.join(map(str, verdict.scores))}")
    if verdict.hash:
        typer.echo(f"hash    {verdict.hash}")
