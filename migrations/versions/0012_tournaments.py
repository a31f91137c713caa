"""Weekly nights, voided tables, and what each tournament has posted."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for name in ("final_if_many", "by_hand"):
        op.add_column(
            "tournaments", sa.Column(name, sa.Boolean, nullable=False, server_default="0")
        )
    op.add_column(
        "tournaments", sa.Column("empty_nights", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("tournaments", sa.Column("slot", sa.Integer))
    op.add_column("tournaments", sa.Column("zone", sa.Text))
    op.add_column("tournaments", sa.Column("lot", sa.JSON))
    op.add_column("tournaments", sa.Column("posted_at", sa.DateTime))
    op.execute("UPDATE tournaments SET posted_at = since WHERE phase <> 'draft'")
    op.execute("UPDATE tournaments SET by_hand = (phase = 'check-in' AND starts_at IS NULL)")
    op.add_column("fixtures", sa.Column("void", sa.Boolean, nullable=False, server_default="0"))

    op.create_table(
        "tournament_posts",
        sa.Column("tournament_id", sa.BigInteger, autoincrement=False),
        sa.Column("kind", sa.Text),
        sa.Column("number", sa.BigInteger, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("discord_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("tournament_id", "kind", "number", name="pk_tournament_posts"),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            "fk_tournament_posts_tournament_id",
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO tournament_posts SELECT id, 'reminder', 0, channel_id, since, 0"
        " FROM tournaments WHERE reminded"
    )
    op.execute(
        "INSERT INTO tournament_posts"
        " SELECT id, 'table-call', table_id, fixtures.channel_id, since, 0"
        " FROM fixtures JOIN tournaments ON id = tournament_id WHERE called"
    )
    op.drop_column("tournaments", "reminded")
    op.drop_column("fixtures", "called")
