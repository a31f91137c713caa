"""A default preset no longer writes over its server's own options."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    # These servers' own options are only a copy of their default preset.
    op.execute(
        """UPDATE servers SET options = '{"format": 1}', chosen = NULL"""
        " WHERE default_preset IS NOT NULL"
    )
