"""What tables, their people and settings hold beyond the first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

FLAGS = {
    "tables": ("solo", "private", "rematch", "hints_when_alone"),
    "sitters": ("wants_last", "wants_break", "hurried", "behind", "in_channel"),
    "people": ("keep_order",),
    "servers": ("threads",),
}
OPTIONAL = {
    "tables": {
        "contest_kind": sa.Text,
        "contest_id": sa.BigInteger,
        "host_seen": sa.DateTime,
        "break_until": sa.DateTime,
    },
    "sitters": {"hurries": sa.Integer, "left_in": sa.Integer},
    "people": {"plain_sort": sa.Text, "quick_draw": sa.Boolean, "last_options": sa.JSON},
    "servers": {
        "chosen": sa.JSON,
        "presets": sa.JSON,
        "default_preset": sa.Text,
        "games_channel": sa.BigInteger,
        "role": sa.BigInteger,
        "called_at": sa.DateTime,
    },
}


def upgrade() -> None:
    for table, names in FLAGS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default="0"))
    for table, columns in OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    op.add_column("servers", sa.Column("zone", sa.Text, nullable=False, server_default="UTC"))
    op.create_index("tables_by_contest", "tables", ["contest_id"])
    op.execute("UPDATE tables SET solo = true WHERE server_id IS NULL")
    op.create_table(
        "own_racks",
        sa.Column("table_id", sa.BigInteger, autoincrement=False),
        sa.Column("seat", sa.Integer, autoincrement=False),
        sa.Column("tiles", sa.Text, nullable=False),
        sa.Column("marked", sa.Text, nullable=False),
        sa.Column("marked_at", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "seat", name="pk_own_racks"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_own_racks_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "callers",
        sa.Column("server_id", sa.BigInteger, autoincrement=False),
        sa.Column("person_id", sa.BigInteger, autoincrement=False),
        sa.PrimaryKeyConstraint("server_id", "person_id", name="pk_callers"),
        sqlite_with_rowid=False,
    )
