"""Deletes what nobody can need any more. Each step takes one batch, so play is never held up."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Connection, Table, and_, exists, select, tuple_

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

BATCH = 100
WINDOW = 1000
WEEK = 7 * DAY
MONTH = 30 * DAY

Condition = ColumnElement[bool]
Step = Callable[[Connection, str], str | None]
"""Takes "" at first, and then what it last gave, until that is None."""


def steps(now: int) -> list[Step]:
    """In order, since each frees what the next would keep."""
    ended = boards.c.ends < now - WEEK
    unlisted = ~exists().where(entries.c.replay == replays.c.id)
    unused = [~exists().where(user.c.build == builds.c.id) for user in (tickets, replays, rooms)]
    seen = exists().where(sessions.c.account == accounts.c.id, sessions.c.last_used >= now - MONTH)
    idle_guest = and_(
        accounts.c.id < first_id_at(now - MONTH),
        accounts.c.guest,
        accounts.c.ban_reason.is_(None),
        ~seen,
        ~has_progress(),
    )
    return [
        _where(sign_ins, sign_ins.c.expires < now),
        # A day longer than it lasts, so that a late upload is told why.
        _where(tickets, tickets.c.id < first_id_at(now - TICKET_SECONDS - DAY)),
        _where(applied_effects, applied_effects.c.updated < now - MONTH),
        _where(messages, messages.c.id < first_id_at(now - MONTH)),
        _where(reports, reports.c.resolved < now - MONTH),
        _sifting(accounts, idle_guest, _delete_guest),
        _where(entries, entries.c.board.in_(select(boards.c.id).where(ended))),
        _where(boards, ended),
        _sifting(replays, and_(replays.c.created < now - WEEK, unlisted), _delete_replay),
        _where(builds, and_(builds.c.last_served < now - WEEK, *unused)),
    ]


def _where(table: Table, condition: Condition) -> Step:
    """For a small table, or rows that an index finds."""

    def step(connection: Connection, _after: str) -> str | None:
        key = list(table.primary_key)
        found = connection.execute(select(*key).where(condition).limit(BATCH)).all()
        if not found:
            return None
        listed = tuple_(*key).in_(found) if key[1:] else key[0].in_([row[0] for row in found])
        connection.execute(table.delete().where(listed, condition))
        return ""

    return step


def _sifting(
    table: Table, condition: Condition, delete: Callable[[Connection, str, Condition], None]
) -> Step:
    """For a large table whose rows mostly stay: it looks at each once, a window at a time."""

    def step(connection: Connection, after: str) -> str | None:
        onward = select(table.c.id).where(table.c.id > after).order_by(table.c.id)
        window = connection.scalars(onward.limit(WINDOW)).all()
        if not window:
            return None
        doomed = onward.where(table.c.id <= window[-1], condition).limit(BATCH)
        found = connection.scalars(doomed).all()
        for row in found:
            delete(connection, row, condition)
        return str(found[-1] if len(found) == BATCH else window[-1])

    return step


def _delete_guest(connection: Connection, account: str, still: Condition) -> None:
    store.try_lock(connection, account)  # They may just have returned.
    if connection.scalar(select(accounts.c.id).where(accounts.c.id == account, still)):
        delete_account(connection, account)


def _delete_replay(connection: Connection, replay: str, still: Condition) -> None:
    connection.execute(replays.delete().where(replays.c.id == replay, still))
