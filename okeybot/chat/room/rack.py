"""Keeps one person's rack within their reach, as an ephemeral message or in DMs."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

from okeybot.chat.delivery.click import Click
from okeybot.chat.delivery.faults import WENT_WRONG, Fault
from okeybot.chat.delivery.posted import Posted
from okeybot.chat.delivery.sender import Sender
from okeybot.chat.room.reminder import Reminder
from okeybot.chat.room.viewer import Viewer
from okeybot.chat.screens.parts import Screen, link, note
from okeybot.chat.screens.words import url_of
from okeybot.rules import Refusal
from okeybot.store import StoreError
from okeybot.store.values import Person, Role, Stage
from okeybot.tables.play import awaited, computers_are_playing
from okeybot.tables.table import Table, sitter

if TYPE_CHECKING:
    from okeybot.chat.room.room import Room

BURIED = 5  # messages below it


class Rack(Sender):
    def __init__(self, room: Room, who: int) -> None:
        super().__init__(room.club.post, room.club.marks, room.club.chores)
        self.room = room
        self.who = who
        self.viewer = Viewer(Person(who))
        self.reminder = Reminder(self)
        self._click: Click | None = None  # waits for the rack as its answer
        self._spare: Click | None = None  # its token can post a new ephemeral rack
        self._calling: Click | None = None  # whose token the present call uses
        self._keep: Click | None = None  # whose message stays when the rack is posted anew
        self._recalled = False
        self._dms_closed = False
        self._turn: Hashable = None
        self._role = self.role
        self._hosts = self.table.hosted_by(who)

    @property
    def table(self) -> Table:
        return self.room.table

    @property
    def role(self) -> Role | None:
        me = sitter(self.table.sheet, self.who)
        return me.role if me else None

    @property
    def wants_dm(self) -> bool:
        return not self._dms_closed and (
            self.viewer.person.dm_rack or self.table.sheet.server_id is None
        )

    def screen(self) -> Screen:
        trouble = self.room.trouble(self.viewer.translator)
        return self.viewer.screen(self.table, self.marks, in_dm=self.wants_dm, trouble=trouble)

    def follow(self, *, dealt: bool) -> None:
        """The table has moved on."""
        table = self.table
        role, self._role = self._role, self.role
        playing = self._role is Role.SEATED and table.sheet.stage is not Stage.LOBBY
        hosted, self._hosts = self._hosts, table.hosted_by(self.who)
        new_turn, self._turn = self._turn != table.turn, table.turn
        my_turn = self.who in awaited(table)
        if new_turn or not my_turn:
            self.viewer.notice = ""
            self.reminder.clear()
        if role == self._role and self.room.club.busy and computers_are_playing(table):
            return
        if playing or (role, hosted) != (self._role, self._hosts) or not table.running:
            buried = new_turn and my_turn and self.messages_below >= BURIED
            self.refresh(afresh=playing and (dealt or buried))

    async def answer(self, click: Click, notice: str = "", panel: tuple[str, ...] = ()) -> None:
        """A tap on a rack is answered in place."""
        self.viewer.tapped(self.table, notice, panel)
        await self._serve(click, afresh=False)

    async def bring(
        self, click: Click, *, try_dms: bool = False, keep_clicked: bool = False
    ) -> None:
        """Post the rack anew. A private message that was clicked has done its job, and goes."""
        self._keep = click if keep_clicked else None
        self._dms_closed &= not try_dms
        self.viewer.notice = ""
        await self._serve(click, afresh=True)

    async def _serve(self, click: Click, *, afresh: bool) -> None:
        self._click, self.viewer.locale = click, click.locale
        self.room.saw(click)
        self.reminder.clear()
        self.refresh(afresh=afresh)
        if self.busy:
            await click.acknowledge()
        await self.settled()
        if self.broken and self._click is click:
            self._click = None
            raise Refusal(WENT_WRONG)

    async def read_settings(self) -> None:
        self.viewer.person = await self.room.club.store.people.get(self.who)

    async def deliver(self) -> None:
        await self.read_settings()
        if not self._recalled and (address := await self.room.recall(self.who)):
            self.move_to(Posted(address))
        self._recalled = True
        click = self._calling = self._click if self._click and self._click.usable else None
        if click and (click.server_id or not self.wants_dm):
            self._spare = click
        if click and not self.afresh and self._is_ours(click):
            self.move_to(await click.update(self.draw))
        elif self.posted and self.posted.reachable and not (click or self._may_post_afresh):
            await self.post.edit(self.posted, self.draw, urgent=True)
        elif click or (self._role is Role.SEATED and self.table.running):
            await self._post_afresh(click)
        if self._click is click:
            self._click = None
        lasting = self.posted.address if self.posted and not self.posted.ephemeral else None
        await self.room.remember(self.who, lasting)

    @property
    def _may_post_afresh(self) -> bool:
        return self.afresh and (self.wants_dm or bool(self._spare and self._spare.usable))

    def _is_ours(self, click: Click) -> bool:
        """The rack that we keep, or one from before a restart that we can keep from now on."""
        if not (click.clicked and click.on_private_message):
            return False
        if self.posted is None or not self.posted.reachable:
            return True
        return click.clicked.address == self.posted.address

    async def _post_afresh(self, click: Click | None) -> None:
        on_rack = click is not None and click.on_private_message
        if click and on_rack:
            await click.acknowledge()
        await self.room.board.settled(0.5)  # so that the rack lands below a new table
        self.afresh = False
        try:
            posted = await self._post(click)
        except Exception:
            self.afresh = True
            raise
        if posted is None:
            if self.who in awaited(self.table):
                self.reminder.ring()
            return
        if click and on_rack and click is not self._keep:
            self._delete_clicked(click)
        self.move_to(posted)
        if click and click.server_id and not posted.ephemeral:
            self._click, self._calling = None, click
            _ = self.viewer.translator
            there = link(_("Open DMs"), url_of(None, posted.address))
            await click.tell(note(_("Your rack is in your DMs."), there))

    def _delete_clicked(self, click: Click) -> None:
        """With the click's own token, which is fresher than any that we hold for that message."""
        if (clicked := click.clicked) and clicked.token:
            if self.posted and self.posted.address == clicked.address:
                self.posted = None
            self.chores.start(self.post.delete(clicked))

    async def _post(self, click: Click | None) -> Posted | None:
        """None when an ephemeral rack is wanted and no token is left to send one."""
        if not self.wants_dm:
            caller = self._calling = click or self._spare
            return await caller.reply(self.draw) if caller and caller.usable else None
        if click and click.server_id is None and not click.answered:
            return await click.reply(self.draw, ephemeral=False)
        self._calling = None
        return await self.send(await self.dm_channel(), urgent=True)

    async def dm_channel(self) -> int:
        if self.table.sheet.server_id is None:
            return self.table.sheet.channel_id
        if (channel_id := self.viewer.person.dm_channel_id) is None:
            channel_id = await self.post.open_dm(self.who)
            await self._save(dm_channel_id=channel_id)
        return channel_id

    async def leave_dms(self, click: Click) -> None:
        """From a DM no ephemeral message can be sent to a channel, unless a token there lives."""
        _, sheet = click.translator, self.table.sheet
        await self.settled()
        self.posted = None
        self.refresh(afresh=True)
        there = link(_("Go to the table"), url_of(sheet.server_id, sheet.channel_id))
        await click.show(
            note(_("Your rack is in the channel now: press **My rack** there."), there)
        )

    def drop_token(self) -> None:
        """Only the one that failed: a click's may be dead while the rack's older one lives."""
        if self._calling:
            self._calling.drop_token()
        if self.posted and (not self._calling or self.posted.token is self._calling.token):
            if self._spare and self._spare.token is self.posted.token:
                self._spare.drop_token()
            super().drop_token()

    async def shut_out(self, fault: Fault) -> None:
        by_token = self._calling or (self.posted and self.posted.live_token and not self.afresh)
        if by_token:
            self.drop_token()
        else:
            await self.close_dms()

    async def close_dms(self) -> None:
        self._dms_closed = self.viewer.dms_refused = self.afresh = True
        if self.posted and not self.posted.ephemeral:
            self.posted = None  # deleting it would only be refused as well
        await self._save(dm_rack=False, dm_channel_id=None)

    async def _save(self, **changes: bool | int | None) -> None:
        with suppress(StoreError):
            self.viewer.person = await self.room.club.prefer(self.who, **changes)
