"""Saying a phrase, sending tea, and muting both."""

from typing import Protocol

from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.talk.actions import Mute, Say, SendTea, TreatTable
from okeybot.features.talk.service import TableTalk
from okeybot.rules import Refusal
from okeybot.tables import Table, seats


class TalkDisplay(Protocol):
    """The messages in which talk is shown."""

    async def show_rack(self, tap: Tap, table: Table, *, notice: str = "") -> None: ...

    def show_talk(self, table_id: int) -> None: ...


class TalkHandlers:
    def __init__(self, core: Core, talk: TableTalk, display: TalkDisplay) -> None:
        self._tables, self._preferences = core.tables, core.preferences
        self._talk, self._display = talk, display

    @handles
    async def speak(self, action: Say | SendTea, tap: Tap) -> None:
        await self._attend(action.table, tap)
        try:
            if isinstance(action, Say):
                at_once = await self._talk.say(action.table, tap.member, action.phrase)
            else:
                at_once = await self._talk.send_tea(action.table, tap.member, action.seat)
            notice = ""
        except Refusal as refusal:
            at_once, notice = False, refusal.say(tap.translator)
        await self._display.show_rack(tap, await self._tables.get(action.table), notice=notice)
        if at_once:
            self._display.show_talk(action.table)

    @handles
    async def treat(self, action: TreatTable, tap: Tap) -> None:
        _ = tap.translator
        if await self._talk.send_tea(action.table, tap.member, None):
            return self._display.show_talk(action.table)
        await tap.send_text("☕ " + _("Your tea comes with the next turn."))

    @handles
    async def mute(self, action: Mute, tap: Tap) -> None:
        _ = tap.translator
        await self._preferences.change(tap.who, talk=not action.muted)
        notice = _("Talk and tea are muted on your rack.") if action.muted else ""
        await self._display.show_rack(tap, await self._attend(action.table, tap), notice=notice)

    async def _attend(self, table_id: int, tap: Tap) -> Table:
        """Count a tap on a rack as the sign of life that any other is."""
        return await self._tables.change(table_id, lambda table: seats.tap(table, tap.who))
