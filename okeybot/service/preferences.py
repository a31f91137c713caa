"""People's and servers' settings. Changes take turns, so that none undoes another."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from okeybot.service.locks import Locks
from okeybot.store import Store
from okeybot.tables import Options, Person, Server


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store, self._locks = store, Locks()

    async def of(self, person_id: int) -> Person:
        return await self._store.people.get(person_id)

    async def change(self, person_id: int, **changes: Any) -> Person:
        async with self._locks[person_id]:
            before = await self.of(person_id)
            if (person := replace(before, **changes)) != before:
                await self._store.people.save(person)
            return person

    async def of_server(self, server_id: int | None) -> Server:
        return await self._store.servers.get(server_id) if server_id else Server(0)

    async def set_server_language(self, server_id: int, language: str | None) -> Server:
        return await self._change_server(server_id, lambda old: replace(old, language=language))

    async def set_server_option(self, server_id: int, name: str, value: Any) -> Server:
        return await self._change_server(
            server_id, lambda old: replace(old, options=old.options.changed(**{name: value}))
        )

    async def reset_server_options(self, server_id: int) -> Server:
        return await self._change_server(server_id, lambda old: replace(old, options=Options()))

    async def _change_server(self, server_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks[server_id]:
            server = change(await self.of_server(server_id))
            await self._store.servers.save(server)
            return server
