"""Keeping a server's presets, and picking one for a table."""

from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.chat.ui.forms import FIELD, form
from okeybot.chat.ui.names import visible
from okeybot.chat.ui.options import is_house_rule, value_of
from okeybot.chat.ui.parts import escape_markdown
from okeybot.core.core import Core
from okeybot.core.server import LONGEST_PRESET_NAME
from okeybot.features.settings.screens import presets
from okeybot.features.settings.screens.presets import preset_with_key
from okeybot.features.settings.screens.server import ShowServer
from okeybot.features.settings.service import ServerSettings


class PresetHandlers:
    def __init__(self, core: Core, server_settings: ServerSettings) -> None:
        self._preferences = core.preferences
        self._tables = core.tables
        self._server_settings = server_settings

    @handles
    async def show_presets(self, action: presets.ShowPresets, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.managed_server())
        await tap.edit_screen(presets.presets_screen, server, ShowServer())

    @handles
    async def name_preset(self, action: presets.NamePreset, tap: Tap) -> None:
        tap.managed_server()
        _, save = tap.translator, presets.SavePreset(action.table)
        about = _("A preset that has this name already is replaced.")
        await tap.ask(form(save, _("New preset"), _("Name"), about, LONGEST_PRESET_NAME))

    @handles
    async def save_preset(self, action: presets.SavePreset, tap: Tap) -> None:
        _, server_id, typed = tap.translator, tap.managed_server(), tap.typed.get(FIELD, "")
        options = (await self._tables.get(action.table)).info.options if action.table else None
        server = await self._server_settings.save_preset(server_id, typed * visible(typed), options)
        name = preset_with_key(server, presets.key_of(typed))
        if action.table:
            return await tap.send_text(_("Saved as **{name}**.", name=escape_markdown(name)))
        await tap.edit_screen(presets.preset_screen, server, name, False)

    @handles
    async def on_preset(self, action: presets.OnPreset, tap: Tap) -> None:
        _, house_rules = tap.translator, False
        server = await self._preferences.of_server(tap.managed_server())
        name = preset_with_key(server, action.key)
        match action:
            case presets.EditPreset():
                house_rules = action.house_rules
            case presets.PresetOption():
                value = value_of(action.name, action.value)
                server = await self._server_settings.set_preset_option(
                    server.id, name, action.name, value
                )
                house_rules = is_house_rule(action.name)
            case presets.MakeDefault():
                server = await self._server_settings.default_to_preset(server.id, name)
            case presets.DeletePreset():
                question = _("Delete the preset **{name}**?", name=escape_markdown(name))
                back = presets.EditPreset(action.key)
                if not await tap.confirm(question, _("Delete"), _("Keep it"), back=back):
                    return
                server = await self._server_settings.delete_preset(server.id, name)
                return await tap.edit_screen(presets.presets_screen, server, ShowServer())
        await tap.edit_screen(presets.preset_screen, server, name, house_rules)
