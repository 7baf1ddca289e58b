"""Starts a solo match: its seed, its options, and a copy of what the player owns."""

import hmac
import json
import secrets
from typing import Any

from pydantic import Field
from sqlalchemy import Connection, bindparam, select

from truetick.server.accounts import store as accounts
from truetick.server.accounts.tokens import Caller
from truetick.server.dependencies import Body
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import new_id, now
from truetick.server.node import Node
from truetick.server.progress import leases, profiles
from truetick.server.progress.wallet import Wallet
from truetick.server.scores import boards
from truetick.server.tickets.tables import tickets
from truetick.sim.replay import Replay

SEED_BITS = 53  # The most that a browser's numbers hold exactly.

_INSERT = tickets.insert()
_EARLIER = select(tickets.c.body).filter_by(
    account=bindparam("owner"), idempotency_key=bindparam("key")
)


class Wish(Body):
    options: dict[str, str | int | bool] = {}
    boosters: list[str] = Field(default=[], max_length=100)
    take_over: bool = Field(default=False, description="Take the lease from another device")
    build: str | None = Field(default=None, description="The build that the caller has loaded")


async def issue(
    node: Node, game: Game, caller: Caller, wish: Wish, key: str | None
) -> dict[str, Any]:
    if wish.build not in (None, game.build.id):
        raise ApiError(409, "stale_build", "The game has been updated. Reload the page.")
    if game.manifest["zones"]:
        raise ApiError(409, "rooms_only", "This game is played in its shared world. Join a room.")
    leases.check_boosters(game, wish.boosters)
    options = game.check_options(wish.options)
    daily = any(board["daily_seed"] for board in boards.declared_for(game, options))
    seeded_at = now() if daily else None
    seed = _daily_seed(node, game, seeded_at) if seeded_at else secrets.randbits(SEED_BITS)
    ticket = {
        "id": new_id(),
        "game": game.name,
        "build": game.build.id,
        "seed": seed,
        "options": options,
    }
    if wish.boosters or options != game.default_options:
        await _rehearse(node, game, caller, ticket, wish.boosters)
    return await node.db.write(_store, game, caller, wish, key, ticket, seeded_at)


def _daily_seed(node: Node, game: Game, moment: int) -> int:
    """The same for everyone all day, and unknown until then."""
    day = f"daily seed {game.name} {moment // boards.DAY}"
    return int.from_bytes(hmac.digest(node.secret, day.encode(), "sha256")) % (1 << SEED_BITS)


async def _rehearse(
    node: Node, game: Game, caller: Caller, ticket: dict[str, Any], boosters: list[str]
) -> None:
    """Starts the match once, so that one which the rules refuse costs no booster and no lease."""

    def owned(connection: Connection) -> dict[str, Any]:
        wallet = Wallet(connection, game, caller.id).amounts
        wallet |= {booster: max(0, wallet.get(booster, 0) - 1) for booster in boosters}
        return profiles.load(connection, game.name, caller.id).for_rules(caller.name, wallet)

    trial = ticket | {"players": [await node.db.read(owned) | {"boosters": boosters}]}
    await node.verification.verify(game, trial, Replay(trial, 0, b"").to_bytes(), 0)


def _store(
    connection: Connection,
    game: Game,
    caller: Caller,
    wish: Wish,
    key: str | None,
    ticket: dict[str, Any],
    seeded_at: int | None,
) -> dict[str, Any]:
    if key:
        accounts.lock(connection, caller.id)
        if body := connection.scalar(_EARLIER, {"owner": caller.id, "key": key}):
            earlier: dict[str, Any] = json.loads(body)
            asked = (earlier["game"], earlier["options"], earlier["players"][0]["boosters"])
            if asked != (game.name, ticket["options"], wish.boosters):
                message = "This Idempotency-Key was used for a different match. Send a new one."
                raise ApiError(409, "key_reused", message)
            return earlier
    profile = leases.take(
        connection, game, caller.id, caller.session, ticket["id"], wish.boosters, wish.take_over
    )
    ticket = ticket | {"players": [profile]}
    row = {"id": ticket["id"], "account": caller.id, "game": game.name, "build": game.id}
    row |= {"idempotency_key": key, "body": json.dumps(ticket), "seeded_at": seeded_at}
    connection.execute(_INSERT, row)
    return ticket
