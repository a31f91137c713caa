"""People's and servers' settings. Changes take turns, so that none undoes another."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from okeybot.service.locks import Locks
from okeybot.service.zones import zone_named
from okeybot.store import Store, StoreError
from okeybot.tables import Options, Person, Server, TableInfo
from okeybot.tables.orders import Sorting
from okeybot.tables.preferences import as_typed


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store, self._locks = store, Locks()

    async def of(self, person_id: int) -> Person:
        return await self._store.people.get(person_id)

    async def change(self, person_id: int, **changes: Any) -> Person:
        async with self._locks[person_id]:
            before = await self.of(person_id)
            if (person := replace(before, **changes)) != before:
                await self._store.people.save(person, only=changes)
            return person

    async def set_sorting(self, person_id: int, by: Sorting) -> Person:
        if by.clever:
            return await self.change(person_id, plain_sort=None, sort_pairs=by is Sorting.PAIRS)
        return await self.change(person_id, plain_sort=by.value)

    async def remember_options(self, host_id: int, info: TableInfo) -> None:
        with suppress(StoreError):  # the table is what matters, and that is stored
            server = await self.of_server(info.server_id)
            options = server.to_remember(info.options, await self.of(host_id))
            await self.change(host_id, last_options=options if options.unusual else None)

    async def of_server(self, server_id: int | None) -> Server:
        return await self._store.servers.get(server_id) if server_id else Server(0)

    async def change_server(self, server_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks[server_id]:
            server = change(await self.of_server(server_id))
            await self._store.servers.save(server)
            return server

    async def set_server(self, server_id: int, **changes: Any) -> Server:
        return await self.change_server(server_id, lambda old: replace(old, **changes))

    async def set_server_option(self, server_id: int, name: str, value: Any) -> Server:
        return await self.change_server(server_id, lambda old: old.choosing(**{name: value}))

    async def reset_server_options(self, server_id: int) -> Server:
        return await self.change_server(server_id, Server.reset)

    async def presets_like(self, server_id: int | None, typed: str) -> list[str]:
        with suppress(StoreError):  # they can still type the name
            names = (await self.of_server(server_id)).presets
            return [name for name in names if as_typed(typed) in as_typed(name)]
        return []

    async def save_preset(self, server_id: int, name: str, options: Options | None) -> Server:
        """By default, of the server's own options."""
        return await self.change_server(
            server_id, lambda old: old.with_preset(name, options or old.options)
        )

    async def set_preset_option(self, server_id: int, preset: str, name: str, value: Any) -> Server:
        return await self.change_server(
            server_id,
            lambda old: old.with_preset(preset, old.preset(preset).choosing(**{name: value})),
        )

    async def delete_preset(self, server_id: int, name: str) -> Server:
        return await self.change_server(server_id, lambda old: old.without_preset(name))

    async def default_to_preset(self, server_id: int, name: str) -> Server:
        return await self.change_server(server_id, lambda old: old.defaulting_to(name))

    async def set_zone(self, server_id: int, typed: str) -> Server:
        return await self.set_server(server_id, zone=await asyncio.to_thread(zone_named, typed))
