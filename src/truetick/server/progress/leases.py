"""The one match at a time that may spend a player's wallet and write their save, in each game.

A match plays on a copy of the profile. Two that both spent from their copies could spend one coin
twice, so whatever else wants to spend must take the lease away, and the player is asked first.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from truetick.server.accounts import store as accounts
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import now
from truetick.server.progress import profiles
from truetick.server.progress.tables import profiles as profile_rows
from truetick.server.progress.wallet import Wallet

LEASE_SECONDS = 7 * 24 * 3600


def take(
    connection: Connection,
    game: Game,
    account: str,
    session: str,
    holder: str,
    boosters: Sequence[str] = (),
    take_over: bool = False,
) -> dict[str, Any]:
    """Gives `holder` the lease, charges its boosters, and gives the profile for its rules.

    Raises ApiError 409 `lease_held` if another device has the lease, unless `take_over`.
    """
    owner = accounts.lock(connection, account)
    profile = profiles.load(connection, game.name, account)
    elsewhere = profile.lease != holder and profile.lease_session != session
    if elsewhere and not take_over:
        refuse_if_held(game, profile, session)
    wallet = Wallet(connection, game, account)
    check_boosters(game, boosters)
    for booster in boosters:
        wallet.change(booster, -1, "booster", holder)
    profile.lease, profile.lease_session = holder, session
    profile.lease_expires = now() + LEASE_SECONDS
    profiles.store(connection, profile)
    return profile.for_rules(owner.name, wallet.amounts) | {"boosters": list(boosters)}


def check_boosters(game: Game, boosters: Sequence[str]) -> None:
    for booster in boosters:
        if game.items.get(booster, {}).get("kind") != "booster":
            raise ApiError(422, "bad_booster", f"This game has no booster named {booster!r}.")
    if len(set(boosters)) < len(boosters):
        raise ApiError(422, "bad_booster", "Choose each booster only once.")


def refuse_if_held(game: Game, profile: profiles.Profile, session: str) -> None:
    if game.needs_lease and profile.lease and (profile.lease_expires or 0) > now():
        here = profile.lease_session == session
        message = (
            f"You have a match under way{'' if here else ' on another device'}. If you go on, "
            "it keeps its score and achievements, but can no longer spend or save."
        )
        raise ApiError(409, "lease_held", message, same_device=here)


def holder(connection: Connection, game: str, account: str) -> str | None:
    return profiles.load(connection, game, account).lease


def release(connection: Connection, game: str, account: str, holder: str | None) -> None:
    """Frees the lease if `holder` has it. With None, frees it whoever has it."""
    if accounts.try_lock(connection, account) is None:
        return
    columns = profile_rows.c
    free = profile_rows.update().where(columns.account == account, columns.game == game)
    if holder is not None:
        free = free.where(columns.lease == holder)
    connection.execute(free.values(lease=None, lease_session=None, lease_expires=None))
