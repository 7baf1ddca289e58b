from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from truetick.server import limits
from truetick.server.accounts.tokens import Caller
from truetick.server.dependencies import Before, Body, CallerDep, GameDep, IdempotencyKey, NodeDep
from truetick.server.games.library import Game
from truetick.server.ids import time_of
from truetick.server.progress import profiles, shop
from truetick.server.progress.tables import ledger
from truetick.server.progress.wallet import Wallet
from truetick.server.scores.boards import best_scores

MAX_QUANTITY = 1000
LEDGER_PAGE = 100

router = APIRouter(prefix="/api/games/{game}", tags=["progress"])


class Profile(BaseModel):
    balances: dict[str, int]
    items: dict[str, int]
    achievements: dict[str, int]
    counters: dict[str, int]
    save: Any
    best: dict[str, int]
    for_rules: dict[str, Any]


class Purchase(Body):
    item: str = Field(min_length=1, max_length=100)
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY)
    take_over: bool = False


class LedgerEntry(BaseModel):
    id: str
    asset: str
    change: int
    reason: str
    at: int


class Ledger(BaseModel):
    entries: list[LedgerEntry]


@router.get("/profile")
async def read_profile(node: NodeDep, game: GameDep, caller: CallerDep) -> Profile:
    """Everything that the caller has in this game."""
    return await node.db.read(describe, game, caller)


@router.post("/purchases")
async def purchase(
    node: NodeDep,
    game: GameDep,
    caller: CallerDep,
    body: Purchase,
    idempotency_key: Annotated[str, IdempotencyKey],
) -> Profile:
    """Buys an item, once for each idempotency key."""
    await node.limits.check(limits.PURCHASES, caller.id)

    def buy(connection: Connection) -> Profile:
        order = (body.item, body.quantity, body.take_over)
        shop.buy(connection, game, caller, idempotency_key, *order)
        return describe(connection, game, caller)

    return await node.db.write(buy)


@router.get("/ledger")
async def read_ledger(
    node: NodeDep, game: GameDep, caller: CallerDep, before: Before = None
) -> Ledger:
    """Every change to the caller's wallet, newest first."""
    page = (
        select(ledger)
        .where(ledger.c.account == caller.id, ledger.c.game == game.name)
        .where(ledger.c.id < (before or "g"))
        .order_by(ledger.c.id.desc())
        .limit(LEDGER_PAGE)
    )
    rows = await node.db.read(lambda connection: connection.execute(page).all())
    return Ledger(
        entries=[
            LedgerEntry(id=r.id, asset=r.asset, change=r.delta, reason=r.reason, at=time_of(r.id))
            for r in rows
        ]
    )


def describe(connection: Connection, game: Game, caller: Caller) -> Profile:
    profile = profiles.load(connection, game.name, caller.id)
    amounts = Wallet(connection, game, caller.id).amounts
    return Profile(
        balances={key: amounts[key] for key in game.currencies},
        items={key: amounts[key] for key in game.items if amounts.get(key)},
        achievements=profile.achievements,
        counters=profile.counters,
        save=profile.save,
        best=best_scores(connection, game, caller.id),
        for_rules=profile.for_rules(caller.name, amounts),
    )
