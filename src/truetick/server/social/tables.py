from sqlalchemy import Column, Index, Text

from truetick.server.db.schema import Id, Key, Time, account_column, required, table

# What `account` is to `other`: request, friend (a row each way), block or mute.
relations = table(
    "relations",
    account_column(primary_key=True),
    Column("kind", Key, primary_key=True),
    account_column("other", primary_key=True),
    Column("read_up_to", Id),  # on a friend's row: the last of their messages that was read
    Index("ix_relations_reverse", "other", "kind"),
)

messages = table(
    "messages",
    Column("id", Id, primary_key=True),
    required("channel", Key),
    account_column("sender", index=True),
    account_column("recipient", nullable=True),
    required("text", Text),
    Index("ix_messages_history", "channel", "id"),
    Index("ix_messages_inbox", "recipient", "sender", "id"),
)

reports = table(
    "reports",
    Column("id", Id, primary_key=True),
    account_column("reporter", index=True),
    account_column(index=True),
    required("reason", Text),
    Column("quote", Text),
    Column("resolved", Time),
)
