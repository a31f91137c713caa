"""Messages that mention people, and other calls to Discord that are tried only once.

A call that comes late or twice is worse than none.
"""

import asyncio
import secrets
from collections.abc import Sequence

import discord

from okeybot.chat.permissions import lacking_in
from okeybot.chat.transport.api import A_WEEK, UNKNOWN_MEMBER, MessageApi
from okeybot.chat.transport.faults import best_effort
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Screen

UNKNOWN_USER = 10013


async def notify(
    api: MessageApi,
    channel_id: int,
    screen: Screen,
    people: Sequence[int],
    role: int | None = None,
    *,
    urgent: bool = True,
) -> MessageRef | None:
    """Post a message that notifies these people. Returns None if it did not get through."""
    if not lacking_in(api.client, channel_id):
        with best_effort("A call did not get through"):
            nonce = secrets.randbits(63)
            return await api.announce(
                channel_id, screen, nonce, people=people, role=role, urgent=urgent
            )
    return None


async def reword(api: MessageApi, ref: MessageRef, screen: Screen) -> None:
    """Edit a message that called people, if that can be done."""

    async def draw() -> Screen:
        return screen

    with best_effort("A call stays as it was"):
        await api.edit(ref, draw)


async def gone_from(api: MessageApi, server_id: int, people: Sequence[int]) -> set[int]:
    """Return the people who have left a server. It takes a call each; in doubt, they stay."""
    server = api.client.get_guild(server_id)

    async def gone(person_id: int) -> bool:
        with best_effort("A member was not looked up"):
            try:
                if server:
                    async with api.call(urgent=False):
                        await server.fetch_member(person_id)
            except discord.NotFound as error:
                return error.code in (UNKNOWN_MEMBER, UNKNOWN_USER)
        return False

    found = await asyncio.gather(*map(gone, people))
    return {each for each, left in zip(people, found, strict=True) if left}


async def keep_thread_awake(api: MessageApi, thread_id: int) -> None:
    """Let one of the bot's threads be quiet for a week. Any other channel is left alone."""
    thread, me = api.client.get_channel(thread_id), api.client.user
    if isinstance(thread, discord.Thread) and me and thread.owner_id == me.id:
        with best_effort("A thread may be archived early"):
            async with api.call(urgent=False):
                await thread.edit(auto_archive_duration=A_WEEK)
