"""Rooms at rest. A row lives from a room's creation until it finishes or is abandoned."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, UniqueConstraint

from truetick.server.db.schema import (
    Blob,
    Id,
    Key,
    LongText,
    Time,
    account_column,
    required,
    table,
)

rooms = table(
    "rooms",
    Column("id", Id, primary_key=True),
    required("game", Key),
    required("code", Id),
    required("build", Key),
    required("setup", LongText),  # JSON: the seed and the options
    required("public", Boolean),
    # Each change of owner raises the epoch, and every write names the epoch that it holds.
    required("node", Id),  # or store.NOBODY, or store.RESTING
    required("epoch", Integer),
    required("tick", BigInteger),
    required("image", Blob),
    required("roster", LongText),  # JSON, with the version of the checkpoint's format
    required("updated", Time),
    UniqueConstraint("game", "code"),
)

# A match's log, in the parts that each checkpoint added, kept until they become its replay.
room_logs = table(
    "room_logs",
    Column("room", Id, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("tick", BigInteger, primary_key=True, autoincrement=False),  # its first
    required("log", Blob),
)

# The zone that the rules last sent a player to. A client cannot choose its own.
whereabouts = table(
    "whereabouts",
    account_column(primary_key=True),
    Column("game", Key, primary_key=True),
    required("zone", Key),
)
