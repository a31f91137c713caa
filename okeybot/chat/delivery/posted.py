"""A message of ours, and the token that may edit it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord

from okeybot.chat.screens.parts import Screen
from okeybot.store.values import Address

TOKEN_LIFE = timedelta(minutes=14, seconds=40)  # Discord's 15, less the time a call may take

Draw = Callable[[], Screen]
"""Called at the last moment before sending, so that what goes out is the newest version."""


@dataclass(frozen=True, repr=False)
class Token:
    """Calls made with an interaction's token are outside the bot's global limit."""

    interaction: discord.Interaction
    born: datetime = field(default_factory=lambda: discord.utils.utcnow())

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() - self.born < TOKEN_LIFE


@dataclass(frozen=True)
class Posted:
    address: Address
    ephemeral: bool = False
    token: Token | None = None
    original: bool = False  # the token's own @original, not one of its follow-ups

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.alive else None

    @property
    def reachable(self) -> bool:
        return not self.ephemeral or self.live_token is not None
