"""A message of ours, and the token that may edit it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import discord

from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import SPOILS_TOKEN, TokenDead, fault_of
from okeybot.chat.ui.parts import Screen
from okeybot.tables import Address

TOKEN_LIFE = timedelta(minutes=14, seconds=40)  # Discord's 15, less the time a call may take
OLD = timedelta(minutes=55)  # Discord rations the edits of messages over an hour old

Draw = Callable[[], Awaitable[Screen]]
"""Called at the last moment before sending, so that what goes out is the newest version."""


class Token:
    """An interaction's token, whose calls are outside the bot's global limit."""

    def __init__(self, interaction: discord.Interaction[Client]) -> None:
        self._interaction = interaction
        self._born = discord.utils.utcnow()
        self.refused = False
        self.served = asyncio.Event()  # its click has had its whole answer

    @property
    def alive(self) -> bool:
        return not self.refused and discord.utils.utcnow() - self._born < TOKEN_LIFE

    @contextmanager
    def use(self) -> Iterator[discord.Interaction[Client]]:
        """Yield the interaction for one call, or raise TokenDead.

        A refused token is never used again.
        """
        if not self.alive:
            raise TokenDead
        try:
            yield self._interaction
        except discord.HTTPException as error:
            if fault_of(error) not in SPOILS_TOKEN:
                raise
            self.refused = True
            raise TokenDead from None


@dataclass(frozen=True)
class MessageRef:
    address: Address
    ephemeral: bool = False
    token: Token | None = None
    original: bool = False  # the token's own @original, not one of its follow-ups

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.alive else None

    @property
    def old(self) -> bool:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(self.address.message_id)
        return age > OLD and self.live_token is None

    @property
    def reachable(self) -> bool:
        return not self.ephemeral or self.live_token is not None
