"""Sends, edits and deletes messages: by token where one lives, else within the bot's limit."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

import aiohttp
import discord
from aiolimiter import AsyncLimiter

from okeybot.chat.parts import Screen
from okeybot.chat.permissions import has_bot, lacking_for_threads, to_write_in
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import Fault, LoggedOut, describe, fault_of
from okeybot.chat.transport.refs import Draw, MessageRef
from okeybot.tables import Address

log = logging.getLogger(__name__)

# Together under Discord's 50 calls a second. discord.py reacts to a breach; this prevents one.
CALLS_A_SECOND, BURST = 42, 6
SERVED_WITHIN = 3  # seconds
UNKNOWN_CHANNEL, UNKNOWN_MEMBER = 10003, 10007
LONGEST_THREAD_NAME = 100


@contextmanager
def _best_effort(otherwise: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if fault_of(error) is Fault.BUG and not isinstance(error, discord.HTTPException):
            raise
        log.info("%s: %s", otherwise, describe(error))


class MessageApi:
    def __init__(self, client: Client, part: float = 1) -> None:
        """`part` is this process's, of the calls that the whole bot may make."""
        self.client = client
        burst = max(1, BURST * part)
        self._limiter = AsyncLimiter(burst, burst / (CALLS_A_SECOND * part))
        self._unhurried = asyncio.Lock()
        self.logged_out = False
        self._chat: WeakValueDictionary[int, deque[int]] = WeakValueDictionary()

    def watch(self, channel_id: int) -> deque[int]:
        """The ids of a channel's latest messages, kept up for as long as someone holds them."""
        return self._chat.setdefault(channel_id, deque(maxlen=20))

    def heard(self, channel_id: int, message_id: int) -> None:
        if (chat := self._chat.get(channel_id)) is not None:
            chat.append(message_id)

    async def open_dm(self, person_id: int) -> int:
        async with self.call():
            return (await self.client.create_dm(discord.Object(person_id))).id

    async def may_post(self, server_id: int, channel_id: int, person_id: int) -> bool:
        """Whether someone can still see a channel and write there. In doubt, they can."""
        if (server := self.client.get_guild(server_id)) is None or server.unavailable:
            return has_bot(self.client, server_id)
        try:
            async with self.call():
                member = await server.fetch_member(person_id)
            if (channel := server.get_channel_or_thread(channel_id)) is None:
                async with self.call():  # an archived thread
                    channel = await server.fetch_channel(channel_id)
            granted = channel.permissions_for(member)
            private = isinstance(channel, discord.Thread) and channel.is_private()
            if isinstance(channel, discord.Thread) and private and not granted.manage_threads:
                async with self.call():
                    await channel.fetch_member(person_id)
        except discord.HTTPException as error:
            return error.code not in (UNKNOWN_CHANNEL, UNKNOWN_MEMBER)
        except (discord.ClientException, OSError, aiohttp.ClientError, LoggedOut):
            return True
        return all(getattr(granted, name) for name in to_write_in(channel))

    async def open_thread(self, channel_id: int, name: str) -> int | None:
        """A public thread, or None if there can be none just now."""
        channel = self.client.get_channel(channel_id)
        if isinstance(channel, discord.TextChannel):
            if lacking_for_threads(self.client, channel_id):
                return None
            kind = discord.ChannelType["news_thread" if channel.is_news() else "public_thread"]
            with _best_effort("No thread was opened"):
                async with self.call():
                    name = name[:LONGEST_THREAD_NAME]
                    return (await channel.create_thread(name=name, type=kind)).id
        return None

    async def archive_thread(self, thread_id: int) -> None:
        """Whoever opened a thread may do that, and any new message there undoes it."""
        if isinstance(thread := self.client.get_channel(thread_id), discord.Thread):
            with _best_effort("A thread stays open"):
                async with self.call(urgent=False):
                    await thread.edit(archived=True)

    async def announce(
        self,
        channel_id: int,
        screen: Screen,
        nonce: int,
        *,
        people: Sequence[int] = (),
        role: int | None = None,
    ) -> MessageRef:
        """A message that notifies these, where its text mentions them, and nobody else."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(each) for each in people]
        mentions.roles = [discord.Object(role)] if role else []
        message = self.client.to_send(screen)
        message["allowed_mentions"] = mentions
        channel = self.client.get_partial_messageable(channel_id)
        async with self.call():
            sent = await channel.send(**message, nonce=nonce ^ channel_id)
        return MessageRef(Address(channel_id, sent.id))

    async def send(
        self, channel_id: int, draw: Draw, nonce: int, *, silent: bool = False
    ) -> MessageRef:
        channel = self.client.get_partial_messageable(channel_id)
        async with self.call():
            screen = self.client.to_send(await draw())
            message = await channel.send(**screen, nonce=nonce ^ channel_id, silent=silent)
        return MessageRef(Address(channel_id, message.id))

    async def edit(self, ref: MessageRef, draw: Draw, *, urgent: bool = True) -> None:
        if (token := ref.live_token) is None:
            async with self.call(urgent=urgent):
                await self._message(ref).edit(**self.client.to_edit(await draw()))
            return
        screen = self.client.to_edit(await draw())
        with token.use() as interaction:
            if ref.original:
                await interaction.edit_original_response(**screen)
            else:
                await interaction.followup.edit_message(ref.address.message_id, **screen)

    async def delete(self, ref: MessageRef) -> None:
        """Best effort: the buttons of a message that stays behind still get an answer."""
        with _best_effort("An old message stays"):
            if token := ref.live_token:
                with suppress(TimeoutError):  # to see whether a follow-up replies to it
                    await asyncio.wait_for(token.served.wait(), SERVED_WITHIN * ref.ephemeral)
                with token.use() as interaction:
                    if ref.original and ref.ephemeral and token.signpost:
                        await interaction.edit_original_response(**token.signpost.to_edit())
                    elif ref.original:
                        await interaction.delete_original_response()
                    else:
                        await interaction.followup.delete_message(ref.address.message_id)
            elif not ref.ephemeral:
                async with self.call(urgent=False):
                    await self._message(ref).delete()

    def _message(self, ref: MessageRef) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(ref.address.channel_id)
        return channel.get_partial_message(ref.address.message_id)

    @asynccontextmanager
    async def call(self, *, urgent: bool = True) -> AsyncIterator[None]:
        """Those that are not urgent queue apart, so that a rack waits behind one at most."""
        async with nullcontext() if urgent else self._unhurried:
            await self._limiter.acquire()
        if self.logged_out:
            raise LoggedOut
        try:
            yield
        except discord.HTTPException as error:
            if error.status != 401:
                raise
            self.logged_out = True
            log.critical("Discord now refuses DISCORD_TOKEN: set a new one and restart")
            raise LoggedOut from None
