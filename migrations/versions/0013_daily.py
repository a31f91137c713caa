"""Daily streaks that follow from the tries, their reminders, and servers' boards."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("daily_days", sa.Column("zone", sa.Text, nullable=False, server_default="UTC"))
    op.execute(
        "UPDATE daily_days"
        " SET zone = coalesce((SELECT zone FROM servers WHERE servers.id = server_id), 'UTC')"
    )
    op.drop_column("daily_tries", "streak_before")
    op.add_column(
        "daily_tries", sa.Column("shared", sa.Boolean, nullable=False, server_default="0")
    )
    op.create_table(
        "daily_reminders",
        sa.Column("person_id", sa.BigInteger, autoincrement=False),
        sa.Column("server_id", sa.BigInteger, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("sent_for", sa.Date),
        sa.Column("sent_in", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("person_id", "server_id", name="pk_daily_reminders"),
        sqlite_with_rowid=False,
    )
    op.create_index("daily_reminders_by_server", "daily_reminders", ["server_id"])

    op.create_table(
        "boards",
        sa.Column("server_id", sa.BigInteger, autoincrement=False),
        sa.Column("enabled", sa.Boolean, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("played_at", sa.DateTime, nullable=False),
        sa.Column("morning", sa.Date),
        sa.Column("posted_in", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("sending_since", sa.DateTime),
        sa.Column("deletions", sa.Integer, nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("server_id", name="pk_boards"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "greetings",
        sa.Column("server_id", sa.BigInteger, autoincrement=False),
        sa.PrimaryKeyConstraint("server_id", name="pk_greetings"),
        sqlite_with_rowid=False,
    )
