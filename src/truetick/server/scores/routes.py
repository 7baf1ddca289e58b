import json
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from truetick.server.accounts.tables import accounts
from truetick.server.dependencies import GameDep, NodeDep, VisitorDep, not_signed_in
from truetick.server.errors import ApiError
from truetick.server.games.library import Game, base_url
from truetick.server.ids import now
from truetick.server.scores import boards, ranking
from truetick.server.scores.tables import replays
from truetick.server.social import relations

MAX_PAGE = 100
MAX_OFFSET = 10_000

router = APIRouter(prefix="/api", tags=["scores"])

ReplayId = Annotated[str, Path(pattern="^[!-~]{1,64}$")]


class BoardQuery(BaseModel):
    board: str | None = Field(None, max_length=100)
    period: boards.Period | None = None
    players: int = Field(1, ge=1, le=1024)
    version: str | None = Field(None, max_length=100, description="The rules version")
    view: Literal["top", "around", "friends"] = "top"
    limit: int = Field(20, ge=1, le=MAX_PAGE)
    offset: int = Field(0, ge=0, le=MAX_OFFSET)


class Leaderboard(BaseModel):
    board: str
    period: boards.Period
    players: int
    version: str
    ends: int | None
    total: int
    entries: list[boards.Entry]


class Seat(BaseModel):
    seat: int
    name: str


class ReplayInfo(BaseModel):
    id: str
    game: str
    build: str
    base: str
    hash: str
    ticks: int
    at: int
    scores: list[int]
    players: list[Seat]


@router.get("/games/{game}/leaderboard")
async def leaderboard(
    node: NodeDep, game: GameDep, caller: VisitorDep, query: Annotated[BoardQuery, Query()]
) -> Leaderboard:
    """Each player's best run. The views `around` and `friends` need a token."""
    board = _choose(game, query)

    def read(connection: Connection) -> tuple[int, list[boards.Entry]]:
        if query.view == "top":
            entries = boards.top(connection, board, query.limit, query.offset)
        elif caller is None:
            raise not_signed_in()
        elif query.view == "around":
            entries = boards.around(connection, board, caller.id, query.limit)
        else:
            circle = [caller.id, *relations.friends_of(connection, caller.id)]
            entries = boards.among(connection, board, circle)
            return len(entries), entries[query.offset : query.offset + query.limit]
        return ranking.total(connection, board.id), entries

    total, entries = await node.db.read(read)
    return Leaderboard(
        board=board.name,
        period=board.period,
        players=board.players,
        version=board.version,
        ends=board.ends,
        total=total,
        entries=entries,
    )


def _choose(game: Game, query: BoardQuery) -> boards.Board:
    if query.board:
        candidates = [game.boards[query.board]] if query.board in game.boards else []
    else:
        candidates = boards.declared_for(game, game.default_options) or list(game.boards.values())
    if not candidates:
        known = ", ".join(game.boards) or "none"
        raise ApiError(404, "no_such_board", f"There is no such board. This game has: {known}.")
    declared = candidates[0]
    period = query.period or boards.longest_period(declared)
    if period not in declared["periods"]:
        known = ", ".join(declared["periods"])
        raise ApiError(404, "no_such_board", f"This board has only these periods: {known}.")
    board = boards.board_at(game, declared["id"], query.players, period, now())
    return replace(board, version=query.version) if query.version else board


@router.get("/replays/{id}")
async def replay_info(node: NodeDep, id: ReplayId) -> ReplayInfo:
    """What a viewer needs to play a replay: its build's files are under `base`."""
    return await node.db.read(_info, id)


@router.get("/replays/{id}/data", response_class=Response)
async def replay_data(node: NodeDep, id: ReplayId) -> Response:
    """The replay file, as `truetick verify` reads it."""
    row = await node.db.read(_find, id, replays.c.data)
    headers = {"Cache-Control": "public, max-age=3600", "Content-Disposition": "attachment"}
    return Response(row.data, media_type="application/gzip", headers=headers)


def _find(connection: Connection, replay: str, *columns: Any) -> Any:
    row = connection.execute(select(*columns).where(replays.c.id == replay)).first()
    if row is None:
        message = "There is no such replay. One that is on no board is kept for only a week."
        raise ApiError(404, "no_such_replay", message)
    return row


def _info(connection: Connection, replay: str) -> ReplayInfo:
    row = _find(connection, replay, *(column for column in replays.c if column.name != "data"))
    seats = json.loads(row.players)
    ids = [seat["account"] for seat in seats]
    people = connection.execute(
        select(accounts.c.id, accounts.c.name).where(accounts.c.id.in_(ids))
    )
    names = {person.id: person.name for person in people}
    return ReplayInfo(
        id=row.id,
        game=row.game,
        build=row.build,
        base=base_url(row.build),
        hash=row.hash,
        ticks=row.ticks,
        at=row.created,
        scores=[seat["score"] for seat in seats],
        players=[
            Seat(seat=seat["seat"], name=names.get(seat["account"], "A former player"))
            for seat in seats
        ],
    )
