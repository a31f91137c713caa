"""Tables that are one person's own, or part of a contest."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("solo", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("contest_kind", sa.Text))
    op.add_column("tables", sa.Column("contest_id", sa.BigInteger))
    op.create_index("tables_by_contest", "tables", ["contest_id"])
    op.execute("UPDATE tables SET solo = true WHERE server_id IS NULL")
