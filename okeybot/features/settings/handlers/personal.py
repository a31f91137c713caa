"""Changing one's own settings."""

from collections.abc import Awaitable, Callable

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.settings.actions import SetMine
from okeybot.features.settings.screens.personal import (
    SORTS,
    SWITCHES,
    language_chosen,
    settings_screen,
)
from okeybot.rules import Refusal
from okeybot.tables import Person
from okeybot.tables.person import Sorting
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.text import N_


class PersonalHandlers:
    def __init__(self, core: Core, changed: Callable[[Tap, str], Awaitable[None]]) -> None:
        self._preferences = core.preferences
        self._presence = core.presence
        self._changed = changed

    @command(N_("settings"), N_("Your language, rack and reminders"))
    async def settings_command(self, tap: Tap) -> None:
        await tap.edit_screen(settings_screen, await self._preferences.of(tap.who))

    @handles
    async def set_mine(self, action: SetMine, tap: Tap) -> None:
        tap.person = await self._change(action, tap)
        await self._presence.seen(tap.member, tap.server_id, tap.translator.language)
        await self._changed(tap, action.name)
        await self.settings_command(tap)

    async def _change(self, action: SetMine, tap: Tap) -> Person:
        preferences, name, word = self._preferences, action.name, action.value
        if name in SWITCHES:
            return await preferences.change(tap.who, **{name: word == "1"})
        if name == "language":
            return await preferences.change(tap.who, language=language_chosen(word))
        if name == "sort" and word in SORTS:
            return await preferences.change(tap.who, sorting=Sorting(word))
        raise Refusal(OUT_OF_DATE)
