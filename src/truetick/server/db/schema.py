"""The column types that behave alike on all three databases. Features declare tables with them."""

from importlib import import_module
from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, MetaData, String, Table, Text
from sqlalchemy.dialects import mysql
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine

FEATURES = ("accounts", "games", "progress", "scores", "tickets", "social", "operations", "rooms")

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)
MYSQL_OPTIONS: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}


def exact_string(length: int) -> TypeEngine[str]:
    """Text that compares and sorts by code point, whatever the database's locale."""
    return String(length).with_variant(String(length, collation="C"), "postgresql")


Id = exact_string(24)
Key = exact_string(160)
Time = BigInteger()  # Unix seconds
# MySQL's plain types hold only 64 KB.
Blob = LargeBinary().with_variant(mysql.LONGBLOB(), "mysql")
LongText = Text().with_variant(mysql.LONGTEXT(), "mysql")


def table(name: str, *parts: SchemaItem) -> Table:
    return Table(name, metadata, *parts, **MYSQL_OPTIONS)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def account_column(name: str = "account", **options: Any) -> Column[str]:
    """A reference to an account. The row is deleted with it."""
    owner = ForeignKey("accounts.id", ondelete="CASCADE")
    return Column(name, Id, owner, **{"nullable": False, **options})


def whole_schema() -> MetaData:
    for feature in FEATURES:
        import_module(f"truetick.server.{feature}.tables")
    return metadata
