"""A later release, with one more revision."""

import shutil

import pytest

from okeybot.db import migrate

NEWEST = migrate.revisions()[-1]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a revision that gives `people` a column, and then runs one more line."""

    def release(line):
        folder = shutil.copytree(migrate.FOLDER, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', {NEWEST!r}\n"
            f"def upgrade():\n  op.add_column('people', sa.Column('hat', sa.Text))\n  {line}\n"
        )
        monkeypatch.setattr(migrate, "FOLDER", folder)
        migrate.revisions.cache_clear()

    yield release
    migrate.revisions.cache_clear()
