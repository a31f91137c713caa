"""Handing someone their data, and erasing it."""

from functools import partial

from okeybot.core.core import Core
from okeybot.core.processes import OUT_OF_REACH
from okeybot.features.privacy.store import erase, export, has_rows
from okeybot.rules import Refusal
from okeybot.tables import Person, seats


class Privacy:
    def __init__(self, core: Core) -> None:
        self._database, self._people = core.database, core.people
        self._tables, self._processes = core.tables, core.processes
        core.processes.on("forget", self._erase_in_memory)

    async def export(self, person_id: int) -> bytes:
        """All that is kept about a person, as JSON."""
        return await self._database.read(export, person_id)

    async def forget(self, person_id: int) -> None:
        """Take a person off their tables, and erase all that is kept about them."""
        await self._erase(person_id)
        while self._running_with(person_id):  # a paused table woke meanwhile, with their name on it
            await self._erase(person_id)

    async def _erase(self, person_id: int) -> None:
        """Erase a person from memory first, or a table would write them back, then for good."""
        had_rows = await self._database.read(has_rows, person_id)  # leaving may delete the last
        await self._processes.ask_others("forget", person_id)
        for table in await self._tables.all_of(person_id):
            if not self._tables.owns(table.info.server_id):  # its process is down
                raise Refusal(OUT_OF_REACH)
        await self._erase_in_memory(person_id)
        await erase(self._database, person_id, had_rows=had_rows)
        self._people.keep(Person(person_id))

    async def _erase_in_memory(self, person_id: int) -> None:
        theirs, owns = await self._tables.all_of(person_id), self._tables.owns
        own = {table.id for table in theirs if owns(table.info.server_id)}
        for table_id in self._running_with(person_id) | own:
            await self._tables.change(table_id, partial(seats.forget, person_id=person_id))
        for subscriber in self._tables.subscribers:
            await subscriber.forget(person_id)

    def _running_with(self, person_id: int) -> set[int]:
        """Find the running tables that list a person, even as one who has left."""
        infos = (table.info for table in self._tables.running.values())
        return {info.id for info in infos if info.person(person_id) or info.onlooker(person_id)}
