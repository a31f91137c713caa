"""How one person is reached: in their DMs if they ask for that, else by ephemeral messages."""

from contextlib import suppress
from typing import Any

from okeybot.chat.context import Chat
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.transports import DmTransport, TokenTransport
from okeybot.db.errors import StoreError, Unreadable
from okeybot.tables import Person, TableInfo
from okeybot.tables.person import RackPlace
from okeybot.text import Translator, translator


class Inbox:
    def __init__(self, chat: Chat, info: TableInfo, who: int) -> None:
        self.person = Person(who)
        self.dms = DmTransport(chat.api, self._dm_channel)
        self.tokens = TokenTransport(chat.api)
        self.info = info
        self._chat = chat
        self._locale: str | None = None

    @property
    def place(self) -> RackPlace:
        """Where the rack is shown: where the person wants it, unless DMs cannot be sent now."""
        return self.info.rack_place(self.person) if self.dms_work else RackPlace.CHANNEL

    @property
    def dms_work(self) -> bool:
        return self.dms.can_post and not self.dms.resting

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self._locale or self.person.locale)

    def saw(self, click: Click) -> None:
        self._locale = click.locale
        if not (click.in_dm and self.place is RackPlace.DMS):
            self.tokens.saw(click)

    async def read_settings(self) -> None:
        with suppress(Unreadable):  # the usual settings will do
            self.person = await self._chat.core.preferences.of(self.person.id)

    async def close_dms(self) -> None:
        self.dms.can_post = False
        await self._save(dm_rack=False, dm_channel_id=None)

    async def _dm_channel(self) -> int:
        if self.info.server_id is None:  # the table itself is in their DMs
            return self.info.channel_id
        if (channel_id := self.person.dm_channel_id) is None:
            channel_id = await self._chat.api.open_dm(self.person.id)
            await self._save(dm_channel_id=channel_id)
        return channel_id

    async def _save(self, **changes: Any) -> None:
        with suppress(StoreError):
            self.person = await self._chat.core.preferences.change(self.person.id, **changes)
