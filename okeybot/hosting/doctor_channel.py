"""`okeybot doctor --channel`: the bot's own screens are posted, edited, read back and deleted."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

import discord

from okeybot.chat import permissions
from okeybot.chat.connection import CannotRun
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.emoji_upload import load_emojis
from okeybot.chat.transport.refs import Draw, MessageRef
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen
from okeybot.core.tasks import BackgroundTasks
from okeybot.hosting.samples import sample_screens

Step = tuple[str, Callable[[], Awaitable[str]]]


class ChannelCheck:
    def __init__(self, client: Client, channel_id: int) -> None:
        self._client, self._api, self._channel_id = (
            client,
            MessageApi(client, BackgroundTasks()),
            channel_id,
        )
        self._channel = client.get_partial_messageable(channel_id)
        self._screens: dict[str, Screen] = {}
        self._may_read_back = True
        self._first_picture = b""
        self.posted: dict[str, MessageRef] = {}

    def steps(self) -> Iterator[Step]:
        """Yield the steps, each to be run before the next is asked for. The caller deletes."""
        yield "Channel", self._prepare
        for name in self._screens:
            yield name, partial(self._post, name)
        if "Table" in self.posted:
            yield "Edit", self._edit
        if self._first_picture:
            yield "Read back", self._read_back

    async def _prepare(self) -> str:
        channel = await self._client.fetch_channel(self._channel_id)
        if not isinstance(channel, discord.abc.Messageable) or not hasattr(channel, "guild"):
            raise CannotRun("Tables cannot be posted there. Name a server's text channel.")
        server = await self._client.fetch_guild(channel.guild.id)
        # A thread has its parent's permissions. The server was fetched for its roles.
        place = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
        assert self._client.user
        me = await server.fetch_member(self._client.user.id)
        granted = (await server.fetch_channel(place)).permissions_for(me)
        if missing := permissions.lacking(granted, channel):
            names = ", ".join(permissions.NAMES[name] for name in missing.names)
            raise CannotRun(f"The bot lacks {names} there. Allow that in the channel's settings.")
        self._may_read_back = granted.read_message_history
        emojis = TileEmojis()
        await load_emojis(emojis, self._client, upload=False)
        self._screens, self._later = sample_screens(emojis)
        return f"#{channel.name} in {server.name} has the permissions that play needs"

    async def _post(self, name: str) -> str:
        draw = _always(self._screens[name])
        self.posted[name] = await self._api.send(self._channel_id, draw, secrets.randbits(63))
        return "posted"

    async def _edit(self) -> str:
        before = await self._picture() if self._may_read_back else b""
        await self._api.edit(self.posted["Table"], _always(self._later))
        self._first_picture = before
        unread = "" if before else "; without Read Message History it cannot be read back"
        return f"the table has a new picture{unread}"

    async def _read_back(self) -> str:
        if await self._picture() == self._first_picture:
            raise CannotRun(
                "Discord took the edit but kept the old picture, so racks would not change. "
                "Try again later, and if it stays so, please report this line."
            )
        return "the picture has changed"

    async def _picture(self) -> bytes:
        message = await self._channel.fetch_message(self.posted["Table"].address.message_id)
        for part in message.components:
            if isinstance(part, discord.MediaGalleryComponent):
                return await self._client.http.get_from_cdn(part.items[0].media.url)
        raise CannotRun("Discord shows the table without its picture. Please report this line.")

    async def delete(self) -> str:
        for ref in self.posted.values():
            with suppress(discord.NotFound):  # a moderator was quicker
                await self._channel.get_partial_message(ref.address.message_id).delete()
        return f"all {len(self.posted)} messages are gone"


def _always(screen: Screen) -> Draw:
    async def draw() -> Screen:
        return screen

    return draw
