"""A backup is a SQLite file with the server's own tables, whichever database it was taken from."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Table, select

from truetick.server.accounts.tables import accounts, keys
from truetick.server.db.engines import begin
from truetick.server.db.migrate import connect, migrate, require_current, revision_of
from truetick.server.db.schema import whole_schema
from truetick.server.errors import SetupError
from truetick.server.games.tables import build_parts, builds
from truetick.server.operations.tables import record

ROWS_AT_ONCE = 200

OnTable = Callable[[str, int], None]


def back_up(url: URL, file: Path, on_table: OnTable) -> None:
    """Copies the database as it is at one moment. The file appears whole or not at all."""
    if file.exists():
        raise SetupError(f"{file} already exists. Choose another name.")
    with connect(url, must_exist=True) as source, TemporaryDirectory(dir=file.parent) as folder:
        if source.dialect.name != "sqlite":
            source.execution_options(isolation_level="REPEATABLE READ")
        begin(source, writing=False)
        require_current(source)
        partial = Path(folder) / file.name
        migrate(_url(partial))
        with connect(_url(partial)) as target:
            begin(target, writing=True)
            for table in whole_schema().sorted_tables:
                on_table(table.name, _copy(source, target, table))
            target.commit()
        os.replace(partial, file)


def restore(file: Path, url: URL, replace: bool, operator: str, on_table: OnTable) -> None:
    """Replaces the database's contents in one transaction, so nodes may be running."""
    with TemporaryDirectory() as folder:
        copy = _url(Path(shutil.copy(file, folder)))  # An older backup is migrated, in the copy.
        try:
            with connect(copy) as source:
                is_ours = revision_of(source) is not None
        except SetupError:
            is_ours = False
        if not is_ours:
            raise SetupError(f"{file} is not a backup made by `truetick backup`, or is damaged.")
        migrate(copy)
        migrate(url)
        with connect(copy) as source, connect(url) as target:
            begin(target, writing=True)
            if not replace and target.scalar(select(accounts.c.id).limit(1)):
                raise SetupError(f"{url} already has players. Add --replace to delete them.")
            _replace_contents(source, target, on_table)
            record(target, operator, "restore", None, file.name)
            target.commit()


def _replace_contents(source: Connection, target: Connection, on_table: OnTable) -> None:
    """Running nodes go on needing their builds, and the name under which they meet in Redis."""
    tables, kept = whole_schema().sorted_tables, (builds, build_parts, keys)
    target.execute(keys.delete().where(keys.c.name != "cluster"))
    for table in reversed(tables):
        if table not in kept:
            target.execute(table.delete())
    for table in tables:
        on_table(table.name, _copy(source, target, table, merge=table in kept))


def _copy(source: Connection, target: Connection, table: Table, merge: bool = False) -> int:
    """With `merge`, rows that the target already has are left as they are."""
    rows, key = select(table), table.primary_key.columns[0]
    if merge:
        rows = rows.where(key.not_in(target.scalars(select(key)).all()))
    copied = 0
    found = source.execute(rows.execution_options(yield_per=ROWS_AT_ONCE))
    for batch in found.mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in batch])
        copied += len(batch)
    return copied


def _url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))
