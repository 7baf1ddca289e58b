"""A player's achievements, counters, save and lease in one game, as one row."""

import json
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, select

from truetick.server.progress.tables import profiles

_THIS = (profiles.c.account == bindparam("owner")) & (profiles.c.game == bindparam("in_game"))
_READ = select(profiles).where(_THIS)
_UPDATE = profiles.update().where(_THIS)
_CREATE = profiles.insert()


@dataclass
class Profile:
    account: str
    game: str
    achievements: dict[str, int] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    save: Any = None
    lease: str | None = None
    lease_session: str | None = None
    lease_expires: int | None = None
    stored: bool = False

    def for_rules(self, name: str, wallet: dict[str, int]) -> dict[str, Any]:
        """The profile as a ticket or a join carries it."""
        return {
            "id": self.account,
            "name": name,
            "wallet": wallet,
            "achievements": list(self.achievements),
            "counters": self.counters,
            "save": self.save,
        }


def load(connection: Connection, game: str, account: str) -> Profile:
    row = connection.execute(_READ, {"owner": account, "in_game": game}).first()
    if row is None:
        return Profile(account, game)
    return Profile(
        account,
        game,
        json.loads(row.achievements or "{}"),
        json.loads(row.counters or "{}"),
        json.loads(row.save or "null"),
        row.lease,
        row.lease_session,
        row.lease_expires,
        stored=True,
    )


def store(connection: Connection, profile: Profile) -> None:
    """The transaction must have held the account's lock since it loaded the profile."""
    values = {
        "achievements": json.dumps(profile.achievements) if profile.achievements else None,
        "counters": json.dumps(profile.counters) if profile.counters else None,
        "save": None if profile.save is None else json.dumps(profile.save),
        "lease": profile.lease,
        "lease_session": profile.lease_session,
        "lease_expires": profile.lease_expires,
    }
    if profile.stored:
        connection.execute(_UPDATE, {"owner": profile.account, "in_game": profile.game, **values})
    else:
        connection.execute(_CREATE, {"account": profile.account, "game": profile.game, **values})
        profile.stored = True
