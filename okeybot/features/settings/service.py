"""Changing a server's options, presets and time zone."""

import asyncio
from contextlib import suppress
from typing import Any

from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.db.errors import StoreError
from okeybot.features.settings.zones import zone_named
from okeybot.text.typed import as_typed


class ServerSettings:
    def __init__(self, core: Core) -> None:
        self._preferences = core.preferences

    async def set_server_option(self, server_id: int, name: str, value: Any) -> Server:
        return await self._preferences.change_server(
            server_id, lambda old: old.choosing(**{name: value})
        )

    async def presets_like(self, server_id: int | None, typed: str) -> list[str]:
        with suppress(StoreError):  # they can still type the name
            names = (await self._preferences.of_server(server_id)).presets
            return [name for name in names if as_typed(typed) in as_typed(name)]
        return []

    async def set_zone(self, server_id: int, typed: str) -> Server:
        return await self._preferences.set_server(
            server_id, zone_set=True, zone=await asyncio.to_thread(zone_named, typed)
        )
