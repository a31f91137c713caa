"""Coming and going: who played which hands, who has been away, the queue, and watchers."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("sitters", sa.Column("joined_in", sa.Integer()))
    op.add_column("sitters", sa.Column("hands_out", sa.JSON()))
    for flag in ("returned", "sent_off", "came_last", "away_since_deal", "missed_a_hand"):
        op.add_column("sitters", sa.Column(flag, sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "onlookers",
        sa.Column("table_id", sa.BigInteger, autoincrement=False),
        sa.Column("arrival", sa.Integer, autoincrement=False),
        sa.Column("person_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("queued", sa.Boolean, nullable=False),
        sa.Column("allowed", sa.Boolean, nullable=False),
        sa.Column("offered_until", sa.DateTime),
        sa.Column("beside", sa.Integer),
        sa.Column("saw", sa.Integer),
        sa.Column("turned_away", sa.JSON),
        sa.PrimaryKeyConstraint("table_id", "arrival", name="pk_onlookers"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], "fk_onlookers_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_index("onlookers_by_person", "onlookers", ["person_id"])
