from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel

from truetick.server import limits
from truetick.server.dependencies import CallerDep, GameDep, IdempotencyKey, IdPath, NodeDep
from truetick.server.tickets import issuing, uploads

router = APIRouter(prefix="/api", tags=["tickets"])

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Ticket(BaseModel):
    id: str
    game: str
    build: str
    seed: int
    options: dict[str, Any]
    players: list[dict[str, Any]]


@router.post("/games/{game}/tickets")
async def new_ticket(
    node: NodeDep,
    game: GameDep,
    caller: CallerDep,
    body: issuing.Wish | None = None,
    idempotency_key: Annotated[str | None, IdempotencyKey] = None,
) -> Ticket:
    """Starts a solo match, and charges its boosters."""
    await node.limits.check(limits.TICKETS, caller.id)
    wish = body or issuing.Wish()
    return Ticket(**await issuing.issue(node, game, caller, wish, idempotency_key))


@router.put("/tickets/{id}/replay", openapi_extra={"requestBody": {"content": _BYTES}})
async def upload(node: NodeDep, request: Request, caller: CallerDep, id: IdPath) -> uploads.Result:
    """Replays a run, and stores its score. The same upload again gets the same answer."""
    await node.limits.check(limits.UPLOADS, caller.id)
    return await uploads.accept(node, caller, id, await request.body())
