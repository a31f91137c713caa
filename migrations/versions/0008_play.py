"""A latecomer's first hand, so that earlier hands are credited to whoever played them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("sitters", sa.Column("joined_in", sa.Integer()))
