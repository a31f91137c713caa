"""Long clocks, when a contest's hands stop being secret, and more personal settings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "clocks",
        sa.Column("table_id", sa.BigInteger, autoincrement=False),
        sa.Column("alarm", sa.Text, nullable=False),
        sa.Column("seconds_left", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_clocks"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], "fk_clocks_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.add_column("tables", sa.Column("secret_until", sa.DateTime))
    op.execute(
        "UPDATE tables SET secret_until = (SELECT ends FROM daily_days WHERE id = contest_id)"
        " WHERE contest_kind = 'daily'"
    )
    op.create_index("callers_by_person", "callers", ["person_id"])
    op.alter_column("daily_days", "yardstick", new_column_name="par")

    op.add_column("people", sa.Column("sorting", sa.Text, nullable=False, server_default="runs"))
    op.execute(
        "UPDATE people"
        " SET sorting = coalesce(plain_sort, CASE WHEN sort_pairs THEN 'pairs' ELSE 'runs' END)"
    )
    op.drop_column("people", "plain_sort")
    op.drop_column("people", "sort_pairs")
    for name in ("invitations", "face", "talk"):
        op.add_column("people", sa.Column(name, sa.Boolean, nullable=False, server_default="1"))
    op.add_column("people", sa.Column("tips", sa.Integer, nullable=False, server_default="0"))

    op.add_column("servers", sa.Column("zone_set", sa.Boolean, nullable=False, server_default="0"))
    op.execute("UPDATE servers SET zone_set = (zone <> 'UTC')")
