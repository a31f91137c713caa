"""Changing a server's options, presets and time zone."""

import asyncio
from contextlib import suppress
from typing import Any

from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.db.errors import StoreError
from okeybot.features.settings.zones import zone_named
from okeybot.tables import Options
from okeybot.text.typed import as_typed


class ServerSettings:
    def __init__(self, core: Core) -> None:
        self._preferences = core.preferences

    async def set_server_option(self, server_id: int, name: str, value: Any) -> Server:
        return await self._preferences.change_server(
            server_id, lambda old: old.choosing(**{name: value})
        )

    async def reset_server_options(self, server_id: int) -> Server:
        return await self._preferences.change_server(server_id, Server.reset)

    async def presets_like(self, server_id: int | None, typed: str) -> list[str]:
        with suppress(StoreError):  # they can still type the name
            names = (await self._preferences.of_server(server_id)).presets
            return [name for name in names if as_typed(typed) in as_typed(name)]
        return []

    async def save_preset(self, server_id: int, name: str, options: Options | None) -> Server:
        """By default, of the server's own options."""
        return await self._preferences.change_server(
            server_id, lambda old: old.with_preset(name, options or old.options)
        )

    async def set_preset_option(self, server_id: int, preset: str, name: str, value: Any) -> Server:
        return await self._preferences.change_server(
            server_id,
            lambda old: old.with_preset(preset, old.preset(preset).choosing(**{name: value})),
        )

    async def delete_preset(self, server_id: int, name: str) -> Server:
        return await self._preferences.change_server(
            server_id, lambda old: old.without_preset(name)
        )

    async def default_to_preset(self, server_id: int, name: str) -> Server:
        return await self._preferences.change_server(server_id, lambda old: old.defaulting_to(name))

    async def set_zone(self, server_id: int, typed: str) -> Server:
        return await self._preferences.set_server(
            server_id, zone_set=True, zone=await asyncio.to_thread(zone_named, typed)
        )
