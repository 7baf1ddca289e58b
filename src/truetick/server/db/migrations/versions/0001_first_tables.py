"""The first release's tables. This file never changes: a new column needs a new migration."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

from truetick.server.db.schema import (
    MYSQL_OPTIONS,
    Blob,
    Id,
    Key,
    LongText,
    Time,
    account_column,
    metadata,
    required,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    first = MetaData(naming_convention=metadata.naming_convention)

    def table(name: str, *parts: SchemaItem) -> None:
        Table(name, first, *parts, **MYSQL_OPTIONS)

    table(
        "accounts",
        Column("id", Id, primary_key=True),
        required("name", Key),
        required("name_key", Key, unique=True),
        required("guest", Boolean),
        Column("password_hash", Text),
        Column("ban_reason", Text),
    )
    table(
        "sessions",
        Column("id", Id, primary_key=True),
        account_column(index=True),
        required("generation", Integer),
        required("device", Text),
        required("last_used", Time),
    )
    table(
        "identities",
        Column("id", Key, primary_key=True),
        account_column(index=True),
        required("issuer", Text),
        required("subject", Text),
    )
    table(
        "sign_ins",
        Column("id", Key, primary_key=True),
        required("nonce", Text),
        required("pkce_verifier", Text),
        required("app_challenge", Text),
        required("redirect_uri", Text),
        required("return_to", Text),
        required("expires", Time),
        Column("code_hash", Key, index=True),
        Column("subject", Text),
    )
    table("server_keys", Column("name", Key, primary_key=True), required("value", Text))
    table(
        "builds",
        Column("id", Key, primary_key=True),
        required("game", Key),
        required("wasm_id", Key),
        required("last_served", Time),
        required("program", Blob),
    )
    table(
        "build_parts",
        Column("build", Key, ForeignKey("builds.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        required("data", Blob),
    )
    table(
        "profiles",
        account_column(primary_key=True),
        Column("game", Key, primary_key=True),
        Column("achievements", LongText),
        Column("counters", LongText),
        Column("save", LongText),
        Column("lease", Key),
        Column("lease_session", Id),
        Column("lease_expires", Time),
    )
    table(
        "holdings",
        account_column(primary_key=True),
        Column("game", Key, primary_key=True),
        Column("asset", Key, primary_key=True),
        required("amount", BigInteger),
        CheckConstraint("amount >= 0", name="ck_holdings_not_negative"),
    )
    table(
        "ledger",
        Column("id", Id, primary_key=True),
        account_column(),
        required("game", Key),
        required("asset", Key),
        required("delta", BigInteger),
        required("reason", Key),
        required("source", Key),
        UniqueConstraint("account", "game", "source", "reason", "asset", name="uq_ledger_once"),
        Index("ix_ledger_history", "account", "game", "id"),
    )
    table(
        "purchases",
        account_column(primary_key=True),
        Column("idempotency_key", Key, primary_key=True),
        required("id", Id),
        required("request", Text),
    )
    table(
        "applied_effects",
        Column("match_id", Key, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        account_column(primary_key=True, index=True),
        required("number", BigInteger),
        required("updated", Time, index=True),
    )
    table(
        "boards",
        Column("id", Id, primary_key=True),
        required("game", Key),
        required("name", Key),
        required("version", Key),
        required("players", Integer),
        required("period", Key),
        Column("ends", Time),
    )
    table(
        "entries",
        Column("board", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
        account_column(primary_key=True, index=True),
        required("place", Key),
        required("score", BigInteger),
        required("replay", Key, index=True),
        Index("ix_entries_order", "board", "place"),
    )
    table(
        "board_spans",
        Column("board", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
        Column("first_place", Key, primary_key=True),
        required("size", Integer),
    )
    table(
        "replays",
        Column("id", Key, primary_key=True),
        account_column(nullable=True, index=True),
        required("game", Key),
        required("build", Key, index=True),
        required("hash", Text),
        required("ticks", BigInteger),
        required("players", Text),
        required("created", Time, index=True),
        required("data", Blob),
    )
    table(
        "tickets",
        Column("id", Id, primary_key=True),
        account_column(),
        Column("idempotency_key", Key),
        required("game", Key),
        required("build", Key),
        required("body", LongText),
        Column("seeded_at", Time),
        Column("upload_hash", Key),
        Column("answer", Text),
        UniqueConstraint("account", "idempotency_key"),
        Index("ix_tickets_build", "build"),
    )
    table(
        "relations",
        account_column(primary_key=True),
        Column("kind", Key, primary_key=True),
        account_column("other", primary_key=True),
        Column("read_up_to", Id),
        Index("ix_relations_reverse", "other", "kind"),
    )
    table(
        "messages",
        Column("id", Id, primary_key=True),
        required("channel", Key),
        account_column("sender", index=True),
        account_column("recipient", nullable=True),
        required("text", Text),
        Index("ix_messages_history", "channel", "id"),
        Index("ix_messages_inbox", "recipient", "sender", "id"),
    )
    table(
        "reports",
        Column("id", Id, primary_key=True),
        account_column("reporter", index=True),
        account_column(index=True),
        required("reason", Text),
        Column("quote", Text),
        Column("resolved", Time),
    )
    table(
        "audit",
        Column("id", Id, primary_key=True),
        required("operator", Text),
        required("action", Key),
        Column("account", Id),
        required("detail", Text),
    )
    table(
        "rooms",
        Column("id", Id, primary_key=True),
        required("game", Key),
        required("code", Id),
        required("build", Key),
        required("setup", LongText),
        required("public", Boolean),
        required("node", Id),
        required("epoch", Integer),
        required("tick", BigInteger),
        required("image", Blob),
        required("roster", LongText),
        required("updated", Time),
        UniqueConstraint("game", "code"),
    )
    table(
        "room_logs",
        Column("room", Id, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("tick", BigInteger, primary_key=True, autoincrement=False),
        required("log", Blob),
    )
    table(
        "whereabouts",
        account_column(primary_key=True),
        Column("game", Key, primary_key=True),
        required("zone", Key),
    )
    first.create_all(op.get_bind())
