"""One tap or command, and its one answer within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, TypeVar

import discord

from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import Draw, MessageRef, Token
from okeybot.chat.ui.parts import Screen
from okeybot.core.scheduler import Scheduler
from okeybot.rules import Refusal
from okeybot.tables import Address
from okeybot.text import N_, Translator, translator

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.0  # seconds without a screen to answer with
GIVE_UP_UPLOAD_AFTER = 1.8  # which leaves time for a bare acknowledgement
TOKEN_SETTLES_IN = 2
UNKNOWN_WEBHOOK = 10015

T = TypeVar("T")
Callback = Callable[[], Awaitable[discord.InteractionCallbackResponse | None]]


class Original(Enum):
    """Which message the token's @original is. Mistaking it would put a rack in a public message."""

    NONE = auto()  # not answered yet
    CLICKED = auto()
    THINKING = auto()
    REPLY = auto()


class Click:
    def __init__(self, interaction: discord.Interaction[Client], scheduler: Scheduler) -> None:
        assert interaction.channel_id is not None  # only Discord's pings have none
        self.interaction, self._client = interaction, interaction.client
        self.token = Token(interaction)
        self.who = interaction.user.id
        self.server_id, self.channel_id = interaction.guild_id, interaction.channel_id
        self.in_dm = interaction.guild_id is None
        self.locale = str(interaction.locale)
        self._original = Original.NONE
        self._upload_abandoned = False
        self._lock = asyncio.Lock()
        self._upload_by = asyncio.get_running_loop().time() + GIVE_UP_UPLOAD_AFTER
        self._scheduler = scheduler
        scheduler.after(self, ACKNOWLEDGE_AFTER, self.acknowledge)

    @property
    def translator(self) -> Translator:
        return translator(self.locale)

    @property
    def clicked(self) -> MessageRef | None:
        """The message that was clicked, with the token if that is sure to edit it."""
        if (message := self.interaction.message) is None:
            return None
        token = self.token if self._original is Original.CLICKED else None
        address = Address(self.channel_id, message.id)
        return MessageRef(address, message.flags.ephemeral, token, original=True)

    @property
    def on_private_message(self) -> bool:
        return self.clicked is not None and (self.clicked.ephemeral or self.in_dm)

    @property
    def answered(self) -> bool:
        return self._original is not Original.NONE or self.token.refused

    @property
    def typed(self) -> dict[str, str]:
        """What a submitted modal's text fields hold, by their custom ids."""
        parts: Any = dict(self.interaction.data or {}).get("components", ())
        fields = (
            one for part in parts for one in part.get("components") or [part.get("component")]
        )
        return {one["custom_id"]: one["value"] or "" for one in fields if one and "value" in one}

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a modal, which Discord takes only as a click's first answer, and its last."""
        modal.stop()  # it comes back through the router, by its custom id
        async with self._lock:
            if self.answered:
                raise Refusal(N_("I was too slow to open that form: try again."))
            with self.token.use() as interaction:
                await interaction.response.send_modal(modal)
            self.token.refused = True
            self._scheduler.cancel(self)

    async def acknowledge(self) -> None:
        async with self._lock:
            await self._defer(Original.CLICKED if self.on_private_message else Original.THINKING)

    async def update(self, draw: Draw) -> MessageRef:
        """Replace the private message that was clicked."""
        assert self.on_private_message
        screen = await draw()
        with self.token.use() as interaction:
            edit, message = interaction.response.edit_message, self._client.to_edit
            if not await self._answer(lambda: edit(**message(screen)), Original.CLICKED):
                assert self._original is Original.CLICKED
                await self._patiently(lambda: interaction.edit_original_response(**message(screen)))
        assert self.clicked
        return self.clicked

    async def reply(self, draw: Draw, *, ephemeral: bool = True) -> MessageRef:
        """Post a new message. One that fills a "thinking" placeholder is as private as that is."""
        screen = await draw()
        with self.token.use() as interaction:
            send = interaction.response.send_message
            answer = await self._answer(
                lambda: send(**self._client.to_send(screen), ephemeral=ephemeral),
                Original.REPLY,
                ephemeral=ephemeral,
            )
            if answer and answer.message_id:
                address = Address(self.channel_id, answer.message_id)
                return MessageRef(address, ephemeral, self.token, original=True)
            original = self._original is Original.THINKING
            message = await self._patiently(lambda: self._follow_up(screen, ephemeral))
        address = Address(self.channel_id, message.id)
        return MessageRef(address, message.flags.ephemeral, self.token, original)

    async def _follow_up(self, screen: Screen, ephemeral: bool) -> discord.Message:
        if self._original is not Original.THINKING:
            send = self.interaction.followup.send
            return await send(**self._client.to_send(screen), ephemeral=ephemeral, wait=True)
        message = await self.interaction.edit_original_response(**self._client.to_edit(screen))
        self._original = Original.REPLY
        return message

    async def _patiently(self, call: Callable[[], Awaitable[T]]) -> T:
        """Make a call with the token, and once more if an abandoned upload was in its way.

        While Discord is busy with an upload that we gave up on, it does not know the token.
        """
        try:
            return await call()
        except discord.NotFound as error:
            if not (error.code == UNKNOWN_WEBHOOK and self._upload_abandoned):
                raise
        self._upload_abandoned = False
        await asyncio.sleep(TOKEN_SETTLES_IN)
        return await call()

    async def finish(self) -> None:
        """Acknowledge the click if nothing has, and delete a "thinking…" that got no answer."""
        self.token.served.set()
        async with self._lock:
            await self._defer(Original.CLICKED if self.clicked else Original.THINKING)
        if self._original is Original.THINKING and self.token.alive:
            self.token.refused = True  # a follow-up would try to fill the placeholder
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
                    if fault_of(error) is not Fault.PASSING:
                        raise
                else:
                    self._settle(original)
                    return answer
                # The upload may have landed after all, so defer to the same @original.
                self._upload_abandoned = True
                later = Original.THINKING if original is Original.REPLY else original
                await self._defer(later, ephemeral=ephemeral)
        with self.token.use():
            return None

    async def _defer(self, original: Original, *, ephemeral: bool = True) -> None:
        self._scheduler.cancel(self)
        for _try in range(3):
            if self.answered:
                return
            try:
                thinking = original is Original.THINKING
                await self.interaction.response.defer(thinking=thinking, ephemeral=ephemeral)
            except Exception as error:
                if fault_of(error) is Fault.PASSING:
                    continue
                if fault_of(error) is not Fault.ANSWERED:
                    log.warning("A click could not be answered: %s", describe(error))
                    break
            self._settle(original)
            return
        self.token.refused = True

    def _settle(self, original: Original) -> None:
        self._original = original
        self._scheduler.cancel(self)
