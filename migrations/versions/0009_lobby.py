"""Who may not be mentioned again yet, and the messages that a lobby has posted."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "quiet_times",
        sa.Column("person_id", sa.BigInteger, autoincrement=False),
        sa.Column("mark", sa.Text),
        sa.Column("until", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("person_id", "mark", name="pk_quiet_times"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "lobby_posts",
        sa.Column("table_id", sa.BigInteger, autoincrement=False),
        sa.Column("kind", sa.Text),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "kind", name="pk_lobby_posts"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], "fk_lobby_posts_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
