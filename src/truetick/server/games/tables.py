from sqlalchemy import Column

from truetick.server.db.schema import Blob, Key, Time, required, table

builds = table(
    "builds",
    Column("id", Key, primary_key=True),
    required("game", Key),
    required("wasm_id", Key),
    required("last_served", Time),
    required("program", Blob),  # a Build: wasm, type table and declarations
    required("files", Blob),  # a Bundle: what a browser loads
)
