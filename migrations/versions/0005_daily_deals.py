"""Daily deals."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Each table's key, and its other columns.
TABLES = {
    "daily_days": (
        {"id": sa.BigInteger},
        {
            "server_id": sa.BigInteger,
            "date": sa.Date,
            "ends": sa.DateTime,
            "closed": sa.Boolean,
            "fingerprints": sa.JSON,
            "yardstick": sa.JSON,
        },
    ),
    "daily_logs": ({"day_id": sa.BigInteger}, {"log": sa.Text}),
    "daily_tries": (
        {"day_id": sa.BigInteger, "person_id": sa.BigInteger},
        {
            "server_id": sa.BigInteger,
            "table_id": sa.BigInteger,
            "hands": sa.JSON,
            "streak_before": sa.Integer,
            "at": sa.DateTime,
        },
    ),
    "daily_marks": ({"day_id": sa.BigInteger, "mark": sa.Text}, {}),
}


def upgrade() -> None:
    for table, (key, others) in TABLES.items():
        op.create_table(
            table,
            *(sa.Column(name, kind, autoincrement=False) for name, kind in key.items()),
            *(sa.Column(name, kind, nullable=False) for name, kind in others.items()),
            sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"),
            sqlite_with_rowid=False,
        )
    op.create_index("daily_days_by_date", "daily_days", ["server_id", "date"], unique=True)
    op.create_index("daily_days_by_closed", "daily_days", ["closed"])
    op.create_index("daily_tries_by_person", "daily_tries", ["person_id"])
