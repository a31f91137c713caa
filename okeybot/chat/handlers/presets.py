"""Keeping a server's presets, and picking one for a table."""

from discord import ButtonStyle

from okeybot.chat.handlers.server import managed
from okeybot.chat.names import visible
from okeybot.chat.parts import button, plain
from okeybot.chat.router import handle
from okeybot.chat.screens import presets
from okeybot.chat.screens.forms import FIELD, form
from okeybot.chat.screens.lobby import PickPreset, options_screen
from okeybot.chat.screens.options import is_house_rule, value_of
from okeybot.chat.screens.server import ShowServer
from okeybot.chat.tap import Tap
from okeybot.tables import Reason, Refused, Server
from okeybot.tables.preferences import LONGEST_PRESET_NAME


@handle.register
async def show_presets(action: presets.ShowPresets, tap: Tap) -> None:
    server = await tap.app.preferences.of_server(managed(tap))
    await tap.show(presets.presets_screen, server, ShowServer())


@handle.register
async def name_preset(action: presets.NamePreset, tap: Tap) -> None:
    managed(tap)
    _, save = tap.translator, presets.SavePreset(action.table)
    about = _("A preset that has this name already is replaced.")
    await tap.ask(form(save, _("New preset"), _("Name"), about, LONGEST_PRESET_NAME))


@handle.register
async def save_preset(action: presets.SavePreset, tap: Tap) -> None:
    _, server_id, typed = tap.translator, managed(tap), tap.typed.get(FIELD, "")
    options = (await tap.app.tables.look(action.table)).info.options if action.table else None
    server = await tap.app.preferences.save_preset(server_id, typed * visible(typed), options)
    name = _name(server, presets.key_of(typed))
    if action.table:
        return await tap.say(_("Saved as **{name}**.", name=plain(name)))
    await tap.show(presets.preset_screen, server, name, False)


@handle.register
async def on_preset(action: presets.OnPreset, tap: Tap) -> None:
    _, preferences, house_rules = tap.translator, tap.app.preferences, False
    server = await preferences.of_server(managed(tap))
    name = _name(server, action.key)
    match action:
        case presets.EditPreset():
            house_rules = action.house_rules
        case presets.PresetOption():
            value = value_of(action.name, action.value)
            server = await preferences.set_preset_option(server.id, name, action.name, value)
            house_rules = is_house_rule(action.name)
        case presets.MakeDefault():
            server = await preferences.default_to_preset(server.id, name)
        case presets.DeletePreset(sure=False):
            return await tap.say(
                _("Delete the preset **{name}**?", name=plain(name)),
                button(_("Delete"), presets.DeletePreset(action.key, True), ButtonStyle.danger),
                button(_("Keep it"), presets.EditPreset(action.key)),
                instead=True,
            )
        case presets.DeletePreset():
            server = await preferences.delete_preset(server.id, name)
            return await tap.show(presets.presets_screen, server, ShowServer())
    await tap.show(presets.preset_screen, server, name, house_rules)


@handle.register
async def pick_preset(action: PickPreset, tap: Tap) -> None:
    info = (await tap.app.lobbies.hosted(action.table, tap.who)).info
    server = await tap.app.preferences.of_server(info.server_id)
    manager = tap.server_id == info.server_id and tap.interaction.permissions.manage_guild
    await tap.show(presets.picking_screen, info, server, manager)


@handle.register
async def use_preset(action: presets.UsePreset, tap: Tap) -> None:
    info = (await tap.app.tables.look(action.table)).info
    server = await tap.app.preferences.of_server(info.server_id)
    name = None if action.key is None else _name(server, action.key)
    await tap.show(options_screen, (await tap.app.lobbies.use_preset(info.id, tap.who, name)).info)


def _name(server: Server, key: int) -> str:
    for name in server.presets:
        if presets.key_of(name) == key:
            return name
    raise Refused(Reason.NO_SUCH_PRESET)
