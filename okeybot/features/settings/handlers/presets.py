"""Keeping a server's presets."""

from contextlib import suppress

from okeybot.chat.feature import handles, suggests
from okeybot.chat.tap import Tap
from okeybot.chat.ui.forms import FIELD, form
from okeybot.chat.ui.names import visible
from okeybot.chat.ui.options import OptionsPage, page_with, summary, value_of
from okeybot.chat.ui.parts import escape_markdown
from okeybot.core.core import Core
from okeybot.core.server import LONGEST_PRESET_NAME, Server
from okeybot.db.errors import StoreError
from okeybot.features.settings import actions
from okeybot.features.settings.screens.presets import (
    key_of,
    preset_screen,
    preset_with_key,
    presets_screen,
)
from okeybot.text.typed import as_typed


class PresetHandlers:
    def __init__(self, core: Core) -> None:
        self._preferences, self._tables = core.preferences, core.tables

    @suggests("preset")
    async def presets_like(self, server_id: int | None, typed: str) -> list[str]:
        with suppress(StoreError):  # they can still type the name
            names = (await self._preferences.of_server(server_id)).presets
            return [name for name in names if as_typed(typed) in as_typed(name)]
        return []

    @handles
    async def show_presets(self, action: actions.ShowPresets, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.managed_server())
        await tap.edit_screen(presets_screen, server)

    @handles
    async def name_preset(self, action: actions.NamePreset, tap: Tap) -> None:
        tap.managed_server()
        _, save = tap.translator, actions.SavePreset(action.table)
        about = _("Such as Friday night.")
        await tap.ask(form(save, _("New preset"), _("Name"), about, LONGEST_PRESET_NAME))

    @handles
    async def save_preset(self, action: actions.SavePreset, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.managed_server())
        name = tap.typed.get(FIELD, "")
        if server.preset_named(name):
            return await tap.route(actions.ReplacePreset(key_of(name), action.table))
        await self._save(name if visible(name) else "", action.table, tap)

    @handles
    async def replace_preset(self, action: actions.ReplacePreset, tap: Tap) -> None:
        _, (server, name) = tap.translator, await self._find(action, tap)
        question = _(
            "There is a preset **{name}** already. Replace it? Its options are lost: {options}.",
            name=escape_markdown(name),
            options=summary(server.presets[name], _),
        )
        back = None if action.table else actions.ShowPresets()
        if await tap.confirm(question, _("Replace"), _("Keep it"), back=back):
            await self._save(name, action.table, tap)

    @handles
    async def edit_preset(self, action: actions.EditPreset, tap: Tap) -> None:
        server, name = await self._find(action, tap)
        await tap.edit_screen(preset_screen, server, name, action.page)

    @handles
    async def set_option(self, action: actions.PresetOption, tap: Tap) -> None:
        server, name = await self._find(action, tap)
        chosen = {action.name: value_of(action.name, action.value)}
        server = await self._preferences.change_server(
            server.id, lambda old: old.with_preset(name, old.preset(name).choosing(**chosen))
        )
        await tap.edit_screen(preset_screen, server, name, page_with(action.name))

    @handles
    async def make_default(self, action: actions.MakeDefault, tap: Tap) -> None:
        server, name = await self._find(action, tap)
        await self._preferences.change_server(
            server.id, lambda old: old.defaulting_to(name if action.wanted else None)
        )
        await self.edit_preset(actions.EditPreset(action.key), tap)

    @handles
    async def delete_preset(self, action: actions.DeletePreset, tap: Tap) -> None:
        _, (server, name) = tap.translator, await self._find(action, tap)
        question = _(
            "Delete the preset **{name}**? Its options are lost: {options}.",
            name=escape_markdown(name),
            options=summary(server.presets[name], _),
        )
        back = actions.EditPreset(action.key)
        if await tap.confirm(question, _("Delete"), _("Keep it"), back=back):
            await self._preferences.change_server(server.id, lambda old: old.without_preset(name))
            await self.show_presets(actions.ShowPresets(), tap)

    async def _find(self, action: actions.OnPreset, tap: Tap) -> tuple[Server, str]:
        server = await self._preferences.of_server(tap.managed_server())
        return server, preset_with_key(server, action.key)

    async def _save(self, typed: str, table_id: int, tap: Tap) -> None:
        """Keep a table's options under a name or, with no table, the server's."""
        options = (await self._tables.get(table_id)).info.options if table_id else None
        server = await self._preferences.change_server(
            tap.managed_server(), lambda old: old.with_preset(typed, options or old.options)
        )
        _, name = tap.translator, preset_with_key(server, key_of(typed))
        if table_id:
            saved = _("Saved as **{name}**.", name=escape_markdown(name))
            return await tap.send_text(saved, instead=tap.confirmed)
        await tap.edit_screen(preset_screen, server, name, OptionsPage.MAIN)
