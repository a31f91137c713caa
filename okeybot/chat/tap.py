"""What a handler works with: who tapped, the use cases, and the ways of answering."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVarTuple

import discord

from okeybot.chat import permissions
from okeybot.chat.codec import Action
from okeybot.chat.frontend import DiscordFrontend
from okeybot.chat.messages.rack import RackMessage
from okeybot.chat.parts import Item, Screen, link, note
from okeybot.chat.screens.words import url_of
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.client import Client
from okeybot.rules import Refusal
from okeybot.tables import Member, Person, Table
from okeybot.text import Translator, translator

Ts = TypeVarTuple("Ts")


class Tap(Click):
    """A screen is given as its function and values, and is drawn in a thread, in their language."""

    def __init__(self, interaction: discord.Interaction[Client], frontend: DiscordFrontend) -> None:
        super().__init__(interaction, frontend.tasks)
        self.frontend, self.app = frontend, frontend.app
        self.member = Member(self.who, interaction.user.display_name)
        self.person = Person(self.who)  # the router fills in their settings

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self.locale)

    def check_permissions(self) -> None:
        if missing := permissions.lacking_for(self.interaction):
            raise Refusal("{text}", text=permissions.ask_for(missing, self.translator))

    async def show(self, screen: Callable[[*Ts, Translator], Screen], *values: *Ts) -> None:
        """Turn the page of a private message; from anywhere else, open a private one."""
        answer = self.update if self.on_private_message else self.reply
        await answer(lambda: asyncio.to_thread(partial(screen, *values, self.translator)))

    async def tell(self, screen: Callable[[*Ts, Translator], Screen], *values: *Ts) -> None:
        """A new private message, which leaves the clicked one as it is."""
        await self.reply(lambda: asyncio.to_thread(partial(screen, *values, self.translator)))

    async def say(self, text: str, *buttons: Item, instead: bool = False) -> None:
        """A sentence in a new private message, or `instead` of the clicked one."""
        await (self.show if instead else self.tell)(lambda _: note(text, *buttons))

    def rack(self, table: Table) -> RackMessage:
        return self.frontend.messages(table).rack(self.who)

    async def show_rack(self, table: Table, panel: Action | None = None, notice: str = "") -> None:
        rack = self.rack(table)
        before = rack.ref
        await rack.answer(self, notice, panel)
        self._delete_if_replaced(rack, before and before.address)

    async def bring_rack(self, table: Table, *, try_dms: bool = False, keep: bool = False) -> None:
        """Post it anew. A private message that was clicked has done its job, unless it is kept."""
        _, rack = self.translator, self.rack(table)
        before = rack.ref
        await rack.bring(self, try_dms=try_dms)
        if not keep:
            self._delete_if_replaced(rack, before and before.address)
        if rack.ref and not rack.ref.ephemeral and not self.in_dm and not rack.fault:
            there = link(_("Open DMs"), url_of(None, rack.ref.address))
            await self.say(_("Your rack is in your DMs."), there)

    def _delete_if_replaced(self, rack: RackMessage, old_rack: object) -> None:
        """The rack deletes its own old message; this is any other."""
        clicked = self.clicked if self.on_private_message and not rack.fault else None
        if clicked and rack.ref and clicked.address not in (rack.ref.address, old_rack):
            self.frontend.tasks.start(self.frontend.api.delete(clicked))
