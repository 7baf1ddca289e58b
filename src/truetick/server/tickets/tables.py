from sqlalchemy import Column, Index, Text, UniqueConstraint

from truetick.server.db.schema import Id, Key, LongText, Time, account_column, required, table

tickets = table(
    "tickets",
    Column("id", Id, primary_key=True),
    account_column(),
    Column("idempotency_key", Key),
    required("game", Key),
    required("build", Key),
    required("body", LongText),  # the JSON that the player was given
    Column("seeded_at", Time),  # set when it has the seed of that moment's day
    Column("upload_hash", Key),
    Column("answer", Text),  # the JSON that its upload was given
    UniqueConstraint("account", "idempotency_key"),
    Index("ix_tickets_build", "build"),
)
