"""The message that calls a person to their turn, since an edit notifies nobody."""

from collections.abc import Callable, Hashable
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.messages.live import LiveMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.transports import Transport
from okeybot.chat.ui.parts import Screen
from okeybot.features.play.messages.channel import TableChannel
from okeybot.features.play.messages.inbox import Inbox
from okeybot.features.play.screens.reminder import reminder_screen
from okeybot.tables import Table
from okeybot.tables.person import RackPlace


class Reminder(LiveMessage):
    def __init__(
        self, chat: Chat, inbox: Inbox, channel: TableChannel, dms_closed: Callable[[], None]
    ) -> None:
        super().__init__(chat)
        self._inbox, self._channel, self._dms_closed = inbox, channel, dms_closed
        self._due = False
        self._turn: Hashable = None

    @property
    def transport(self) -> Transport:
        inbox = self._inbox
        by_the_day = inbox.info.options.slow and inbox.dms_work
        return inbox.dms if inbox.place is RackPlace.DMS or by_the_day else self._channel

    def ring(self, table: Table, *, again: bool = False) -> None:
        """Call the person: once a turn, unless it is to ring `again`."""
        if table.info.solo and self._inbox.place is RackPlace.CHANNEL:
            return  # it has no clock, and is nothing to the channel
        if again or self._turn != table.turn:
            self.clear()
            self._table, self._turn, self._due = table, table.turn, True
            self.refresh()

    def count_as_rung(self, table: Table) -> None:
        self._turn = table.turn

    def clear(self) -> None:
        self._due = False
        self.move_to(None)

    def screen(self) -> Callable[[], Screen]:
        scene, inbox = self._table.public_scene(), self._inbox
        return partial(
            reminder_screen, scene, inbox.person.id, self.chat.core.now(), inbox.translator
        )

    async def deliver(self, click: Click | None) -> None:
        turn = self._turn
        await self._inbox.read_settings()
        if self._due and self._inbox.person.reminders and not self.ref:
            await self.post(None)
            if not self._due or turn != self._turn:  # they moved while it was on its way
                self.move_to(None)
                self.refresh()

    async def shut_out(self, fault: Fault) -> None:
        if self.transport is self._inbox.dms:
            await self._inbox.close_dms()
            self._dms_closed()
        else:
            await self._channel.shut_out(fault)
