"""One tap or command, and its one answer within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto

import discord

from okeybot.chat.delivery.faults import Fault, TokenDead, describe, fault_of
from okeybot.chat.delivery.post import LONGEST_CALL
from okeybot.chat.delivery.posted import Draw, Posted, Token
from okeybot.chat.screens.parts import Screen, note
from okeybot.store.values import Address, Person
from okeybot.tables.chores import Chores
from okeybot.text import Translator, translator

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.0  # seconds without a screen to answer with
GIVE_UP_UPLOAD_AFTER = 1.8  # which leaves time for a bare acknowledgement

Callback = Callable[[], Awaitable[discord.InteractionCallbackResponse | None]]


class Original(Enum):
    """What the token's @original is. Mistaking it would put a rack in a public message."""

    NONE = auto()  # not answered yet
    CLICKED = auto()
    THINKING = auto()
    REPLY = auto()
    LOST = auto()  # answered too late, so the token is worthless


class Click:
    def __init__(self, interaction: discord.Interaction, chores: Chores) -> None:
        self.interaction = interaction
        self.token = Token(interaction)
        self.person = Person(interaction.user.id)  # the router fills in their settings
        self._clicked = _take_message(interaction)
        # interaction.response would make a cycle, and so garbage of every tap.
        self._response = discord.InteractionResponse(interaction)
        self._original = Original.NONE
        self._lock = asyncio.Lock()
        self._upload_by = asyncio.get_running_loop().time() + GIVE_UP_UPLOAD_AFTER
        self._watchdog = chores.later(ACKNOWLEDGE_AFTER, self.acknowledge)

    @property
    def who(self) -> int:
        return self.interaction.user.id

    @property
    def name(self) -> str:
        return self.interaction.user.display_name

    @property
    def server_id(self) -> int | None:
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        assert self.interaction.channel_id is not None  # only Discord's pings have none
        return self.interaction.channel_id

    @property
    def locale(self) -> str:
        return str(self.interaction.locale)

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self.locale)

    @property
    def values(self) -> list[str]:
        """What was chosen, if this came from a menu."""
        chosen = dict(self.interaction.data or {}).get("values")
        return chosen if isinstance(chosen, list) else []

    @property
    def clicked(self) -> Posted | None:
        """The message that was clicked, with the token if that is sure to edit it."""
        if self._clicked and self._original is Original.CLICKED:
            return Posted(self._clicked.address, self._clicked.ephemeral, self.token, original=True)
        return self._clicked

    @property
    def on_private_message(self) -> bool:
        clicked = self._clicked
        return clicked is not None and (clicked.ephemeral or self.server_id is None)

    @property
    def answered(self) -> bool:
        return self._original is not Original.NONE

    @property
    def usable(self) -> bool:
        return self._original is not Original.LOST and self.token.alive

    def drop_token(self) -> None:
        self._settle(Original.LOST)

    async def acknowledge(self) -> None:
        async with self._lock:
            await self._defer(Original.CLICKED if self.on_private_message else Original.THINKING)

    async def update(self, draw: Draw) -> Posted:
        """Replace the private message that was clicked."""
        assert self.on_private_message
        if not await self._answer(
            lambda: self._response.edit_message(**draw().to_edit()), Original.CLICKED
        ):
            assert self._original is Original.CLICKED
            async with asyncio.timeout(LONGEST_CALL):
                await self.interaction.edit_original_response(**draw().to_edit())
        assert self.clicked
        return self.clicked

    async def reply(self, draw: Draw, *, ephemeral: bool = True) -> Posted:
        """Post a new message. One that fills a "thinking" placeholder is as private as that is."""
        interaction = self.interaction
        answer = await self._answer(
            lambda: self._response.send_message(**draw().to_send(), ephemeral=ephemeral),
            Original.REPLY,
            ephemeral=ephemeral,
        )
        if answer and answer.message_id:
            address = Address(self.channel_id, answer.message_id)
            return Posted(address, ephemeral, self.token, original=True)
        original = self._original is Original.THINKING
        async with asyncio.timeout(LONGEST_CALL):
            message: discord.Message
            if original:
                message = await interaction.edit_original_response(**draw().to_edit())
                self._original = Original.REPLY
            else:
                screen = draw().to_send()
                message = await interaction.followup.send(**screen, ephemeral=ephemeral, wait=True)
        address = Address(self.channel_id, message.id)
        return Posted(address, message.flags.ephemeral, self.token, original)

    async def show(self, screen: Screen) -> None:
        """Turn the page of a private message; from anywhere else, open a private one."""
        await (self.update if self.on_private_message else self.reply)(lambda: screen)

    async def tell(self, screen: Screen | str) -> None:
        """A new private message, which leaves the clicked one as it is."""
        await self.reply(lambda: note(screen) if isinstance(screen, str) else screen)

    async def finish(self) -> None:
        """Leave nothing spinning."""
        async with self._lock:
            await self._defer(Original.CLICKED if self.clicked else Original.THINKING)
        if self._original is Original.THINKING:
            self._original = Original.REPLY
            await self.interaction.delete_original_response()

    async def _answer(
        self, callback: Callback, original: Original, *, ephemeral: bool = True
    ) -> discord.InteractionCallbackResponse | None:
        """Answer with a screen if there is still time; if not, acknowledge and return None."""
        async with self._lock:
            if not self.answered:
                try:
                    async with asyncio.timeout_at(self._upload_by):
                        answer = await callback()
                except Exception as error:
                    if fault_of(error) in (Fault.TOKEN_DEAD, Fault.ANSWERED):
                        self.drop_token()
                    elif fault_of(error) is not Fault.PASSING:
                        raise
                else:
                    self._settle(original)
                    return answer
                # The upload may have landed after all, so defer to the same @original.
                later = Original.THINKING if original is Original.REPLY else original
                await self._defer(later, ephemeral=ephemeral)
        if not self.usable:
            raise TokenDead
        return None

    async def _defer(self, original: Original, *, ephemeral: bool = True) -> None:
        for _try in range(3):
            if self.answered:
                return
            try:
                thinking = original is Original.THINKING
                await self._response.defer(thinking=thinking, ephemeral=ephemeral)
            except Exception as error:
                if fault_of(error) is Fault.PASSING:
                    continue
                if fault_of(error) is not Fault.ANSWERED:
                    log.warning("A click could not be answered: %s", describe(error))
                    break
            self._settle(original)
            return
        self.drop_token()

    def _settle(self, original: Original) -> None:
        self._original = original
        self._watchdog.cancel()


def _take_message(interaction: discord.Interaction) -> Posted | None:
    """A token keeps its interaction for minutes, and has no use for the parsed buttons."""
    message, interaction.message = interaction.message, None
    if message is None:
        return None
    assert interaction.channel_id is not None
    address = Address(interaction.channel_id, message.id)
    return Posted(address, message.flags.ephemeral, original=True)
