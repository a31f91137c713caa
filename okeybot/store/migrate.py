"""Bringing a database up to this release's schema, with Alembic."""

import asyncio
import logging
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from okeybot.store.backends import Backend, PostgreSQL, SQLite
from okeybot.store.claim import nobody_is_running, take_turn_to_migrate
from okeybot.store.errors import InUse, TooNew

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
    """All that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return tuple(script.revision for script in scripts)[::-1]


def revision_of(connection: Connection, backend: Backend) -> str | None:
    """None for an empty database."""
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
    """All the revisions up to `target`, by default the newest, or none of them."""
    target = target or revisions()[-1]
    async with backend.migrator().begin() as connection:
        if shared := isinstance(backend, PostgreSQL):
            await connection.run_sync(take_turn_to_migrate)
        revision = await connection.run_sync(revision_of, backend)
        if revision == target:
            return
        if shared and not await connection.run_sync(nobody_is_running):
            raise InUse(
                f"This release must migrate the database at {backend.location}, and an older one"
                " is using it: stop all its processes first."
            )
        if revision and isinstance(backend, SQLite):
            copy = backend.path.with_name(f"{backend.path.name}-before-{target}")
            await asyncio.to_thread(backend.copy_to, copy)
            log.info("Copied the database to %s before upgrading it", copy)
        await connection.run_sync(upgrade, target)
