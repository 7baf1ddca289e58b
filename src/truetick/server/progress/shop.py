"""Purchases outside a match. Prices come from the game's declarations, never from the client."""

import json

from sqlalchemy import Connection, select

from truetick.server.accounts import store as accounts
from truetick.server.accounts.tokens import Caller
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import new_id
from truetick.server.progress import leases, profiles
from truetick.server.progress.tables import purchases
from truetick.server.progress.wallet import Wallet


def buy(
    connection: Connection,
    game: Game,
    caller: Caller,
    key: str,
    item: str,
    quantity: int,
    take_over: bool,
) -> None:
    """Does nothing if this purchase has already been made under this idempotency key."""
    accounts.lock(connection, caller.id)
    request = json.dumps([game.name, item, quantity])
    earlier = connection.scalar(
        select(purchases.c.request).where(
            purchases.c.account == caller.id, purchases.c.idempotency_key == key
        )
    )
    if earlier == request:
        return
    if earlier is not None:
        message = "This Idempotency-Key was used for a different purchase. Send a new one."
        raise ApiError(409, "key_reused", message)

    price = game.items.get(item, {}).get("price")
    if not price:
        raise ApiError(404, "not_for_sale", f"The store does not sell {item!r}.")
    wallet = Wallet(connection, game, caller.id)
    if game.is_unlock(item) and wallet.amount(item) + quantity > 1:
        raise ApiError(409, "already_owned", f"You need only one {game.name_of(item)}.")

    purchase = new_id()
    for currency, cost in price.items():
        wallet.change(currency, -cost * quantity, "purchase", purchase)
    wallet.change(item, quantity, "purchase", purchase)
    # Asked last, so that nobody gives up a match for something that they cannot afford.
    profile = profiles.load(connection, game.name, caller.id)
    if profile.lease:
        if not take_over:
            leases.refuse_if_held(game, profile, caller.session)
        leases.release(connection, game.name, caller.id, None)
    connection.execute(
        purchases.insert(),
        {"account": caller.id, "idempotency_key": key, "id": purchase, "request": request},
    )
