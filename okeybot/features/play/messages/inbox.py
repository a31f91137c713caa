"""How one person is reached: in their DMs if they ask for that, else by ephemeral messages."""

from contextlib import suppress
from typing import Any

from okeybot.chat.context import Chat
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.transports import DmTransport, TokenTransport
from okeybot.db.errors import StoreError, Unreadable
from okeybot.tables import Person, TableInfo
from okeybot.text import Translator, translator


class Inbox:
    def __init__(self, chat: Chat, info: TableInfo, who: int) -> None:
        self.person = Person(who)
        self.dms = DmTransport(chat.api, self._dm_channel)
        self.tokens = TokenTransport(chat.api)
        self.dms_refused = False  # and they have yet to read so
        self._chat = chat
        self._own_dm = info.channel_id if info.server_id is None else None  # the table is in it
        self._locale: str | None = None
        self.follow(info)

    def follow(self, info: TableInfo) -> None:
        """A slow table outlasts any token, so there a rack is in DMs unless they say otherwise."""
        me = info.person(self.person.id)
        self._dm_here = not me.in_channel if me and info.options.slow else None

    @property
    def wants_dm(self) -> bool:
        chosen = self.person.dm_rack if self._dm_here is None else self._dm_here
        return bool(chosen or self._own_dm) and self.dms.can_post and not self.dms.resting

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self._locale or self.person.locale)

    def saw(self, click: Click) -> None:
        self._locale = click.locale
        if not (click.in_dm and self.wants_dm):
            self.tokens.saw(click)

    async def read_settings(self) -> None:
        with suppress(Unreadable):  # the usual settings will do
            self.person = await self._chat.core.preferences.of(self.person.id)

    async def close_dms(self) -> None:
        self.dms.can_post, self.dms_refused = False, True
        await self._save(dm_rack=False, dm_channel_id=None)

    async def _dm_channel(self) -> int:
        if (channel_id := self._own_dm or self.person.dm_channel_id) is None:
            channel_id = await self._chat.api.open_dm(self.person.id)
            await self._save(dm_channel_id=channel_id)
        return channel_id

    async def _save(self, **changes: Any) -> None:
        with suppress(StoreError):
            self.person = await self._chat.core.preferences.change(self.person.id, **changes)
