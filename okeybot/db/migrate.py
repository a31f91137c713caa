"""Bringing a database up to this release's schema, with Alembic."""

import logging
from functools import cache, partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from okeybot.db.backends import Backend, PostgreSQL, SQLite
from okeybot.db.claim import nobody_is_running, take_turn_to_migrate
from okeybot.db.errors import InUse, TooNew
from okeybot.db.pools import Pool

log = logging.getLogger(__name__)
logging.getLogger("alembic").setLevel(logging.WARNING)

# An editable install keeps a stale copy inside the package, so the checkout's comes first.
_PACKAGE = Path(__file__).parents[1]
_IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").exists()
FOLDER = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "migrations"


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


@cache
def revisions() -> tuple[str, ...]:
    """List the revisions that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return tuple(script.revision for script in scripts)[::-1]


def revision_of(connection: Connection, backend: Backend) -> str | None:
    """Return the database's revision, or None if it is empty."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in revisions():
        raise TooNew(
            f"The database at {backend.location} is from a newer release of okeybot:"
            " upgrade okeybot, or restore a backup."
        )
    return revision


def upgrade(connection: Connection, target: str) -> None:
    command.upgrade(_config(connection), target)


async def migrate(backend: Backend, target: str | None = None) -> None:
    """Apply the revisions up to `target`, by default the newest, in one transaction."""
    pool = Pool(backend.migrator())
    try:
        await pool.run(partial(_migrate, backend, target or revisions()[-1]))
    finally:
        await pool.close()  # even when cancelled, so that nothing is left half done


def _migrate(backend: Backend, target: str, connection: Connection) -> None:
    if shared := isinstance(backend, PostgreSQL):
        take_turn_to_migrate(connection)
    revision = revision_of(connection, backend)
    if revision == target:
        return
    if shared and not nobody_is_running(connection):
        raise InUse(
            f"This release must migrate the database at {backend.location}, and an older one"
            " is using it: stop all its processes first."
        )
    if revision and isinstance(backend, SQLite):
        copy = backend.path.with_name(f"{backend.path.name}-before-{target}")
        backend.copy_to(copy)
        log.info(
            "Copied the database to %s before upgrading it. The copy is deleted after two weeks,"
            " or as soon as anyone erases their data",
            copy,
        )
    upgrade(connection, target)
