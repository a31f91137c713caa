"""A message for all to see, which is kept up to date, and posted again if it is lost."""

from abc import abstractmethod

from okeybot.chat.context import Chat
from okeybot.chat.draw_queue import Priority
from okeybot.chat.messages.live import LiveMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.transport.transports import ChannelTransport

BURIED = 15  # messages below it


class PublicMessage(LiveMessage):
    most_returns = 2  # after a deletion: against a bot that deletes everything it would never end
    stays = False  # it is edited however old it is, since people pin it or link to it

    def __init__(self, chat: Chat, channel: ChannelTransport) -> None:
        super().__init__(chat)
        self.channel = channel
        self._deletions = 0
        chat.watchers.add(self)

    @property
    @abstractmethod
    def current(self) -> bool:
        """Whether the message is still worth posting again."""

    @abstractmethod
    async def remember(self, ref: MessageRef) -> None:
        """Store where the message is, so that it is found after a restart."""

    @property
    def transport(self) -> ChannelTransport:
        return self.channel

    @property
    def priority(self) -> Priority:
        return Priority.CALL if self.channel.urgent or self.ref is None else Priority.PUBLIC

    @property
    def buried(self) -> bool:
        return self.messages_below >= BURIED

    def deleted(self, message_ids: set[int]) -> None:
        """Post the message again at once if it is among the deleted.

        After a few times, only with the next change.
        """
        if self.ref and self.ref.address.message_id in message_ids and self.current:
            self.ref, self._deletions = None, self._deletions + 1
            if self._deletions <= self.most_returns:
                self.refresh()

    async def deliver(self, click: Click | None) -> None:
        if self.stays and self.ref and not self.afresh:
            await self._edit(self.ref)
        else:
            await super().deliver(click)
        if self.ref:
            await self.remember(self.ref)

    async def shut_out(self, fault: Fault) -> None:
        self.channel.shut = fault
        if fault is Fault.CHANNEL_GONE:
            await self.chat.core.tables.lose_place(channel_id=self.channel.channel_id)
