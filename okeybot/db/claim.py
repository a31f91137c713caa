"""A process's hold on its shards, by PostgreSQL's advisory locks.

The locks belong to the one connection that writes, so nothing can be committed without them. A new
connection must take them again, and must find that nobody else had them meanwhile: the tables in
this process's memory would be out of date.
"""

import os
import secrets

from sqlalchemy import Connection, delete, func, select, text

from okeybot.db.columns import put
from okeybot.db.errors import InUse, Lost, StoreError
from okeybot.db.process_schema import holders
from okeybot.db.shards import ShardSet

# Classes of locks, numbered apart from those of other programs that may share the database.
ALONE, SHARD, COUNT, SCHEMA = (int.from_bytes(b"okey") + offset for offset in range(4))
RUNNING, MIGRATING = 0, 1  # of the class SCHEMA
HEAD_START = 4  # seconds after PostgreSQL starts, in which a standby lets the owner come back
_SALT = secrets.randbits(31)

_OTHERS_LOCKS = text(
    "SELECT classid, objid FROM pg_locks JOIN pg_database ON pg_database.oid = database"
    " WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2"
    " AND pid <> pg_backend_pid()"
)
_UPTIME = text("SELECT extract(epoch FROM now() - pg_postmaster_start_time())")


class Claim:
    def __init__(self, shards: ShardSet, location: str) -> None:
        self._shard_set, self._location = shards, location
        # Stores that run alone in one process count as one, as they do with SQLite.
        self.process = _SALT ^ os.getpid() if shards.alone else secrets.randbits(31)
        self.standby = False
        self._shards, self._count = (shards.ids, shards.count) if shards.ids else ((0,), 0)
        self._revision: str | None = None  # known once it has signed
        self._lost = False

    def check(self, connection: Connection) -> None:
        """Take the locks on a new connection, or raise. This comes before each transaction."""
        if connection.info.get("locked"):
            return
        refusal: StoreError | None = None if self._lost else self._lock(connection)
        if self._revision and not self._lost:
            self._lost = not self._still_ours(connection)
        if self._lost:
            refusal = Lost(f"Another okeybot has taken over at {self._location}.")
        if refusal:
            connection.execute(select(func.pg_advisory_unlock_all()))
            raise refusal
        connection.info["locked"] = True

    def sign(self, connection: Connection, revision: str) -> None:
        """Record this process in `holders`, after migrating and before any table is loaded."""
        connection.execute(delete(holders).where(holders.c.shards != self._count))
        mine = {"shards": self._count, "process": self.process}
        put(connection, holders, [mine | {"shard": shard} for shard in self._shards])
        self._revision, self.standby = revision, False
        if not self._still_ours(connection):
            raise Lost(f"Another okeybot has just upgraded the database at {self._location}.")

    def _still_ours(self, connection: Connection) -> bool:
        connection.execute(select(func.pg_advisory_lock_shared(SCHEMA, RUNNING)))
        if connection.scalar(text("SELECT version_num FROM alembic_version")) != self._revision:
            return False
        mine = select(holders.c.shard).filter_by(process=self.process)
        return set(connection.scalars(mine)) >= set(self._shards)

    def _lock(self, connection: Connection) -> InUse | None:
        """Take the locks, or return why not. The second look catches a rival that just began."""
        if self.standby and connection.execute(_UPTIME).scalar_one() < HEAD_START:
            return InUse(f"The database at {self._location} has only just started.")
        if refusal := self._rival(connection):
            return refusal
        shared = (ALONE, self.process) if self._shard_set.alone else (COUNT, self._count)
        connection.execute(select(func.pg_advisory_lock_shared(*shared)))
        for shard in self._shard_set.ids:
            if not connection.scalar(select(func.pg_try_advisory_lock(SHARD, shard))):
                return self._in_use(f"runs shard {shard} on")
        return self._rival(connection)

    def _rival(self, connection: Connection) -> InUse | None:
        for kind, number in connection.execute(_OTHERS_LOCKS).all():
            if (kind == ALONE and number != self.process) or (
                kind == COUNT and self._shard_set.alone
            ):
                return self._in_use("is using")
            if kind == COUNT and number != self._count:
                return self._in_use(f"with OKEYBOT_SHARDS={number} is using")
            if kind == SHARD and number in self._shard_set.ids:
                return self._in_use(f"runs shard {number} on")
        return None

    def _in_use(self, does: str) -> InUse:
        return InUse(f"Another okeybot {does} the database at {self._location}: stop it.")


def take_turn_to_migrate(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(SCHEMA, MIGRATING)))


def nobody_is_running(connection: Connection) -> bool:
    """Say whether no process is running, and if so let none start during this transaction."""
    return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(SCHEMA, RUNNING))))
