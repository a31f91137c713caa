"""One table's messages, and what is known of its channel."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from okeybot.chat import permissions
from okeybot.chat.delivery.click import Click
from okeybot.chat.delivery.faults import Fault
from okeybot.chat.room.board import Board
from okeybot.chat.room.rack import Rack
from okeybot.store import StoreError
from okeybot.store.values import Address, Stage
from okeybot.tables.table import Table, is_away, people
from okeybot.text import Translator

if TYPE_CHECKING:
    from okeybot.chat.club import Club


def moment(table: Table) -> Hashable:
    """Screens follow by themselves when this changes: once a turn, not once a move."""
    sheet = table.sheet
    sitters = tuple(
        replace(each, timeouts=is_away(each)) if each.timeouts else each for each in sheet.sitters
    )
    return sheet.stage, sheet.options, sitters, table.turn, table.deadline


class Room:
    def __init__(self, club: Club, table: Table) -> None:
        self.club = club
        self.table = table
        self.board = Board(self)
        self.racks: dict[int, Rack] = {}
        self.shut: Fault | None = None  # why nothing can be posted in the channel
        self._missing: tuple[str, ...] = ()
        self._moment: Hashable = None
        self._addresses: dict[int, Address] | None = None

    def rack(self, person_id: int) -> Rack:
        if person_id not in self.racks:
            self.racks[person_id] = Rack(self, person_id)
        return self.racks[person_id]

    def show(self, table: Table) -> None:
        before, self.table = self.table, table
        dealt = table.match is not None and table.hand_number != before.hand_number
        if dealt and before.match:
            if before.sheet.stage is Stage.PAUSED:  # the result that stays behind says so no more
                self.board.table = before.with_stage(Stage.PLAYING)
                self.board.refresh()
            self.board = Board(self, after=self.board)
        self.board.table = table
        now = moment(table)
        if now == self._moment:
            return
        self._moment = now
        self.board.follow()
        for person in people(table.sheet):
            self.rack(person.id)
        for rack in self.racks.values():
            rack.follow(dealt=dealt)

    @property
    def posting(self) -> bool:
        return self.table.sheet.server_id is not None and self.shut is None

    def trouble(self, _: Translator) -> str:
        """Why the channel is silent, for the racks."""
        if self.shut is None or self.shut is Fault.CHANNEL_GONE:
            return ""
        why = _(
            "I cannot post in the table's channel: if it is a private thread, mention me there."
        )
        if self._missing:
            why = permissions.ask_for(self._missing, _)
        return why + " " + _("Then use `/okey table`.")

    def saw(self, click: Click) -> None:
        """Every click tells our permissions, so a loss or a cure costs no refused call."""
        if click.channel_id != self.table.sheet.channel_id:
            return
        before, self._missing = self._missing, permissions.lacking_for(click.interaction)
        if self._missing:
            self.shut = Fault.FORBIDDEN
        elif before:
            self.shut = None
            self.board.refresh()

    async def shut_out(self, fault: Fault) -> None:
        self.shut = fault
        if fault is Fault.CHANNEL_GONE:
            await self.club.lose_channel(self.table.id)
            return
        channel = self.club.post.client.get_channel(self.table.sheet.channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent is not known
                self._missing = permissions.lacking(
                    channel.permissions_for(channel.guild.me), channel
                )
        if self.table.sheet.stage is not Stage.CLOSED:
            for rack in self.racks.values():
                rack.refresh()

    async def recall(self, owner: int) -> Address | None:
        """Where a message was before a restart or a pause."""
        if self._addresses is None:
            self._addresses = await self.club.store.tables.addresses(self.table.id)
        return self._addresses.get(owner)

    async def remember(self, owner: int, address: Address | None) -> None:
        """If this fails, a restart merely posts the message again."""
        with suppress(StoreError):
            if address != await self.recall(owner):
                assert self._addresses is not None
                await self.club.store.tables.remember(self.table.id, owner, address)
                self._addresses.pop(owner, None)
                self._addresses |= {owner: address} if address else {}
