"""The public message: the lobby, then each hand's table, which stays behind as its result."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from okeybot.chat.delivery.click import Click
from okeybot.chat.delivery.faults import Fault
from okeybot.chat.delivery.posted import Posted
from okeybot.chat.delivery.sender import Sender
from okeybot.chat.screens.endings import last_screen, public_ending
from okeybot.chat.screens.lobby import closed_screen, lobby_screen
from okeybot.chat.screens.parts import Screen
from okeybot.chat.screens.table import table_screen
from okeybot.store.values import Stage
from okeybot.tables.play import computers_are_playing
from okeybot.text import translator

if TYPE_CHECKING:
    from okeybot.chat.room.room import Room

OWNER = 0  # in the store, where a rack's owner is a person
YIELD_FOR = 15  # seconds at most, while the bot is strained; changes merge meanwhile
LOOK_EVERY = 1  # second, whether it still is
BURIED = 15  # messages below it


class Board(Sender):
    def __init__(self, room: Room, after: Board | None = None) -> None:
        super().__init__(room.club.post, room.club.marks, room.club.chores)
        self.room = room
        self.table = room.table
        self._after = after
        self._deletions = 0
        self._recalled = after is not None
        self._click: Click | None = None

    def screen(self) -> Screen:
        table, _ = self.table, translator(self.table.sheet.language)
        closed = table.sheet.stage is Stage.CLOSED
        if closed:
            return (
                last_screen(table.public_scene(), _)
                if table.match
                else closed_screen(table.sheet, _)
            )
        if table.match is None:
            return lobby_screen(table.sheet, _, clocks=self.room.club.hall.pace.clocks)
        if table.match.ending:
            return public_ending(table.public_scene(), _)
        return table_screen(table.public_scene(), self.marks, _)

    def follow(self) -> None:
        """Public edits are rationed, so computers' turns are shown together once they are done."""
        if not (self.posted and computers_are_playing(self.table)):
            self.refresh(afresh=self.messages_below >= BURIED)

    def deleted(self) -> None:
        """Only twice at once: against a bot that deletes everything, it would never end."""
        self.posted = None
        self._deletions += 1
        if self._deletions <= 2:
            self.refresh()

    async def post_again(self, click: Click) -> None:
        """At the bottom of the channel, and as this click's answer if it is a command there."""
        if not click.clicked and click.channel_id == self.table.sheet.channel_id:
            self._click = click
        self.refresh(afresh=True)
        await self.settled()

    async def deliver(self) -> None:
        if self._after:
            await self._after.settled()
            self._after = None
        click, self._click = self._click, None
        if not self.room.posting:
            return
        if not self._recalled and (address := await self.room.recall(OWNER)):
            self.move_to(Posted(address))
        self._recalled = True
        urgent = self.table.match is None
        if self.posted and not urgent:
            await self._give_way()
        if self.posted and not self.afresh:
            await self.post.edit(self.posted, self.draw, urgent=urgent)
            return
        if click and not click.answered:
            posted = await click.reply(self.draw, ephemeral=False)
            if posted.ephemeral:  # it lost a race with the acknowledgement
                self.chores.start(self.post.delete(posted))
                self.refresh()
                return
        else:
            # A new hand's table is urgent: racks wait for it, to be posted below it.
            urgent |= self.posted is None
            posted = await self.send(self.table.sheet.channel_id, urgent=urgent)
        self.afresh = False
        self.move_to(replace(posted, token=None))
        if self.room.board is self:
            await self.room.remember(OWNER, posted.address)

    async def _give_way(self) -> None:
        for _ in range(0, YIELD_FOR, LOOK_EVERY):
            if not self.room.club.strained:
                return
            await asyncio.sleep(LOOK_EVERY)

    async def shut_out(self, fault: Fault) -> None:
        await self.room.shut_out(fault)
