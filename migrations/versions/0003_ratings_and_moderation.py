"""Seasons, ratings that weigh their matches, and moderators' acts."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
