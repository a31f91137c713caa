"""Handing someone their data, and erasing it."""

from functools import partial

from okeybot.service.tables import TableService
from okeybot.store import Store
from okeybot.tables import seats


class Privacy:
    def __init__(self, store: Store, tables: TableService) -> None:
        self._store, self._tables = store, tables
        self.export = store.records.export
        tables.peers.handlers["forget"] = self._erase_in_memory

    async def forget(self, person_id: int) -> None:
        await self._erase(person_id)
        while self._running_with(person_id):  # a paused table woke meanwhile, with their name on it
            await self._erase(person_id)

    async def _erase(self, person_id: int) -> None:
        """Erase a person from every process's memory, and then from the database.

        In the other order, a table or a message would write them back.
        """
        had_rows = await self._store.has_rows(person_id)  # leaving a table may delete the last
        await self._tables.peers.ask_others("forget", person_id)
        for table in await self._tables.all_of(person_id):
            self._tables.share.require(table.info.server_id)  # its process is down
        await self._erase_in_memory(person_id)
        await self._store.forget(person_id, had_rows=had_rows)

    async def _erase_in_memory(self, person_id: int) -> None:
        theirs, owns = await self._tables.all_of(person_id), self._tables.share.owns
        own = {table.id for table in theirs if owns(table.info.server_id)}
        for table_id in self._running_with(person_id) | own:
            await self._tables.change(table_id, partial(seats.forget, person_id=person_id))
        for subscriber in self._tables.subscribers:
            await subscriber.forget(person_id)

    def _running_with(self, person_id: int) -> set[int]:
        """Find the running tables that list a person, even as one who has left."""
        return {table.id for table in self._tables.running.values() if table.info.person(person_id)}
