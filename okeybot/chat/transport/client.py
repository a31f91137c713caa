"""The connection to Discord that the bot and the doctor share."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import ui
from discord.app_commands import AppCommand, AppCommandGroup
from discord.http import Route

from okeybot.chat.transport.traffic import Traffic
from okeybot.chat.ui.parts import Screen
from okeybot.settings import Settings

MOST_TEXT = 4000  # characters in a message
_COMMAND = re.compile(r"`/([\w -]+)`")


def _mentions_of(commands: Iterable[AppCommand | AppCommandGroup]) -> Iterator[tuple[str, str]]:
    for command in commands:
        if inner := [each for each in command.options if isinstance(each, AppCommandGroup)]:
            yield from _mentions_of(inner)
        else:
            name = command.name if isinstance(command, AppCommand) else command.qualified_name
            yield name, command.mention


class Client(discord.Client):
    def __init__(self, settings: Settings, **options: Any) -> None:
        # discord.py keeps these for the whole process.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no voice
        if settings.api_base:
            Route.BASE = settings.api_base
        self.traffic = Traffic()
        self.started = discord.utils.utcnow()
        self.mentions: dict[str, str] = {}  # by the command's whole name
        super().__init__(
            # Messages are only counted, to know when a rack is buried; their text never arrives.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            proxy=settings.proxy,
            http_trace=self.traffic.trace,
            **options,
        )

    def know_commands(self, commands: Iterable[AppCommand]) -> None:
        self.mentions = dict(_mentions_of(commands))

    def to_send(self, screen: Screen) -> dict[str, Any]:
        return self._with_mentions(screen.to_send())

    def to_edit(self, screen: Screen) -> dict[str, Any]:
        return self._with_mentions(screen.to_edit())

    def _with_mentions(self, message: dict[str, Any]) -> dict[str, Any]:
        """Make the commands that a message's text names tappable, if there is room for that."""
        if "content" in message:  # a notification would show a mention's raw id
            return message
        view = message["view"]
        for item in view.walk_children():
            if isinstance(item, ui.TextDisplay) and "`/" in item.content:
                text = _COMMAND.sub(lambda it: self.mentions.get(it[1], it[0]), item.content)
                if view.content_length() + len(text) - len(item.content) <= MOST_TEXT:
                    item.content = text
        return message
