"""People's and servers' settings. Changes take turns, so that none undoes another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from okeybot.core.locks import Locks
from okeybot.core.server import Server
from okeybot.core.store.preferences import PersonStore, ServerStore
from okeybot.db.errors import StoreError
from okeybot.tables import Person, TableInfo


class Preferences:
    def __init__(self, people: PersonStore, servers: ServerStore) -> None:
        self._people, self._servers, self._locks = people, servers, Locks()

    async def of(self, person_id: int) -> Person:
        return await self._people.get(person_id)

    async def change(self, person_id: int, **changes: Any) -> Person:
        async with self._locks[person_id]:
            before = await self.of(person_id)
            if (person := replace(before, **changes)) != before:
                await self._people.save(person, only=changes)
            return person

    async def remember_options(self, host_id: int, info: TableInfo) -> None:
        """Keep a table's options for its host's next one."""
        with suppress(StoreError):  # the table is what matters, and that is stored
            server = await self.of_server(info.server_id)
            options = server.to_remember(info.options, await self.of(host_id))
            await self.change(host_id, last_options=options if options.unusual else None)

    async def of_server(self, server_id: int | None) -> Server:
        return await self._servers.get(server_id) if server_id else Server(0)

    async def change_server(self, server_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks[server_id]:
            server = change(await self.of_server(server_id))
            await self._servers.save(server)
            return server

    async def set_server(self, server_id: int, **changes: Any) -> Server:
        return await self.change_server(server_id, lambda old: replace(old, **changes))
