"""`truetick verify`."""

import json
import sys
from bdb import BdbQuit
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from types import FrameType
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
    stop_at: Annotated[
        int | None,
        typer.Option(min=0, metavar="TICK", help="Open pdb in that tick's update. Implies python."),
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to allow the game.")] = 60.0,
    as_json: JsonOption = False,
) -> None:
    """Replay a file and print the result.

    \b
    Examples:
      truetick verify orbit best.replay
      truetick verify mygame crash.replay --pdb
      truetick verify mygame odd.replay --stop-at 1200
    """
    from truetick.sim.build import build_game
    from truetick.sim.replay import MAX_REPLAY_BYTES, Replay, ReplayError
    from truetick.sim.verify import verify_replay

    try:
        with replay.open("rb") as file:
            data = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        fail(f"Cannot read {replay}: {error.strerror}")
    build = build_game(game, "python" if pdb or stop_at is not None else engine)
    deadline = timeout if build.wasm else None
    if stop_at is not None:
        _stop_in_update(stop_at)
    try:
        verdict = verify_replay(build, Replay.from_bytes(data), None, deadline, sys.stderr.write)
    except BdbQuit:
        return
    except ReplayError as error:
        crash = error.__cause__
        if pdb and crash and crash.__cause__:
            from pdb import post_mortem

            typer.echo(crash, err=True)
            post_mortem(crash.__cause__.__traceback__)
        fail(str(crash or error), 1)
    finally:
        if stop_at is not None:
            sys.setprofile(None)
    if as_json:
        typer.echo(json.dumps(asdict(verdict)))
        return
    typer.echo(f"tick    {verdict.tick} ({'finished' if verdict.finished else 'not finished'})")
    typer.echo(f"scores  {' '.join(map(str, verdict.scores))}")
    if verdict.hash:
        typer.echo(f"hash    {verdict.hash}")


def _stop_in_update(tick: int) -> None:
    from pdb import Pdb

    def watch(frame: FrameType, event: str, value: object) -> None:
        if event == "call" and frame.f_code.co_name == "update" and frame.f_back:
            is_game = frame.f_back.f_globals["__name__"] == "truetick.engine.session"
            if is_game and frame.f_back.f_globals["current"].tick == tick:
                sys.setprofile(None)
                Pdb().set_trace(frame)

    sys.setprofile(watch)
