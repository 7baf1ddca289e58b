from sqlalchemy import BigInteger, CheckConstraint, Column, Index, Integer, Text, UniqueConstraint

from truetick.server.db.schema import Id, Key, LongText, Time, account_column, required, table

profiles = table(
    "profiles",
    account_column(primary_key=True),
    Column("game", Key, primary_key=True),
    Column("achievements", LongText),  # JSON: id -> when it was unlocked
    Column("counters", LongText),  # JSON: name -> total
    Column("save", LongText),  # JSON, keyed by field name
    Column("lease", Key),  # the ticket or room match that may spend and save
    Column("lease_session", Id),
    Column("lease_expires", Time),
)

# Currencies and items alike. Each amount is the sum of its rows in the ledger.
holdings = table(
    "holdings",
    account_column(primary_key=True),
    Column("game", Key, primary_key=True),
    Column("asset", Key, primary_key=True),
    required("amount", BigInteger),
    CheckConstraint("amount >= 0", name="ck_holdings_not_negative"),
)

ledger = table(
    "ledger",
    Column("id", Id, primary_key=True),
    account_column(),
    required("game", Key),
    required("asset", Key),
    required("delta", BigInteger),
    required("reason", Key),
    required("source", Key),  # the purchase, match or achievement behind it
    UniqueConstraint("account", "game", "source", "reason", "asset", name="uq_ledger_once"),
    Index("ix_ledger_history", "account", "game", "id"),
)

purchases = table(
    "purchases",
    account_column(primary_key=True),
    Column("idempotency_key", Key, primary_key=True),
    required("id", Id),
    required("request", Text),
)

# The number of the last effect applied for each seat. Effects come in order, so one mark does.
applied_effects = table(
    "applied_effects",
    Column("match_id", Key, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    account_column(primary_key=True, index=True),
    required("number", BigInteger),
    required("updated", Time, index=True),
)
