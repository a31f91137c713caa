"""What a handler works with: who tapped, and the ways of answering."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVarTuple

import discord

from okeybot.chat import permissions
from okeybot.chat.actions import Unknown
from okeybot.chat.codec import Action
from okeybot.chat.context import Chat
from okeybot.chat.messages.refused import simplified
from okeybot.chat.permissions import to_write_in
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import why_blocked
from okeybot.chat.transport.refs import Draw
from okeybot.chat.ui.confirm import question_screen
from okeybot.chat.ui.parts import Item, Screen, note
from okeybot.rules import Refusal
from okeybot.tables import Member, Person
from okeybot.text import N_, Translator, translator

Ts = TypeVarTuple("Ts")


class Tap(Click):
    """A command, button or menu choice that is being served.

    A screen is given as its function and values. It is drawn in a thread, in the person's language.
    """

    def __init__(
        self,
        interaction: discord.Interaction[Client],
        chat: Chat,
        route: Callable[[Action | None, "Tap"], Awaitable[None]],
    ) -> None:
        super().__init__(interaction, chat.scheduler)
        self.chat, self._route = chat, route
        self.member = Member(self.who, interaction.user.display_name)
        # The router fills these in.
        self.person = Person(self.who)
        self.action: Action = Unknown()
        self.confirmed = False
        self.passed_on = False  # to another process, which answers it

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self.locale)

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        values = dict(self.interaction.data or {}).get("values")
        return values if isinstance(values, list) else []

    async def route(self, action: Action | None) -> None:
        """Go on as if this action's button had been tapped. Answer nothing after it."""
        await self._route(action, self)

    async def edit_screen(self, screen: Callable[[*Ts, Translator], Screen], *values: *Ts) -> None:
        """Replace the private message that was clicked; from anywhere else, send a private one."""
        answer = self.update if self.on_private_message else self.reply
        await self._show(answer, partial(screen, *values, self.translator))

    async def send_screen(self, screen: Callable[[*Ts, Translator], Screen], *values: *Ts) -> None:
        """Send a new private message, and leave the clicked one as it is."""
        await self._show(self.reply, partial(screen, *values, self.translator))

    async def send_text(self, text: str, *buttons: Item, instead: bool = False) -> None:
        """Say a sentence in a new private message, or `instead` of the clicked one."""
        await (self.edit_screen if instead else self.send_screen)(lambda _: note(text, *buttons))

    async def confirm(
        self, question: str, yes: str, no: str = "", *, back: Action | None = None
    ) -> bool:
        """Whether the person is sure of the action. If not yet, ask: yes brings the action again.

        With a screen to go `back` to, the question replaces the clicked one.
        """
        if not self.confirmed:
            answer = self.edit_screen if back else self.send_screen
            await answer(question_screen, question, yes, self.action, no, back)
        return self.confirmed

    async def limit_costly(self) -> None:
        """Count a request that takes much work, and refuse one too many of this person's."""
        await self.chat.costly.take(self.who)

    def check_permissions(self) -> None:
        """Refuse if the bot cannot post in this channel."""
        if missing := permissions.lacking_for(self.interaction):
            raise Refusal("{text}", text=permissions.ask_for(missing, self.translator))

    async def check_may_write(self, server_id: int | None, channel_id: int) -> None:
        """Refuse if this person cannot write in a channel. Buttons outlive a kick or a ban."""
        if server_id is None:
            return
        if channel_id == self.channel_id:  # the tap brings their permissions
            granted = self.interaction.permissions
            may = all(getattr(granted, name) for name in to_write_in(self.interaction.channel))
        else:
            may = await self.chat.api.may_post(server_id, channel_id, self.who)
        if not may:
            raise Refusal(
                N_(
                    "You cannot write in that channel now: "
                    "open a table elsewhere with `/okey start`."
                )
            )

    async def allow_post(self, server_id: int | None, channel_id: int) -> None:
        """Check and count a post on this person's behalf, or refuse.

        Call it before any such post.
        """
        if channel_id == self.channel_id:
            self.check_permissions()
        await self.check_may_write(server_id, channel_id)
        await self.chat.posts.take(self.who)

    def managed_server(self) -> int:
        """The id of this server, or a refusal unless the person manages it just now."""
        if self.server_id is None:
            raise Refusal(N_("Use `/okey server` in a server; your own are in `/okey settings`."))
        if not self.interaction.permissions.manage_guild:
            raise Refusal(N_("That takes the Manage Server permission: ask someone who has it."))
        return self.server_id

    async def _show(
        self, answer: Callable[[Draw], Awaitable[object]], screen: Callable[[], Screen]
    ) -> None:
        """Answer with a screen, or with a plainer one if a limit or a filter blocks it."""
        try:
            await answer(partial(asyncio.to_thread, screen))
        except discord.HTTPException as error:
            if (why := why_blocked(error)) is None:
                raise
            await answer(
                partial(asyncio.to_thread, lambda: simplified(screen(), why, self.translator))
            )
