"""`truetick loadtest`: bots play against a server."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from truetick.cli.errors import fail
from truetick.server.rooms.bots import Plan, Tally
from truetick.server.rooms.load import LoadError, describe, percentile, playing
from truetick.sim.build import build_game


def loadtest(
    url: Annotated[str, typer.Argument(help="The server, such as http://127.0.0.1:8000")],
    game: Annotated[str, typer.Argument(help="A game that it serves: its name or its folder")],
    rooms: Annotated[int, typer.Option(min=1, max=100_000, help="How many rooms")] = 10,
    players: Annotated[int, typer.Option(min=1, max=256, help="Bots in each room")] = 2,
    seconds: Annotated[float, typer.Option(min=1, max=86_400, help="How long they play")] = 10,
    bot: Annotated[
        str | None,
        typer.Option(help="Play as this bot of the game's, and check hashes; not at random"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON")] = False,
) -> None:
    """Have bots play against a server, each sending two inputs or commands a second.

    Exits with 1 if a bot was turned away or lost, or disagreed with its room.

    Example: truetick loadtest http://127.0.0.1:8000 picnic --rooms 50 --players 4 --seconds 30
    """
    url = (url if "://" in url else f"http://{url}").rstrip("/")
    try:
        plan = Plan(url, asyncio.run(describe(url, Path(game).resolve().name)))
        least, most = plan.info["manifest"]["seats"]
        if not least <= players <= most:
            fail(f"{plan.info['name']} takes from {least} to {most} players in a room.")
        if bot is not None:
            plan.build, plan.bot = build_game(game), bot
            if plan.build.id != plan.info["build"]:
                fail("The server runs another build of this game, so --bot cannot follow it.")
            if bot not in (known := plan.build.manifest["bots"]):
                fail(f"The game has no bot named {bot}. It has: {', '.join(known) or 'none'}.")
        print(f"Seating {rooms * players} bots in {rooms} rooms…", file=sys.stderr)
        tally = asyncio.run(_play(plan, rooms, players, seconds))
    except LoadError as error:
        fail(str(error), status=1)
    figures = _figures(tally, rooms, players, seconds)
    print(json.dumps(figures, indent=2) if as_json else _summary(figures))
    if tally.closures or tally.desyncs or (tally.sent and not tally.delays):
        raise typer.Exit(1)


async def _play(plan: Plan, rooms: int, players: int, seconds: float) -> Tally:
    async with playing(plan, rooms, players) as bots:
        if any(bot.follower.following for bot in bots):
            print(f"Playing for {seconds:g} s…", file=sys.stderr)
            await asyncio.sleep(seconds)
        elif not plan.tally.closures:
            raise LoadError("The server seated no bot in time.")
    return plan.tally


def _figures(tally: Tally, rooms: int, players: int, seconds: float) -> dict[str, Any]:
    marks = {"median": 0.5, "p99": 0.99, "worst": 1.0} if tally.delays else {}
    return {
        "rooms": rooms,
        "players": rooms * players,
        "seconds": seconds,
        "inputs_sent": tally.sent,
        "inputs_relayed": len(tally.delays),
        "relay_ms": {k: round(percentile(tally.delays, at) * 1000, 1) for k, at in marks.items()},
        "bytes_a_second_a_player": round(tally.received_bytes / seconds / rooms / players),
        "results": tally.finished,
        "desyncs": tally.desyncs,
        "disconnections": dict(tally.closures),
    }


def _summary(figures: dict[str, Any]) -> str:
    delays = ", ".join(f"{name} {value} ms" for name, value in figures["relay_ms"].items())
    lines = [
        f"{figures['players']} players in {figures['rooms']} rooms, for {figures['seconds']:g} s",
        f"Inputs          {figures['inputs_sent']} sent, {figures['inputs_relayed']} relayed",
        f"Input to relay  {delays or 'none came back'}",
        f"To each player  {figures['bytes_a_second_a_player']} B/s",
        f"Desyncs         {figures['desyncs']}",
        f"Disconnections  {sum(figures['disconnections'].values())}",
    ]
    lines += [f"  {count} × {reason}" for reason, count in figures["disconnections"].items()]
    return "\n".join(lines)
