"""Everything that is held about one player: to hand over, or to delete."""

import base64
from typing import Any

from sqlalchemy import Connection, Table, select

from truetick.server.accounts import store
from truetick.server.accounts.tables import accounts, identities, sessions
from truetick.server.progress.tables import holdings, ledger, profiles, purchases
from truetick.server.scores.boards import remove_entries
from truetick.server.scores.tables import boards, entries, replays
from truetick.server.social.tables import messages, relations, reports
from truetick.server.tickets.tables import tickets

_OWNED = (sessions, identities, profiles, holdings, ledger, purchases, tickets, replays, relations)


def export(connection: Connection, account: str) -> dict[str, Any]:
    def rows(table: Table, column: str = "account") -> list[dict[str, Any]]:
        found = connection.execute(select(table).where(table.c[column] == account)).mappings()
        return [{name: _plain(value) for name, value in row.items()} for row in found]

    scores = (
        select(*boards.c["game", "name", "version", "players", "period", "ends"])
        .add_columns(entries.c.score, entries.c.replay)
        .join(entries)
        .where(entries.c.account == account)
    )
    return {
        "account": store.describe(connection, account).model_dump(),
        **{table.name: rows(table) for table in _OWNED},
        "scores": [dict(row) for row in connection.execute(scores).mappings()],
        "messages_sent": rows(messages, "sender"),
        "reports_made": rows(reports, "reporter"),
    }


def _plain(value: Any) -> Any:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def delete_account(connection: Connection, account: str) -> None:
    """Its other rows go by cascade. Board entries go first, since ranks count them."""
    if store.try_lock(connection, account):
        remove_entries(connection, account)
        connection.execute(accounts.delete().where(accounts.c.id == account))
