"""Tournaments, their people and their rounds."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def needed(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def create_part(table: str, keys: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("tournament_id", sa.BigInteger, autoincrement=False),
        *(sa.Column(name, sa.Integer, autoincrement=False) for name in keys),
        *columns,
        sa.PrimaryKeyConstraint("tournament_id", *keys, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            name=f"fk_{table}_tournament_id",
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        *needed(sa.BigInteger, "server_id", "channel_id"),
        *optional(sa.BigInteger, "organiser_id", "message_id"),
        *needed(sa.Text, "name", "language", "phase"),
        *needed(sa.JSON, "options"),
        *needed(sa.Integer, "rounds", "most_hands", "overdue"),
        *needed(sa.Boolean, "final", "reminded"),
        *needed(sa.DateTime, "since"),
        *optional(sa.DateTime, "deadline", "starts_at"),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sqlite_with_rowid=False,
    )
    create_part(
        "entrants",
        ["arrival"],
        *optional(sa.BigInteger, "person_id", "wish_id"),
        *optional(sa.Text, "name", "out"),
        *needed(sa.Boolean, "checked_in", "away"),
        *optional(sa.Integer, "side", "place", "points", "score"),
    )
    create_part(
        "fixtures",
        ["round", "number"],
        *needed(sa.BigInteger, "table_id"),
        *optional(sa.BigInteger, "channel_id"),
        *needed(sa.Boolean, "called"),
        *needed(sa.JSON, "sides", "scores", "absent"),
    )
    op.create_index("tournaments_by_server", "tournaments", ["server_id", "phase", "since"])
    op.create_index("tournaments_by_organiser", "tournaments", ["organiser_id"])
    op.create_index("entrants_by_person", "entrants", ["person_id"])
    op.create_index("entrants_by_wish", "entrants", ["wish_id"])
