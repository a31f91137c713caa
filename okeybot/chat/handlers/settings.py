"""Changing one's own settings, and a server's."""

from okeybot.chat import actions
from okeybot.chat.router import handle
from okeybot.chat.screens.options import value_of
from okeybot.chat.screens.settings import SWITCHES, server_screen, settings_screen
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.text import LANGUAGES, N_


async def settings_command(tap: Tap) -> None:
    tap.person = await tap.app.preferences.of(tap.who)  # the language may have just changed
    await tap.show(settings_screen, tap.person)


@handle.register
async def set_mine(action: actions.SetMine, tap: Tap) -> None:
    value = action.value == "1" if action.name in SWITCHES else _language(action.value)
    await tap.app.preferences.change(tap.who, **{action.name: value})
    if (table := await tap.app.tables.of(tap.who)) and table.running:
        if action.name == "dm_rack" and not table.info.solo:
            # The rack goes first, since closed DMs undo the choice. The answer stays here.
            await tap.acknowledge()
            await tap.bring_rack(table, try_dms=True, keep=True)
        else:
            tap.rack(table).refresh()
    await settings_command(tap)


async def server_command(tap: Tap) -> None:
    await tap.tell(server_screen, await tap.app.preferences.of_server(_managed(tap)))


@handle.register
async def server_language(action: actions.ServerLanguage, tap: Tap) -> None:
    language = _language(action.language)
    server = await tap.app.preferences.set_server(_managed(tap), language=language)
    await tap.show(server_screen, server)


@handle.register
async def server_option(action: actions.ServerOption, tap: Tap) -> None:
    value = value_of(action.name, action.value)
    server = await tap.app.preferences.set_server_option(_managed(tap), action.name, value)
    await tap.show(server_screen, server)


@handle.register
async def server_reset(action: actions.ServerReset, tap: Tap) -> None:
    await tap.show(server_screen, await tap.app.preferences.reset_server_options(_managed(tap)))


def _managed(tap: Tap) -> int:
    """The server. Asked on every click, since a message can outlast its reader's role."""
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey server` in a server; your own are in `/okey settings`."))
    if not tap.interaction.permissions.manage_guild:
        raise Refusal(N_("That takes the Manage Server permission: ask someone who has it."))
    return tap.server_id


def _language(word: str) -> str | None:
    """None is automatic, and so is a language that has been dropped since the menu was drawn."""
    return word if word in LANGUAGES else None
