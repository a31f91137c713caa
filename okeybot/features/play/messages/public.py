"""The public message: the lobby, then each hand's table, which stays behind as its result."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from okeybot.chat.messages.public import PublicMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Screen
from okeybot.db.errors import StoreError
from okeybot.features.play.messages.channel import TableChannel
from okeybot.features.play.messages.deps import MessageDeps
from okeybot.features.play.messages.saved import PUBLIC, SavedAddress
from okeybot.features.play.messages.strays import find_stray
from okeybot.features.play.screens.public import public_screen
from okeybot.tables import Options, Stage, Table
from okeybot.tables.play import computers_are_playing
from okeybot.text import Translator, translator


class TableMessage(PublicMessage):
    def __init__(
        self, deps: MessageDeps, table: Table, channel: TableChannel, after: "TableMessage | None"
    ) -> None:
        super().__init__(chat := deps.chat, channel)
        self._lobby, self._companies = deps.lobby, deps.companies
        self.table, self._channel, self._after = table, channel, after
        self.saved: SavedAddress = (
            after.saved if after else SavedAddress(chat.core.table_store, table.id, PUBLIC)
        )
        self.newest = True  # only that one is kept up after a restart
        self._deletions = 0
        self._presets: Mapping[str, Options] = {}
        inherited = table.running and table.info.since < chat.api.client.started
        self._may_have_stray = inherited and not after

    @property
    def translator(self) -> Translator:
        return translator(self.table.info.language)

    @property
    def quick_to_draw(self) -> bool:
        match = self.table.match
        return match is not None and not (match.ending or self.table.closed)

    def screen(self) -> Callable[[], Screen]:
        if self.table.info.stage is Stage.LOBBY:
            return partial(self._lobby.public, self.table.info, self.translator, self._presets)
        company = self._companies.at(self.table.info)
        return partial(public_screen, self.table, self.chat.emojis, company)

    @property
    def current(self) -> bool:
        return self.newest and self.table.running

    async def remember(self, ref: MessageRef) -> None:
        if self.newest:
            await self.saved.remember(ref)

    def follow(self) -> None:
        """Show the table's change. Edits are rationed, so computers' turns are shown together."""
        if not (self.ref and computers_are_playing(self.table)):
            self.refresh(afresh=self.buried)

    async def post_again(self, click: Click) -> None:
        """Post at the bottom of the channel, as this click's answer if it is a command there."""
        answers = not click.clicked and click.channel_id == self.table.info.channel_id
        self.refresh(afresh=True, click=click if answers else None)
        await self.settled()

    async def deliver(self, click: Click | None) -> None:
        if self.table.info.solo:
            return
        if self._after:
            await self._after.settled()
        if (ref := await self.saved.recall()) and not self._after:
            self.move_to(ref)
        self._after = None
        if self._may_have_stray and self._channel.can_post:
            await self._adopt_stray()
        if (info := self.table.info).stage is Stage.LOBBY:
            with suppress(StoreError):  # its menu can do without them
                self._presets = (await self.chat.core.preferences.of_server(info.server_id)).presets
        await self._companies.read_badges(self.table)
        self._channel.urgent = self.table.match is None
        await super().deliver(click)

    async def _adopt_stray(self) -> None:
        if stray := await find_stray(self.chat.api, self.table.info, self.ref):
            if self.table.hand_number > 1:
                self.ref = None  # it may be an earlier hand's result, which stays
            self.move_to(stray)
        self._may_have_stray = False

    async def shut_out(self, fault: Fault) -> None:
        await self._channel.shut_out(fault)
