"""Everything that is held about one player: to hand over, or to delete."""

import base64
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, Select, Table, select

from truetick.server.accounts import store
from truetick.server.accounts.tables import accounts, identities, sessions
from truetick.server.progress.tables import holdings, ledger, profiles, purchases
from truetick.server.rooms.tables import whereabouts
from truetick.server.scores.boards import remove_entries
from truetick.server.scores.tables import boards, entries, replays
from truetick.server.social.tables import messages, relations, reports
from truetick.server.tickets.tables import tickets

_OWNED = (
    *(sessions, identities, relations),
    *(profiles, holdings, ledger, purchases),
    *(tickets, replays, whereabouts),
)


def export(connection: Connection, account: str) -> bytes:
    """JSON, written a row at a time: one long call would hold the GIL, and so stall every room."""

    def listed(query: Select[*tuple[Any, ...]]) -> bytes:
        found = connection.execute(query)
        names = list(map(str, found.keys()))  # SQLAlchemy's subclass of str is slow to write.
        lines = [to_json(dict(zip(names, map(_plain, row)))) for row in found]
        return b"[%b]" % b",\n".join(lines)

    def rows(table: Table, column: str = "account") -> bytes:
        return listed(select(table).where(table.c[column] == account))

    scores = (
        select(*boards.c["game", "name", "version", "players", "period", "ends"])
        .add_columns(entries.c.score, entries.c.replay)
        .join(entries)
        .where(entries.c.account == account)
    )
    parts = {
        "account": to_json(store.describe(connection, account)),
        **{table.name: rows(table) for table in _OWNED},
        "scores": listed(scores),
        "messages_sent": rows(messages, "sender"),
        "reports_made": rows(reports, "reporter"),
    }
    return b"{%b}" % b",\n".join(b"%b:%b" % (to_json(name), part) for name, part in parts.items())


def _plain(value: Any) -> Any:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def delete_account(connection: Connection, account: str) -> None:
    """Its other rows go by cascade. Board entries go first, since ranks count them."""
    if store.try_lock(connection, account):
        remove_entries(connection, account)
        connection.execute(accounts.delete().where(accounts.c.id == account))
