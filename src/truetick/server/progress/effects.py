"""Applies what the server's own run of a match says that a player earned, spent and saved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, select

from truetick.server.accounts import store as accounts
from truetick.server.games.library import Game
from truetick.server.ids import now
from truetick.server.progress import profiles
from truetick.server.progress.tables import applied_effects
from truetick.server.progress.wallet import MAX_AMOUNT, Wallet
from truetick.sim.simulation import Effect

_THIS = (
    (applied_effects.c.match_id == bindparam("in_match"))
    & (applied_effects.c.seat == bindparam("at_seat"))
    & (applied_effects.c.account == bindparam("owner"))
)
_READ_MARK = select(applied_effects.c.number).where(_THIS)
_MOVE_MARK = applied_effects.update().where(_THIS)
_CREATE_MARK = applied_effects.insert()


@dataclass
class Applied:
    unlocked: list[str] = field(default_factory=list)
    earned: dict[str, int] = field(default_factory=dict)
    lease_lost: bool = False
    # It spent or saved without the lease, so none of its earning, spending or saving was kept.
    forfeited: bool = False


def apply(
    connection: Connection,
    game: Game,
    match: str,
    seat: int,
    account: str,
    effects: Sequence[Effect],
) -> Applied:
    """Applies one seat's effects, skipping those that an earlier call has applied."""
    if accounts.try_lock(connection, account) is None:
        return Applied(lease_lost=True)
    profile = profiles.load(connection, game.name, account)
    applied = Applied(lease_lost=profile.lease != match)
    effects = _claim_new(connection, match, seat, account, effects)
    if not effects:
        return applied

    wallet = Wallet(connection, game, account)
    earned, spent = _totals(effects, "earn"), _totals(effects, "spend")
    saves = [effect.data for effect in effects if effect.kind == "save"]
    overdrawn = any(wallet.amount(asset) + earned[asset] < spent[asset] for asset in spent)
    applied.forfeited = overdrawn or (applied.lease_lost and bool(spent or saves))
    gains: Counter[str] = Counter()
    if not applied.forfeited:
        source = f"{match}:{seat}:{effects[-1].number}"
        for asset, amount in earned.items():
            gains[asset] += wallet.change(asset, amount, "earned", source)
        for asset, amount in spent.items():
            wallet.change(asset, -min(amount, wallet.amount(asset)), "spent", source)
        if saves:
            profile.save = saves[-1]

    for name, amount in _totals(effects, "count").items():
        profile.counters[name] = min(profile.counters.get(name, 0) + amount, MAX_AMOUNT)
    applied.unlocked = _newly_unlocked(game, profile, effects)
    for key in applied.unlocked:
        profile.achievements[key] = now()
        for asset, amount in game.achievements[key]["reward"].items():
            gains[asset] += wallet.change(asset, amount, "achievement", key)
    profiles.store(connection, profile)
    applied.earned = dict(+gains)
    return applied


def _claim_new(
    connection: Connection, match: str, seat: int, account: str, effects: Sequence[Effect]
) -> Sequence[Effect]:
    if not effects:
        return effects
    where = {"in_match": match, "at_seat": seat, "owner": account}
    mark = connection.scalar(_READ_MARK, where)
    new = [effect for effect in effects if effect.number > (mark or 0)]
    if new:
        values = {"number": new[-1].number, "updated": now()}
        if mark is None:
            key = {"match_id": match, "seat": seat, "account": account}
            connection.execute(_CREATE_MARK, key | values)
        else:
            connection.execute(_MOVE_MARK, where | values)
    return new


def _totals(effects: Sequence[Effect], kind: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for effect in effects:
        if effect.kind == kind:
            totals[effect.name] += effect.amount
    return totals


def _newly_unlocked(game: Game, profile: profiles.Profile, effects: Sequence[Effect]) -> list[str]:
    """Those that the rules unlocked, and those whose counter other matches helped to its goal."""
    named = {effect.name for effect in effects if effect.kind == "unlock"}

    def reached(key: str) -> bool:
        counter, goal = game.achievements[key]["counter"], game.achievements[key]["goal"]
        return key in named or bool(counter and profile.counters.get(counter, 0) >= goal)

    return [key for key in game.achievements if key not in profile.achievements and reached(key)]
