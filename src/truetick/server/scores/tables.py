from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Text

from truetick.server.db.schema import Blob, Id, Key, Time, account_column, required, table

# One row for each list of scores: a declared board, at one rules version, player count and period.
boards = table(
    "boards",
    Column("id", Id, primary_key=True),
    required("game", Key),
    required("name", Key),
    required("version", Key),
    required("players", Integer),
    required("period", Key),
    Column("ends", Time),
)

# A player's best run on a board.
entries = table(
    "entries",
    Column("board", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    account_column(primary_key=True, index=True),
    required("place", Key),  # sorts best first; see ranking.py
    required("score", BigInteger),
    required("replay", Key, index=True),
    Index("ix_entries_order", "board", "place"),
)

# How many entries lie from each `first_place` up to the next.
board_spans = table(
    "board_spans",
    Column("board", Id, ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    Column("first_place", Key, primary_key=True),
    required("size", Integer),
)

replays = table(
    "replays",
    Column("id", Key, primary_key=True),
    account_column(nullable=True, index=True),  # set when it is one player's alone
    required("game", Key),
    required("build", Key, index=True),
    required("hash", Text),
    required("ticks", BigInteger),
    required("players", Text),  # JSON: [{seat, account, score}]
    required("created", Time, index=True),
    required("data", Blob),
)
