"""Deletes what nobody can need any more. Each step takes one batch, so play is never held up."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, exists, select, tuple_

from truetick.server.accounts import store
from truetick.server.accounts.privacy import delete_account
from truetick.server.accounts.sign_in import has_progress
from truetick.server.accounts.tables import accounts, sessions, sign_ins
from truetick.server.games.tables import builds
from truetick.server.ids import first_id_at
from truetick.server.progress.tables import applied_effects
from truetick.server.rooms.tables import rooms
from truetick.server.scores.boards import DAY
from truetick.server.scores.tables import boards, entries, replays
from truetick.server.social.tables import messages, reports
from truetick.server.tickets.tables import tickets
from truetick.server.tickets.uploads import TICKET_SECONDS

BATCH = 200
WEEK = 7 * DAY
MONTH = 30 * DAY

Step = Callable[[Connection], int]


def steps(now: int) -> list[Step]:
    """In order, since each frees what the next would keep. Repeat a step until it gives 0."""

    def where(table: Table, *conditions: ColumnElement[bool]) -> Step:
        return lambda connection: _delete_batch(connection, table, *conditions)

    ended = boards.c.ends < now - WEEK
    unlisted = ~exists().where(entries.c.replay == replays.c.id)
    unused = [~exists().where(user.c.build == builds.c.id) for user in (tickets, replays, rooms)]
    return [
        where(sign_ins, sign_ins.c.expires < now),
        # A day longer than it lasts, so that a late upload is told why.
        where(tickets, tickets.c.id < first_id_at(now - TICKET_SECONDS - DAY)),
        where(applied_effects, applied_effects.c.updated < now - MONTH),
        where(messages, messages.c.id < first_id_at(now - MONTH)),
        where(reports, reports.c.resolved < now - MONTH),
        lambda connection: _delete_idle_guests(connection, now - MONTH),
        where(entries, entries.c.board.in_(select(boards.c.id).where(ended))),
        where(boards, ended),
        where(replays, replays.c.created < now - WEEK, unlisted),
        where(builds, builds.c.last_served < now - WEEK, *unused),
    ]


def _delete_batch(connection: Connection, table: Table, *conditions: Any) -> int:
    key = list(table.primary_key)
    found = connection.execute(select(*key).where(*conditions).limit(BATCH)).all()
    if found:
        listed = tuple_(*key).in_(found) if key[1:] else key[0].in_([row[0] for row in found])
        connection.execute(table.delete().where(listed))
    return len(found)


def _delete_idle_guests(connection: Connection, since: int) -> int:
    seen = exists().where(sessions.c.account == accounts.c.id, sessions.c.last_used >= since)
    idle = select(accounts.c.id).where(
        accounts.c.id < first_id_at(since),
        accounts.c.guest,
        accounts.c.ban_reason.is_(None),
        ~seen,
        ~has_progress(),
    )
    found = connection.scalars(idle.order_by(accounts.c.id).limit(BATCH)).all()
    for account in found:
        store.try_lock(connection, account)
        if connection.scalar(idle.where(accounts.c.id == account)):  # They may just have returned.
            delete_account(connection, account)
    return len(found)
