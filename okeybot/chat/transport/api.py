"""Sends, edits and deletes messages: by token where one lives, else within the bot's limit."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Final, cast
from weakref import WeakValueDictionary

import aiohttp
import discord
from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from okeybot.chat.permissions import has_bot, hidden, lacking_for_threads, to_write_in
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import LoggedOut, best_effort
from okeybot.chat.transport.refs import Draw, MessageRef
from okeybot.chat.ui.parts import Screen
from okeybot.core.tasks import BackgroundTasks
from okeybot.tables import Address

log = logging.getLogger(__name__)

# Together under Discord's 50 calls a second. discord.py reacts to a breach; this prevents one.
CALLS_A_SECOND, BURST = 42, 6
SERVED_WITHIN = 3  # seconds
UNKNOWN_CHANNEL, UNKNOWN_MEMBER = 10003, 10007
LONGEST_THREAD_NAME = 100
THREAD_WITHIN = 5  # seconds
A_DAY: Final = 1440  # minutes after which a quiet thread is archived
A_WEEK: Final = 10080


class MessageApi:
    def __init__(self, client: Client, tasks: BackgroundTasks, part: float = 1) -> None:
        """`part` is this process's share of the calls that the whole bot may make."""
        self.client, self._tasks = client, tasks
        # The gateway tells of a new thread a moment after its call has returned.
        self._opened: TTLCache[int, discord.Thread] = TTLCache(1000, 60)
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
            if hidden(self.client, channel_id):  # nobody's permissions there are known
                return True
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

    async def open_thread(
        self, channel_id: int, name: str, *, message_id: int | None = None, for_days: bool = False
    ) -> int | None:
        """Open a public thread, from a message if one is given. None if there can be none in time.

        A rate limit can hold the call for minutes, and it must not be cancelled in that wait.
        A thread that comes late is archived.
        """
        wanted = True

        async def opening() -> int | None:
            thread_id = await self._create_thread(channel_id, name, message_id, for_days)
            if thread_id and not wanted:
                await self.archive_thread(thread_id)
            return thread_id

        task = self._tasks.start(opening())
        await asyncio.wait([task], timeout=THREAD_WITHIN)
        wanted = task.done()
        return cast(int | None, task.result()) if wanted else None

    async def add_to_thread(self, thread_id: int, person_id: int) -> None:
        """Put one of the bot's threads in a person's sidebar. Any other channel is left alone."""
        thread = self._thread(thread_id)
        if thread and self.client.user and thread.owner_id == self.client.user.id:
            with best_effort("Someone was not added to a thread"):
                async with self.call(urgent=False):
                    await thread.add_user(discord.Object(person_id))

    async def _create_thread(
        self, channel_id: int, name: str, message_id: int | None, for_days: bool
    ) -> int | None:
        channel = self.client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or lacking_for_threads(
            self.client, channel_id
        ):
            return None
        with best_effort("No thread was opened"):
            async with self.call():
                thread = await channel.create_thread(
                    name=name[:LONGEST_THREAD_NAME],
                    message=discord.Object(message_id) if message_id else None,
                    type=discord.ChannelType[
                        "news_thread" if channel.is_news() else "public_thread"
                    ],
                    auto_archive_duration=A_WEEK if for_days else A_DAY,
                )
            self._opened[thread.id] = thread
            return thread.id
        return None

    async def archive_thread(self, thread_id: int) -> None:
        """Archive a thread that the bot opened. Any new message there undoes that."""
        if thread := self._thread(thread_id):
            with best_effort("A thread stays open"):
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
        urgent: bool = True,
    ) -> MessageRef:
        """Post a message that notifies these people and this role, and nobody else."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(each) for each in people]
        mentions.roles = [discord.Object(role)] if role else []
        message = self.client.to_send(screen)
        message["allowed_mentions"] = mentions
        channel = self.client.get_partial_messageable(channel_id)
        async with self.call(urgent=urgent):
            sent = await channel.send(**message, nonce=nonce ^ channel_id)
        return MessageRef(Address(channel_id, sent.id))

    async def send(
        self, channel_id: int, draw: Draw, nonce: int, *, silent: bool = False, urgent: bool = True
    ) -> MessageRef:
        channel = self.client.get_partial_messageable(channel_id)
        async with self.call(urgent=urgent):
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
        """Delete a message if possible. The buttons of one that stays still get an answer."""
        with best_effort("An old message stays"):
            if token := ref.live_token:
                with suppress(TimeoutError):  # its click's follow-ups go out first
                    await asyncio.wait_for(token.served.wait(), SERVED_WITHIN * ref.ephemeral)
                with token.use() as interaction:
                    if ref.original:
                        await interaction.delete_original_response()
                    else:
                        await interaction.followup.delete_message(ref.address.message_id)
            elif not ref.ephemeral:
                async with self.call(urgent=False):
                    await self._message(ref).delete()

    def _thread(self, thread_id: int) -> discord.Thread | None:
        known = self.client.get_channel(thread_id)
        return known if isinstance(known, discord.Thread) else self._opened.get(thread_id)

    def _message(self, ref: MessageRef) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(ref.address.channel_id)
        return channel.get_partial_message(ref.address.message_id)

    @asynccontextmanager
    async def call(self, *, urgent: bool = True) -> AsyncIterator[None]:
        """Wait for room in the bot's limit. Calls that are not urgent queue behind one another."""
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
