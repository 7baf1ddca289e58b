"""Brings a database to this release's schema, safely when several nodes start together."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.exc import DBAPIError

from truetick.server.db.engines import begin, open_engine
from truetick.server.errors import SetupError

MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK = 0x7472_7565


def revisions() -> list[str]:
    """In order. A migration's file is named after its revision: `0001_first_tables.py`."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


@contextmanager
def connect(url: URL, must_exist: bool = False) -> Iterator[Connection]:
    """A connection with no time limits, whose failures are one line for the operator."""
    if must_exist and url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise SetupError(f"There is no database at {url.database}. Check --data.")
    engine = open_engine(url, patient=True)
    try:
        with engine.connect() as connection:
            yield connection
    except (DBAPIError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SetupError(f"Cannot use the database {url}: {cause}") from error
    finally:
        engine.dispose()


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def require_current(connection: Connection) -> None:
    if revision_of(connection) != revisions()[-1]:
        raise SetupError("This database is not set up by this release. Run `truetick serve` on it.")


def migrate(url: URL) -> None:
    with connect(url) as connection:
        if revision_of(connection) == revisions()[-1]:
            return  # The usual start does not pay for importing Alembic.
        connection.rollback()
        begin(connection, writing=True)
        # Each lock ends with the connection. SQLite's is the transaction itself.
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_lock({_LOCK})")
        elif connection.dialect.name == "mysql":
            connection.exec_driver_sql("SELECT GET_LOCK('truetick_migration', 3600)")
        if revision_of(connection) not in (None, *revisions()):
            raise SetupError(f"The database {url} is from a newer Truetick. Upgrade this one.")
        _upgrade(connection)
        connection.commit()


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
