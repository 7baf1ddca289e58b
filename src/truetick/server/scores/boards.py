"""Which list of scores a run belongs on, and the three ways to read one."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, select

from truetick.server.accounts.tables import accounts
from truetick.server.games.library import Game
from truetick.server.ids import time_of
from truetick.server.scores import ranking
from truetick.server.scores.tables import boards, entries

Period = Literal["all", "weekly", "daily"]

DAY = 24 * 3600
WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY


@dataclass(frozen=True)
class Board:
    game: str
    name: str
    version: str
    players: int
    period: Period
    ends: int | None

    @cached_property
    def id(self) -> str:
        parts = [self.game, self.name, self.version, self.players, self.period, self.ends]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


class Entry(BaseModel):
    rank: int
    name: str
    account: str
    score: int
    replay: str
    at: int


def period_end(period: Period, moment: int) -> int | None:
    """Days turn at midnight UTC, and weeks on Monday."""
    if period == "daily":
        return moment - moment % DAY + DAY
    if period == "weekly":
        return moment - (moment - _FIRST_MONDAY) % WEEK + WEEK
    return None


def board_at(game: Game, name: str, players: int, period: Period, moment: int) -> Board:
    return Board(game.name, name, game.version, players, period, period_end(period, moment))


def declared_for(game: Game, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The game's boards that take a run with these options."""
    return [
        board
        for board in game.boards.values()
        if all(options.get(name) == value for name, value in board["options"].items())
    ]


def longest_period(declared: Mapping[str, Any]) -> Period:
    periods: tuple[Period, ...] = ("all", "weekly", "daily")
    return next(period for period in periods if period in declared["periods"])


def open_for_writing(connection: Connection, board: Board) -> None:
    if not ranking.lock(connection, board.id):
        columns = ("id", "game", "name", "version", "players", "period", "ends")
        connection.execute(boards.insert(), {name: getattr(board, name) for name in columns})
        ranking.start(connection, board.id)


def best_scores(connection: Connection, game: Game, account: str) -> dict[str, int]:
    """The account's solo, all-time entry on each board."""
    names = {board_at(game, name, 1, "all", 0).id: name for name in game.boards}
    mine = select(entries.c.board, entries.c.score).where(
        entries.c.account == account, entries.c.board.in_(names)
    )
    return {names[row.board]: row.score for row in connection.execute(mine)}


def remove_entries(connection: Connection, account: str, *conditions: Any) -> int:
    """Takes an account off every board that meets the conditions. Gives how many there were."""
    theirs = (
        select(entries.c.board, entries.c.place)
        .join(boards)
        .where(entries.c.account == account, *conditions)
        .order_by(entries.c.board)
    )
    rows = connection.execute(theirs).all()
    for row in rows:
        if ranking.lock(connection, row.board):
            ranking.remove(connection, row.board, account, row.place)
    return len(rows)


# A join would let the planner start from the accounts; a subquery keeps it on the board's index.
_NAME = select(accounts.c.name).where(accounts.c.id == entries.c.account).scalar_subquery()
_ROWS = select(entries, _NAME.label("name")).where(entries.c.board == bindparam("on"))
_BEST_FIRST = _ROWS.order_by(entries.c.place).limit(bindparam("most"))
_TOP = _BEST_FIRST.offset(bindparam("skip"))
_FROM = _BEST_FIRST.where(entries.c.place >= bindparam("at"))
_BEFORE = (
    _ROWS.where(entries.c.place < bindparam("at"))
    .order_by(entries.c.place.desc())
    .limit(bindparam("most"))
)


def top(connection: Connection, board: Board, limit: int, offset: int) -> list[Entry]:
    rows = connection.execute(_TOP, {"on": board.id, "most": limit, "skip": offset}).all()
    return _numbered(rows, offset + 1)


def around(connection: Connection, board: Board, account: str, limit: int) -> list[Entry]:
    """The account's entry, as near the middle as the ends of the board allow."""
    held = ranking.entry_of(connection, board.id, account)
    if held is None:
        return []
    where = {"on": board.id, "at": held[0], "most": limit}
    after = connection.execute(_FROM, where).all()
    room_above = max(limit // 2, limit - len(after))
    above = connection.execute(_BEFORE, where | {"most": room_above}).all()
    first = ranking.rank(connection, board.id, held[0]) - len(above)
    return _numbered([*reversed(above), *after][:limit], first)


def among(connection: Connection, board: Board, people: Sequence[str]) -> list[Entry]:
    """These accounts' entries, ranked among themselves."""
    rows = connection.execute(_ROWS.where(entries.c.account.in_(people)), {"on": board.id})
    return _numbered(sorted(rows, key=lambda row: row.place), 1)


def _numbered(rows: Sequence[Row[Any]], first_rank: int) -> list[Entry]:
    return [
        Entry(
            rank=rank,
            name=row.name,
            account=row.account,
            score=row.score,
            replay=row.replay,
            at=time_of(ranking.when_placed(row.place)),
        )
        for rank, row in enumerate(rows, first_rank)
    ]
