"""The parts that every feature builds on, wired together."""

from collections.abc import Callable, Sequence
from datetime import datetime

from okeybot.core.admission import Admission, EntryCheck
from okeybot.core.lag import LoopLag
from okeybot.core.preferences import Preferences
from okeybot.core.presence import Presence
from okeybot.core.processes import Processes
from okeybot.core.scheduler import Scheduler
from okeybot.core.store.names import NameStore
from okeybot.core.store.preferences import PersonStore, ServerStore
from okeybot.core.store.tables import Recorder, TableStore
from okeybot.core.tables import TableService
from okeybot.db.database import Database
from okeybot.settings import Settings
from okeybot.tables import Walls
from okeybot.tables.clock import Pace


class Core:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        processes: Processes,
        pace: Pace,
        walls: Walls,
        now: Callable[[], datetime],
        *,
        recorders: Sequence[Recorder],
        entry_checks: Sequence[EntryCheck],
    ) -> None:
        self.database, self.processes, self.now = database, processes, now
        self.scheduler, self.lag = Scheduler(now), LoopLag()
        self.table_store = TableStore(database, recorders)
        self.people = PersonStore(database, processes)
        self.preferences = Preferences(self.people, ServerStore(database))
        self.tables = tables = TableService(
            self.table_store,
            self.people,
            processes.shards,
            self.scheduler,
            pace,
            walls,
            now,
            self.lag,
        )
        self.admission = Admission(tables, processes, settings.max_tables, self.lag, entry_checks)
        self.presence = Presence(tables, self.preferences, NameStore(database))

    async def open(self, *, standby: bool = False) -> None:
        """Claim this process's shards, or as a standby wait to, and bring the schema up to date."""
        await self.database.open(standby=standby)
        await self.processes.connect()

    async def close(self) -> None:
        """Finish the saves that are waiting, and let the database go."""
        await self.processes.close()
        await self.database.close()
