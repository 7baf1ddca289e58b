"""The last transaction of a match: its effects, its replay and its places on the boards."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from truetick.net.checkpoint import Checkpoint
from truetick.net.room import Room
from truetick.server.games.library import Game
from truetick.server.node import Node
from truetick.server.rooms import reports, store
from truetick.server.scores import results
from truetick.sim.replay import Replay
from truetick.sim.simulation import Status


async def conclude(
    node: Node, game: Game, record: store.Record, room: Room, since: int, now: float
) -> list[dict[str, Any]]:
    """Stores the result, deletes the room, and gives each player's line of the results."""
    checkpoint = room.checkpoint(now)
    seated = [room.seating.record(seat) for seat in room.seating.seats.values()]
    checkpoint = replace(checkpoint, departed=checkpoint.departed + seated)
    if room.failure is not None:
        log = await node.db.write(_close, game, record, checkpoint, since)
        ticks = room.referee.logged
        replay = None if room.terms.endless else _replay(game, record, ticks, log)
        await reports.crash(node, record, room.failure, replay)
        return []
    simulation = room.referee.simulation
    status, digest = simulation.status(), simulation.hash()
    return await node.db.write(_rank, game, record, checkpoint, since, status, digest)


def _close(
    connection: Connection, game: Game, record: store.Record, checkpoint: Checkpoint, since: int
) -> bytes:
    store.save(connection, record, game, checkpoint, since)
    log = store.whole_log(connection, record)
    store.delete(connection, record)
    return log


def _rank(
    connection: Connection,
    game: Game,
    record: store.Record,
    checkpoint: Checkpoint,
    since: int,
    status: Status,
    digest: str,
) -> list[dict[str, Any]]:
    log = _close(connection, game, record, checkpoint, since)
    occupants = sorted(checkpoint.occupants)
    players = [results.SeatResult(o.number, o.account, status.scores[o.number]) for o in occupants]
    placings = {}
    if players and not game.manifest["endless"]:
        replay = _replay(game, record, status.tick, log)
        placings = results.record(
            connection,
            game,
            record.id,
            record.options,
            replay,
            digest,
            status.tick,
            players,
            finished=status.finished,
        )
    return [
        {
            "seat": player.seat,
            "name": occupant.name,
            "score": player.score,
            "rank": placings[player.seat].rank if player.seat in placings else None,
        }
        for player, occupant in zip(players, occupants)
    ]


def _replay(game: Game, record: store.Record, ticks: int, log: bytes) -> bytes:
    ticket = {"id": record.id, "game": game.name, "build": game.build.id, "seed": record.seed}
    setup = {"options": record.options, "players": [], "room": True}
    return Replay(ticket | setup, ticks, log).to_bytes()
