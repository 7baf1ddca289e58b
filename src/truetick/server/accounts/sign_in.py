"""Moving a device from one account to another, without losing a guest's progress unasked."""

from sqlalchemy import ColumnElement, Connection, exists, or_, select

from truetick.server.accounts import store, tokens
from truetick.server.accounts.privacy import delete_account
from truetick.server.accounts.tables import accounts
from truetick.server.errors import ApiError
from truetick.server.progress.tables import holdings, profiles
from truetick.server.scores.tables import entries
from truetick.server.social.tables import relations


def has_progress() -> ColumnElement[bool]:
    """A condition on `accounts`: there is something that its player would miss."""
    earned = or_(*(profiles.c[name].is_not(None) for name in ("achievements", "counters", "save")))
    return or_(
        exists().where(entries.c.account == accounts.c.id),
        exists().where(holdings.c.account == accounts.c.id),
        exists().where(profiles.c.account == accounts.c.id, earned),
        exists().where(relations.c.account == accounts.c.id, relations.c.kind == "friend"),
    )


def switch_to(
    connection: Connection,
    account: str,
    visitor: tokens.Caller | None,
    abandon_guest: bool,
    device: str,
) -> tokens.Session:
    """Opens a session for `account`, and ends the visitor's."""
    store.refuse_if_banned(store.lock(connection, account).ban_reason)
    if visitor:
        leaving = store.try_lock(connection, visitor.id)
        if leaving and leaving.guest and leaving.id != account:
            at_stake = select(accounts.c.id).where(accounts.c.id == leaving.id, has_progress())
            if connection.scalar(at_stake) and not abandon_guest:
                message = (
                    f"Signing in deletes the progress that you made here as {leaving.name}. "
                    "To keep it, give this guest a name and a password first."
                )
                raise ApiError(409, "guest_has_progress", message)
            delete_account(connection, leaving.id)
        else:
            tokens.end_sessions(connection, visitor.id, only=visitor.session)
    return tokens.open_session(connection, store.describe(connection, account), device)
