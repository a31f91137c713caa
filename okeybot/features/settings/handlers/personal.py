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
from okeybot.tables.person import Sorting
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.text import N_


class PersonalHandlers:
    def __init__(self, core: Core, changed: Callable[[Tap, str], Awaitable[None]]) -> None:
        self._preferences, self._presence, self._changed = core.preferences, core.presence, changed

    @command(N_("settings"), N_("Your language, rack and reminders"))
    async def settings_command(self, tap: Tap) -> None:
        await tap.edit_screen(settings_screen, await self._preferences.of(tap.who))

    @handles
    async def set_mine(self, action: SetMine, tap: Tap) -> None:
        tap.person = await self._preferences.change(tap.who, **_change(action.name, action.value))
        if action.name == "face":
            tap.chat.faces.drop(tap.who)
        await self._presence.seen(tap.member, tap.server_id, tap.translator.language)
        await self._changed(tap, action.name)
        await self.settings_command(tap)


def _change(name: str, word: str) -> dict[str, object]:
    """The field of a person that a button sets, with its new value."""
    if name in SWITCHES:
        return {name: word == "1"}
    if name == "language":
        return {name: language_chosen(word)}
    if name == "sort" and word in SORTS:
        return {"sorting": Sorting(word)}
    raise Refusal(OUT_OF_DATE)
