"""A player's currencies and items in one game. Every change is a row in the ledger."""

from sqlalchemy import Connection, bindparam, select

from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import new_id
from truetick.server.progress.tables import holdings, ledger

MAX_AMOUNT = 2**53 - 1  # The largest whole number that a browser reads exactly.

_MINE = (holdings.c.account == bindparam("owner")) & (holdings.c.game == bindparam("in_game"))
_READ = select(holdings.c.asset, holdings.c.amount).where(_MINE)
_UPDATE = holdings.update().where(_MINE, holdings.c.asset == bindparam("of"))
_CREATE = holdings.insert()
_RECORD = ledger.insert()


class Wallet:
    """Valid within one transaction, which must hold the account's lock if it changes anything."""

    def __init__(self, connection: Connection, game: Game, account: str) -> None:
        self._connection = connection
        self._game = game
        self._account = account
        rows = connection.execute(_READ, {"owner": account, "in_game": game.name})
        self._stored: dict[str, int] = {row.asset: row.amount for row in rows}

    @property
    def amounts(self) -> dict[str, int]:
        starting = {key: currency["start"] for key, currency in self._game.currencies.items()}
        return starting | self._stored

    def amount(self, asset: str) -> int:
        return self.amounts.get(asset, 0)

    def change(self, asset: str, delta: int, reason: str, source: str) -> int:
        """Gives the change that was made: an unlock is held once, and amounts have a ceiling.

        Raises ApiError 409 rather than go below zero.
        """
        held = self.amount(asset)
        if held + delta < 0:
            name = self._game.name_of(asset)
            message = f"That needs {-delta} {name}, and you have {held}."
            raise ApiError(409, "insufficient_funds", message, asset=asset, missing=-delta - held)
        ceiling = 1 if self._game.is_unlock(asset) else MAX_AMOUNT
        delta = min(delta, max(0, ceiling - held))
        if delta == 0:
            return 0
        if asset in self._stored:
            where = {"owner": self._account, "in_game": self._game.name, "of": asset}
            self._connection.execute(_UPDATE, {**where, "amount": held + delta})
        else:
            self._connection.execute(_CREATE, {**self._key(asset), "amount": held + delta})
            if held:
                self._record(asset, held, "start", "start")
        self._record(asset, delta, reason, source)
        self._stored[asset] = held + delta
        return delta

    def _key(self, asset: str) -> dict[str, str]:
        return {"account": self._account, "game": self._game.name, "asset": asset}

    def _record(self, asset: str, delta: int, reason: str, source: str) -> None:
        entry = {"id": new_id(), "delta": delta, "reason": reason, "source": source}
        self._connection.execute(_RECORD, self._key(asset) | entry)
