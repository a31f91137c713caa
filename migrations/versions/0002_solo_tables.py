"""A table says whether it is one person's own. Before, those were the ones without a server."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("solo", sa.Boolean, nullable=False, server_default="0"))
    op.execute("UPDATE tables SET solo = true WHERE server_id IS NULL")
