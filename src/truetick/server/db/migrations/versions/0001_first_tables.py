"""The first release's tables."""

from alembic import op

from truetick.server.db.schema import whole_schema

revision = "0001"
down_revision = None


def upgrade() -> None:
    whole_schema().create_all(op.get_bind())
