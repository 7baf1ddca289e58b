"""What `truetick admin` does. Each action is recorded in the transaction that makes it."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import URL, Connection, Row, func, select

from truetick.server.accounts import passwords, store, tokens
from truetick.server.accounts.tables import accounts, identities
from truetick.server.db.engines import begin
from truetick.server.db.migrate import connect, require_current
from truetick.server.errors import ApiError, SetupError
from truetick.server.games.library import Game, read_stored
from truetick.server.games.tables import builds
from truetick.server.ids import ID_PATTERN, new_id, now, time_of
from truetick.server.operations.tables import audit, record
from truetick.server.progress.wallet import Wallet
from truetick.server.scores.boards import remove_entries
from truetick.server.scores.tables import boards, entries
from truetick.server.social.tables import reports

MAX_ROWS = 100

Rows = list[dict[str, Any]]


@contextmanager
def acting(url: URL, operator: str) -> Iterator["Moderator"]:
    """One transaction. Raises SetupError, and changes nothing, if an action is refused."""
    with connect(url, must_exist=True) as connection:
        begin(connection, writing=True)
        require_current(connection)
        try:
            yield Moderator(connection, operator)
        except ApiError as error:
            raise SetupError(error.message) from None
        connection.commit()


class Moderator:
    """A `player` is an account's id, or its exact name."""

    def __init__(self, connection: Connection, operator: str) -> None:
        self._connection = connection
        self._operator = operator

    def find(self, text: str) -> Rows:
        self._record("find", None, text)
        exact = self._exact(text)
        near = func.lower(accounts.c.name).contains(text.lower(), autoescape=True)
        others = self._connection.execute(select(accounts).where(near).limit(MAX_ROWS))
        found = {row.id: row for row in [exact, *others] if row}
        return [
            {
                "id": row.id,
                "name": row.name,
                "guest": row.guest,
                "joined": _when(row.id),
                "banned": row.ban_reason,
            }
            for row in found.values()
        ]

    def ban(self, player: str, reason: str) -> None:
        """Sessions stay, though they are refused, so that a guest can come back from a ban."""
        account = self._lock(player).id
        store.update(self._connection, account, ban_reason=reason)
        self._record("ban", account, reason)

    def unban(self, player: str) -> None:
        account = self._lock(player).id
        store.update(self._connection, account, ban_reason=None)
        self._record("unban", account, "")

    def reset_password(self, player: str) -> str:
        """Unlinks any provider too, since whoever stole the account may have linked their own."""
        account, password = self._lock(player).id, secrets.token_urlsafe(12)
        hashed = passwords.hash_now(password)
        store.update(self._connection, account, password_hash=hashed, guest=False)
        tokens.end_sessions(self._connection, account)
        self._connection.execute(identities.delete().filter_by(account=account))
        self._record("reset-password", account, "")
        return password

    def remove_score(self, player: str, game: str, board: str | None, replay: str | None) -> int:
        """Gives the number of entries removed: a board has one for each period."""
        account = self._lock(player).id
        wanted = [boards.c.game == game]
        wanted += [boards.c.name == board] if board else []
        wanted += [entries.c.replay == replay] if replay else []
        removed = remove_entries(self._connection, account, *wanted)
        if not removed:
            raise SetupError(f"{player} has no such score in {game}.")
        self._record("remove-score", account, " ".join(filter(None, (game, board, replay))))
        return removed

    def grant(self, player: str, game_name: str, asset: str, amount: int) -> int:
        """Gives how much of it the player then has."""
        account = self._lock(player).id
        served = select(builds.c.id).filter_by(game=game_name)
        latest = self._connection.scalar(served.order_by(builds.c.last_served.desc()).limit(1))
        if latest is None:
            raise SetupError(f"This server has no game named {game_name}.")
        game = Game.from_stored(*read_stored(self._connection, latest))
        if asset not in game.currencies | game.items:
            known = ", ".join(game.currencies | game.items) or "none"
            raise SetupError(f"{game_name} has no currency or item {asset}. It has: {known}.")
        wallet = Wallet(self._connection, game, account)
        wallet.change(asset, amount, "granted", new_id())
        self._record("grant", account, f"{game_name} {asset} {amount}")
        return wallet.amount(asset)

    def open_reports(self) -> Rows:
        self._record("reports", None, "")
        reporter = accounts.alias()
        unresolved = (
            select(reports, accounts.c.name, reporter.c.name.label("by"))
            .join(accounts, accounts.c.id == reports.c.account)
            .join(reporter, reporter.c.id == reports.c.reporter)
            .where(reports.c.resolved.is_(None))
            .order_by(reports.c.id)
            .limit(MAX_ROWS)
        )
        return [
            {
                "id": row.id,
                "at": _when(row.id),
                "about": row.name,
                "by": row.by,
                "reason": row.reason,
                "quote": row.quote,
            }
            for row in self._connection.execute(unresolved)
        ]

    def resolve(self, report: str) -> None:
        close = reports.update().filter_by(id=report, resolved=None).values(resolved=now())
        if not self._connection.execute(close).rowcount:
            raise SetupError(f"There is no open report {report}.")
        self._record("resolve", None, report)

    def history(self) -> Rows:
        latest = self._connection.execute(select(audit).order_by(audit.c.id.desc()).limit(MAX_ROWS))
        return [
            {"at": _when(row["id"])} | {key: row[key] for key in row if key != "id"}
            for row in latest.mappings()
        ]

    def _exact(self, player: str) -> Row[Any] | None:
        # An id comes first, so that nobody can shield behind a name that looks like one.
        by_id = re.match(ID_PATTERN, player) and store.try_lock(self._connection, player)
        return by_id or store.named(self._connection, player)

    def _lock(self, player: str) -> Row[Any]:
        row = self._exact(player)
        if row is None:
            raise SetupError(f"There is no player {player}. Try `truetick admin find`.")
        return store.lock(self._connection, row.id)

    def _record(self, action: str, account: str | None, detail: str) -> None:
        record(self._connection, self._operator, action, account, detail)


def _when(row_id: str) -> str:
    return f"{datetime.fromtimestamp(time_of(row_id), UTC):%Y-%m-%dT%H:%M:%SZ}"
