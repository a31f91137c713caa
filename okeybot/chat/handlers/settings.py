"""Changing one's own settings."""

from okeybot.chat import actions
from okeybot.chat.router import handle
from okeybot.chat.screens.settings import SORTS, SWITCHES, language_chosen, settings_screen
from okeybot.chat.tap import Tap
from okeybot.tables import Person, Reason, Refused
from okeybot.tables.orders import Sorting


async def settings_command(tap: Tap) -> None:
    await tap.show(settings_screen, await tap.app.preferences.of(tap.who))


@handle.register
async def set_mine(action: actions.SetMine, tap: Tap) -> None:
    tap.person = await _change(action, tap)
    await tap.app.presence.seen(tap.member, tap.server_id, tap.translator.language)
    for table in await tap.app.tables.all_of(tap.who):
        if not table.running:
            continue
        if action.name == "dm_rack" and table.info.live and not table.info.solo:
            # The rack goes first, since closed DMs undo the choice. The answer stays here.
            await tap.acknowledge()
            await tap.bring_rack(table, try_dms=True, keep=True)
            continue
        if action.name in ("quick_draw", "keep_order"):  # a table acts on these at its next step
            table = await tap.app.matches.attend(table.id, tap.who)
        tap.rack(table).refresh()
    await settings_command(tap)


async def _change(action: actions.SetMine, tap: Tap) -> Person:
    preferences, name, word = tap.app.preferences, action.name, action.value
    if name in SWITCHES:
        return await preferences.change(tap.who, **{name: word == "1"})
    if name == "language":
        return await preferences.change(tap.who, language=language_chosen(word))
    if name == "sort" and word in SORTS:
        return await preferences.set_sorting(tap.who, Sorting(word))
    raise Refused(Reason.OUT_OF_DATE)
