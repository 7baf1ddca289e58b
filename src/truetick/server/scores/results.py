"""Stores the result of a match that the server ran: its replay, and its entries on the boards."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select

from truetick.server.accounts import store as accounts
from truetick.server.games.library import Game
from truetick.server.ids import now
from truetick.server.scores import boards, ranking
from truetick.server.scores.tables import replays

_EXISTS = select(replays.c.id).where(replays.c.id == bindparam("match"))
_INSERT = replays.insert()


@dataclass(frozen=True)
class SeatResult:
    seat: int
    account: str
    score: int


@dataclass(frozen=True)
class Placing:
    """Where a player's best run now stands, on the first board that took this one."""

    board: str
    rank: int
    best: int


def record(
    connection: Connection,
    game: Game,
    match: str,
    options: Mapping[str, Any],
    replay: bytes,
    hash: str,
    ticks: int,
    players: Sequence[SeatResult],
    *,
    finished: bool = True,
    ranked: bool = True,
    seeded_at: int | None = None,
) -> dict[int, Placing]:
    """Gives each seat's placing. Recording the same match again changes nothing.

    `seeded_at` is the moment whose daily seed the match used, if it used one.
    """
    present = []
    for player in sorted(players, key=lambda player: player.account):
        account = accounts.try_lock(connection, player.account)
        if account and account.ban_reason is None:
            present.append(player)
    # An unfinished race would beat every finished one.
    declared = [
        board
        for board in boards.declared_for(game, options)
        if ranked and (finished or board["order"] == "higher")
    ]
    lists = _lists(game, declared, len(players), seeded_at)

    if connection.scalar(_EXISTS, {"match": match}) is None:
        row = {
            "id": match,
            "account": present[0].account if len(players) == len(present) == 1 else None,
            "game": game.name,
            "build": game.id,
            "hash": hash,
            "ticks": ticks,
            "players": json.dumps([asdict(player) for player in players]),
            "created": now(),
            "data": replay,
        }
        connection.execute(_INSERT, row)
        for board in sorted(lists, key=lambda board: board.id):  # One order, so no deadlock.
            boards.open_for_writing(connection, board)
            lower_is_better = game.boards[board.name]["order"] == "lower"
            for player in sorted(present, key=lambda player: player.seat):
                place = ranking.new_place(player.score, lower_is_better)
                ranking.offer(connection, board.id, player.account, place, player.score, match)

    placings = {}
    for board in lists[:1]:
        for player in present:
            if held := ranking.entry_of(connection, board.id, player.account):
                rank = ranking.rank(connection, board.id, held[0])
                placings[player.seat] = Placing(board.name, rank, held[1])
    return placings


def _lists(
    game: Game, declared: list[dict[str, Any]], players: int, seeded_at: int | None
) -> list[boards.Board]:
    """The lists that a run goes on, each board's longest period first."""
    lists = []
    periods: tuple[boards.Period, ...] = ("all", "weekly", "daily")
    for board in declared:
        for period in periods:
            moment = seeded_at if period == "daily" and board["daily_seed"] else now()
            if period in board["periods"] and moment is not None:
                lists.append(boards.board_at(game, board["id"], players, period, moment))
    return lists
