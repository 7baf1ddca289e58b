"""Turns a database URL into an engine, with the settings that each database needs from us."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from truetick.server.errors import SetupError

CONNECTIONS = 8
# A frozen node must not hold row locks for longer than its rooms take to move.
IDLE_TRANSACTION_SECONDS = 5
STATEMENT_SECONDS = 20

_DRIVERS = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}


def database_url(given: str | None, data: Path) -> URL:
    """The URL that was given, with our driver, or else the SQLite file in the data folder."""
    if given is None:
        return URL.create("sqlite", database=str(data / "truetick.sqlite3"))
    try:
        url = make_url(given)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SetupError(
            "--database must look like postgresql://user:password@host/name, "
            "mysql://user:password@host/name or sqlite:///file"
        ) from None
    if url.database in (None, "", ":memory:"):
        raise SetupError("--database must end with the name of a database or a file")
    return url


def make_data_folder(folder: Path) -> None:
    """It will hold the key that signs tokens, so it is private, and stays out of Git."""
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise SetupError(f"Cannot use {folder} for --data: {error.strerror}") from None


def open_engine(url: URL, *, patient: bool = False) -> Engine:
    """`patient` lifts the time limits, for migrations and backups."""
    options: dict[str, Any] = {"pool_size": CONNECTIONS + 1, "hide_parameters": True}
    try:
        if url.get_backend_name() == "sqlite":
            return _sqlite(url, options)
        arguments: dict[str, Any] = {"connect_timeout": 3}
        if url.get_backend_name() == "mysql":
            arguments["charset"] = "utf8mb4"
            if not patient:
                arguments["read_timeout"] = arguments["write_timeout"] = STATEMENT_SECONDS
                arguments["init_command"] = (
                    "SET innodb_lock_wait_timeout = 10"
                    f" /*M! , idle_transaction_timeout = {IDLE_TRANSACTION_SECONDS} */"
                )
        elif not patient:
            arguments["tcp_user_timeout"] = STATEMENT_SECONDS * 1000
            arguments["options"] = (
                f"-c idle_in_transaction_session_timeout={IDLE_TRANSACTION_SECONDS}s"
                f" -c statement_timeout={STATEMENT_SECONDS}s {url.query.get('options', '')}"
            )
        # Each use ends its own transaction, so the pool's rollback would only be a round trip.
        options["pool_reset_on_return"] = None
        return create_engine(
            url, connect_args=arguments, isolation_level="READ COMMITTED", **options
        )
    except ImportError as error:
        raise SetupError(
            f"This database needs {error.name}. Install Truetick with its `cluster` extra."
        ) from None


def _sqlite(url: URL, options: dict[str, Any]) -> Engine:
    with suppress(OSError):  # SQLite would let every user of the machine read a new file.
        Path(url.database or "").touch(mode=0o600, exist_ok=False)
    engine = create_engine(url, connect_args={"timeout": STATEMENT_SECONDS}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # `begin` below decides when a transaction starts
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def begin(connection: Connection, *, writing: bool) -> None:
    """Starts a transaction. A SQLite writer takes its lock first, so it never has to upgrade."""
    connection.begin()
    if connection.dialect.name == "sqlite":
        driver(connection).execute("BEGIN IMMEDIATE" if writing else "BEGIN")


def driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
