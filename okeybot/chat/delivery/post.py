"""Sends, edits and deletes messages: by token where one lives, else on the bot's budget."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from okeybot.chat.delivery.budget import Budget
from okeybot.chat.delivery.faults import Fault, LoggedOut, describe, fault_of
from okeybot.chat.delivery.posted import Draw, Posted
from okeybot.store.values import Address

log = logging.getLogger(__name__)

LONGEST_CALL = 40  # seconds; discord.py's own retries can take 25


class Post:
    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.budget = Budget()
        self._logged_out = False
        self._chat: WeakValueDictionary[int, deque[int]] = WeakValueDictionary()

    def watch(self, channel_id: int) -> deque[int]:
        """The ids of a channel's latest messages, kept up for as long as someone holds them."""
        return self._chat.setdefault(channel_id, deque(maxlen=20))

    def heard(self, channel_id: int, message_id: int) -> None:
        if (chat := self._chat.get(channel_id)) is not None:
            chat.append(message_id)

    async def open_dm(self, person_id: int) -> int:
        async with self._spend(urgent=True):
            return (await self.client.create_dm(discord.Object(person_id))).id

    async def send(self, channel_id: int, draw: Draw, *, urgent: bool, nonce: int) -> Posted:
        channel = self.client.get_partial_messageable(channel_id)
        async with self._spend(urgent=urgent):
            message = await channel.send(**draw().to_send(), nonce=nonce)
        return Posted(Address(channel_id, message.id))

    async def edit(self, posted: Posted, draw: Draw, *, urgent: bool) -> None:
        if (token := posted.live_token) is None:
            async with self._spend(urgent=urgent):
                await self._message(posted).edit(**draw().to_edit())
            return
        async with asyncio.timeout(LONGEST_CALL):
            if posted.original:
                await token.interaction.edit_original_response(**draw().to_edit())
            else:
                followup = token.interaction.followup
                await followup.edit_message(posted.address.message_id, **draw().to_edit())

    async def delete(self, posted: Posted) -> None:
        """Best effort: the buttons of a message that stays behind still get an answer."""
        try:
            if (token := posted.live_token) and posted.original:
                await token.interaction.delete_original_response()
            elif token:
                await token.interaction.followup.delete_message(posted.address.message_id)
            elif not posted.ephemeral:
                async with self._spend(urgent=False):
                    await self._message(posted).delete()
        except Exception as error:
            if fault_of(error) is Fault.BUG:
                raise
            log.debug("An old message stays: %s", describe(error))

    def _message(self, posted: Posted) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(posted.address.channel_id)
        return channel.get_partial_message(posted.address.message_id)

    @asynccontextmanager
    async def _spend(self, *, urgent: bool) -> AsyncIterator[None]:
        await self.budget.spend(urgent=urgent)
        if self._logged_out:
            raise LoggedOut
        try:
            async with asyncio.timeout(LONGEST_CALL):
                yield
        except discord.HTTPException as error:
            if error.status != 401:
                raise
            self._logged_out = True
            log.critical("Discord now refuses DISCORD_TOKEN: set a new one and restart")
            raise LoggedOut from None
