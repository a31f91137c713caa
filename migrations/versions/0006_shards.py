"""What several processes share: seat limits, who has each shard, and news of changed settings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute(
        "ALTER TABLE sitters ADD COLUMN slot INTEGER"
        " CONSTRAINT sitters_slot CHECK (slot BETWEEN 0 AND 5)"
    )
    # The first release gave a person one seat, and its only slow clock was of 12 hours.
    op.execute(
        "UPDATE sitters SET slot = (SELECT count(*) FROM tables"
        " WHERE id = sitters.table_id AND CAST(options AS TEXT) LIKE '%43200%')"
        " WHERE present AND table_id = (SELECT min(table_id)"
        " FROM sitters AS theirs WHERE theirs.person_id = sitters.person_id AND theirs.present)"
    )
    op.create_index("sitters_by_slot", "sitters", ["person_id", "slot"], unique=True)
    op.create_table(
        "holders",
        sa.Column("shard", sa.Integer, autoincrement=False),
        sa.Column("shards", sa.Integer, nullable=False),
        sa.Column("process", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("shard", name="pk_holders"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "logins",
        sa.Column("bucket", sa.Integer, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("bucket", name="pk_logins"),
        sqlite_with_rowid=False,
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE OR REPLACE FUNCTION tell_of_person() RETURNS trigger LANGUAGE plpgsql AS $$"
            " BEGIN PERFORM pg_notify('okeybot_people', coalesce(NEW.id, OLD.id)::text);"
            " RETURN NULL; END $$"
        )
        op.execute(
            "CREATE TRIGGER tell_of_person AFTER INSERT OR UPDATE OR DELETE ON people"
            " FOR EACH ROW EXECUTE FUNCTION tell_of_person()"
        )
