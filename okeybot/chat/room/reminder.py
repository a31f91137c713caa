"""Edits notify nobody, so someone whose turn is slipping by gets one mention."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from okeybot.chat.delivery.faults import Fault
from okeybot.chat.delivery.sender import Sender
from okeybot.chat.screens.parts import Screen
from okeybot.chat.screens.table import reminder_screen

if TYPE_CHECKING:
    from okeybot.chat.room.rack import Rack


class Reminder(Sender):
    def __init__(self, rack: Rack) -> None:
        super().__init__(rack.post, rack.marks, rack.chores)
        self.rack = rack
        self._due = False
        self._turn: Hashable = None
        self._in_dm = False

    def ring(self) -> None:
        """Once a turn at most."""
        if self._turn != self.rack.table.turn:
            self._turn, self._due = self.rack.table.turn, True
            self.refresh()

    def clear(self) -> None:
        self._due = False
        self.move_to(None)

    def screen(self) -> Screen:
        table = self.rack.table
        between = table.dealt.ending is not None
        return reminder_screen(
            table.sheet, self.rack.who, between_hands=between, _=self.rack.viewer.translator
        )

    async def deliver(self) -> None:
        rack, turn = self.rack, self._turn
        await rack.read_settings()
        self._in_dm = rack.wants_dm
        wanted = self._due and rack.viewer.person.reminders and not self.posted
        if not (wanted and (self._in_dm or rack.room.posting)):
            return
        channel_id = await rack.dm_channel() if self._in_dm else rack.table.sheet.channel_id
        self.move_to(await self.send(channel_id, urgent=True))
        if not self._due or turn != self._turn:  # they moved while it was on its way
            self.move_to(None)
            self.refresh()

    async def shut_out(self, fault: Fault) -> None:
        if self._in_dm:
            await self.rack.close_dms()
            self.rack.refresh()
        else:
            await self.rack.room.shut_out(fault)
