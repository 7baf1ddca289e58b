"""`truetick check`."""

import json
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from truetick.cli.arguments import GameArgument, JsonOption
from truetick.sim.folder import NO_VIEW


def check(
    game: GameArgument,
    matches: Annotated[int, typer.Option(min=1, help="How many matches to play.")] = 3,
    ticks: Annotated[int, typer.Option(min=1, help="The most ticks in each.")] = 900,
    seed: Annotated[int, typer.Option(min=0, max=1 << 52, help="The first match's seed.")] = 1,
    as_json: JsonOption = False,
) -> None:
    """Compile a game, play it at random, and look for faults.

    Each match is rewound at every tick, reloaded from snapshots, drawn, clicked on, and compared
    with CPython. A fault is saved as a replay in the current folder.

    \b
    Examples:
      truetick check mygame
      truetick check mygame --matches 20 --ticks 10000
    """
    from rich.console import Console

    from truetick.bundle import make_bundle
    from truetick.sim.build import build_game
    from truetick.sim.check import check_game

    played, warnings, faults = 0, set(), []
    with Console(stderr=True).status("compiling") as progress:
        build = build_game(game)
        make_bundle(build, rooms=False)  # for its errors: a broken asset, or a misspelt name
        if not build.manifest["view"]["drawn"]:
            warnings.add(NO_VIEW)
        for report in check_game(game, matches, ticks, seed, progress.update):
            played += report.ticks
            warnings.update(f"a command raised, and was undone. {e}" for e in report.command_errors)
            if fault := report.fault:
                path = _save(f"{build.name}-{fault.kind}-{report.seed}", report.replay)
                faults.append({**vars(fault), "seed": report.seed, "replay": str(path)})
                break
    if as_json:
        result = {"ok": not faults, "ticks": played, "faults": faults, "warnings": sorted(warnings)}
        typer.echo(json.dumps(result))
    else:
        _show(game, played, sorted(warnings), faults)
    raise typer.Exit(1 if faults else 0)


def _show(game: str, played: int, warnings: list[str], faults: list[dict[str, Any]]) -> None:
    for warning in warnings[:10]:
        typer.echo(f"warning: {warning}")
    for fault in faults:
        typer.echo(f"{fault['kind']} at tick {fault['tick']}: {fault['detail']}")
        if fault["in_view"]:
            advice = f"To watch it, open it under Replay in `truetick dev {shlex.quote(game)}`."
            typer.echo(f"The match is saved as {fault['replay']}. {advice}")
            continue
        how = ["--pdb"] if fault["kind"] == "crash" else ["--stop-at", str(fault["tick"])]
        typer.echo(f"The match is saved as {fault['replay']}. To step through it:")
        typer.echo(f"  {shlex.join(['truetick', 'verify', game, fault['replay'], *how])}")
    if not faults:
        typer.echo(f"ok: {played:,} ticks rewound, reloaded, drawn and compared with CPython")


def _save(stem: str, replay: bytes) -> Path:
    path, number = Path(f"{stem}.replay"), 1
    while path.exists() and path.read_bytes() != replay:
        number += 1
        path = Path(f"{stem}-{number}.replay")
    path.write_bytes(replay)
    return path
