from sqlalchemy import Column, ForeignKey, Integer

from truetick.server.db.schema import Blob, Key, Time, required, table

builds = table(
    "builds",
    Column("id", Key, primary_key=True),
    required("game", Key),
    required("wasm_id", Key),
    required("last_served", Time),
    required("program", Blob),  # a Build: wasm, type table and declarations
)

# A build's Bundle, which is what a browser loads. MariaDB refuses a row of more than 8 MB.
build_parts = table(
    "build_parts",
    Column("build", Key, ForeignKey("builds.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    required("data", Blob),
)
