from sqlalchemy import Column, Connection, Text

from truetick.server.db.schema import Id, Key, required, table
from truetick.server.ids import new_id

# What operators did. It outlives the accounts that it names.
audit = table(
    "audit",
    Column("id", Id, primary_key=True),
    required("operator", Text),
    required("action", Key),
    Column("account", Id),
    required("detail", Text),
)


def record(
    connection: Connection, operator: str, action: str, account: str | None, detail: str
) -> None:
    row = {"operator": operator, "action": action, "account": account, "detail": detail}
    connection.execute(audit.insert(), {"id": new_id(), **row})
