"""People's and servers' settings. Changes take turns, so that none undoes another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from okeybot.service.locks import Locks
from okeybot.store import Store, StoreError
from okeybot.tables import Options, Person, Reason, Refused, Server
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
                await self._store.people.save(person)
            return person

    async def remember_options(self, host_id: int, options: Options) -> None:
        with suppress(StoreError):  # the table is what matters, and that is stored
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
        return await self.set_server(server_id, options=Options(), chosen=())

    async def save_preset(self, server_id: int, name: str) -> Server:
        return await self.change_server(server_id, lambda old: old.with_preset(name))

    async def delete_preset(self, server_id: int, name: str) -> Server:
        return await self.change_server(server_id, lambda old: old.without_preset(name))

    async def default_to_preset(self, server_id: int, name: str) -> Server:
        return await self.change_server(
            server_id, lambda old: old.choosing(**old.preset(name).values)
        )

    async def set_zone(self, server_id: int, typed: str) -> Server:
        """By its full name, or by its city."""
        if (zone := _zones().get(as_typed(typed))) is None:
            raise Refused(Reason.NO_SUCH_ZONE)
        return await self.set_server(server_id, zone=zone)


@cache
def _zones() -> dict[str, str]:
    """Etc/GMT+3 and its kind are left out: their sign is the opposite of what people mean."""
    zones = sorted(available_timezones(), key=lambda zone: (zone.startswith("Europe/"), zone))
    places = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
    names = [(name, zone) for zone in places for name in (zone, zone.rpartition("/")[2])]
    return {as_typed(name): zone for name, zone in [*names, ("UTC", "UTC"), ("GMT", "UTC")]}
