"""A table's channel, and what is known of the bot's right to post there."""

from collections.abc import Callable

from okeybot.chat import permissions
from okeybot.chat.context import Chat
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.transports import ChannelTransport
from okeybot.text import Translator


class TableChannel(ChannelTransport):
    def __init__(self, chat: Chat, channel_id: int, changed: Callable[[], None]) -> None:
        super().__init__(chat.api, channel_id)
        self._tables, self._changed = chat.core.tables, changed
        self._missing = permissions.Lacking()

    def trouble(self, _: Translator) -> str:
        """Why the channel is silent, for the racks."""
        if self.shut is None or self.shut is Fault.CHANNEL_GONE:
            return ""
        why = _(
            "I cannot post in the table's channel: if it is a private thread, mention me there."
        )
        if self._missing:
            why = permissions.ask_for(self._missing, _)
        return why + " " + _("Then use `/okey table`.")

    def saw(self, click: Click) -> None:
        """Learn the bot's permissions from a click, so that a change costs no refused call."""
        if click.channel_id != self.channel_id:
            return
        before, self._missing = self._missing, permissions.lacking_for(click.interaction)
        if self._missing:
            self.shut = Fault.FORBIDDEN
        elif before:
            self.shut = None
            self._changed()

    async def shut_out(self, fault: Fault) -> None:
        self.shut = fault
        if fault is Fault.CHANNEL_GONE:
            return await self._tables.lose_place(channel_id=self.channel_id)
        self._missing = permissions.lacking_in(self.api.client, self.channel_id) or self._missing
        self._changed()
