"""The public message: the lobby, then each hand's table, which stays behind as its result."""

from collections.abc import Callable
from functools import partial

from okeybot.chat.emojis import TileEmojis
from okeybot.chat.messages.channel import TableChannel
from okeybot.chat.messages.live import LiveMessage, Shared
from okeybot.chat.messages.saved import PUBLIC, SavedAddress
from okeybot.chat.messages.strays import find_stray
from okeybot.chat.parts import Screen
from okeybot.chat.screens.endings import last_screen, public_ending
from okeybot.chat.screens.lobby import closed_screen, lobby_screen
from okeybot.chat.screens.several import named
from okeybot.chat.screens.table import table_screen
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.tables import Table
from okeybot.tables.play import computers_are_playing
from okeybot.text import Translator, translator

BURIED = 15  # messages below it


def public_screen(table: Table, emojis: TileEmojis, *, clocks: bool) -> Screen:
    _ = translator(table.info.language)
    return named(_screen(table, emojis, clocks, _), table.info, _)


def _screen(table: Table, emojis: TileEmojis, clocks: bool, _: Translator) -> Screen:
    info = table.info
    if table.closed:
        return last_screen(table.public_scene(), _) if table.match else closed_screen(info, _)
    if table.match is None:
        return lobby_screen(info, _, clocks=clocks)
    if table.match.ending:
        return public_ending(table.public_scene(), _)
    return table_screen(table.public_scene(), emojis, _)


class PublicMessage(LiveMessage):
    def __init__(
        self, shared: Shared, table: Table, channel: TableChannel, after: "PublicMessage | None"
    ) -> None:
        super().__init__(shared)
        self.table, self._channel, self._after = table, channel, after
        self.saved: SavedAddress = (
            after.saved if after else SavedAddress(shared.app.store, table.id, PUBLIC)
        )
        self.newest = True  # only that one is kept up after a restart
        self._deletions = 0
        inherited = table.running and table.info.since < shared.api.client.started
        self._may_have_stray = inherited and not after

    @property
    def transport(self) -> TableChannel:
        return self._channel

    @property
    def translator(self) -> Translator:
        return translator(self.table.info.language)

    def screen(self) -> Callable[[], Screen]:
        clocks = self.shared.app.tables.pace.clocks
        return partial(public_screen, self.table, self.shared.emojis, clocks=clocks)

    def follow(self) -> None:
        """Public edits are rationed, so computers' turns are shown together once they are done."""
        if not (self.ref and computers_are_playing(self.table)):
            self.refresh(afresh=self.messages_below >= BURIED)

    def deleted(self) -> None:
        """Only twice at once: against a bot that deletes everything, it would never end."""
        self.ref = None
        self._deletions += 1
        if self._deletions <= 2:
            self.refresh()

    async def post_again(self, click: Click) -> None:
        """At the bottom of the channel, and as this click's answer if it is a command there."""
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
        self._channel.urgent = self.table.match is None
        await super().deliver(click)
        if self.newest and self.ref:
            await self.saved.remember(self.ref)

    async def _adopt_stray(self) -> None:
        if stray := await find_stray(self.shared.api, self.table.info, self.ref):
            if self.table.hand_number > 1:
                self.ref = None  # it may be an earlier hand's result, which stays
            self.move_to(stray)
        self._may_have_stray = False

    async def shut_out(self, fault: Fault) -> None:
        await self._channel.shut_out(fault)
