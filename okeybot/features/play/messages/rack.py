"""Keeps one person's rack within their reach, as an ephemeral message or in DMs."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from okeybot.chat.codec import Action
from okeybot.chat.messages.live import LiveMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import WENT_WRONG, Fault
from okeybot.chat.transport.transports import Transport
from okeybot.chat.ui.parts import Screen
from okeybot.db.errors import StoreError
from okeybot.features.play.actions import Arrange
from okeybot.features.play.messages.channel import TableChannel
from okeybot.features.play.messages.deps import MessageDeps
from okeybot.features.play.messages.inbox import Inbox
from okeybot.features.play.messages.reminder import Reminder
from okeybot.features.play.messages.saved import SavedAddress
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.rules import Refusal
from okeybot.tables import Stage, Table
from okeybot.tables.aids import throw_is_due
from okeybot.tables.play import awaited
from okeybot.text import Translator

BURIED = 5  # messages below it


class RackMessage(LiveMessage):
    def __init__(
        self,
        deps: MessageDeps,
        table: Table,
        who: int,
        channel: TableChannel,
        public_posted: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(chat := deps.chat)
        self._deps = deps
        self.table, self.who = table, who
        self.inbox = Inbox(chat, table.info, who)
        self.reminder = Reminder(chat, self.inbox, channel, self._dms_closed)
        self.viewing = Viewing()
        self._channel, self._public_posted = channel, public_posted
        self._saved = SavedAddress(chat.core.table_store, table.id, who)

    @property
    def transport(self) -> Transport:
        return self.inbox.dms if self.inbox.wants_dm else self.inbox.tokens

    @property
    def translator(self) -> Translator:
        return self.inbox.translator

    def screen(self) -> Callable[[], Screen]:
        _, inbox = self.inbox.translator, self.inbox
        trouble = "" if self.table.info.solo else self._channel.trouble(_)
        if inbox.dms_refused:
            trouble = _(
                "I cannot DM you, so your rack is here: allow Direct Messages in this server's "
                "Privacy Settings."
            )
        viewing = replace(
            self.viewing,
            settings=inbox.person,
            in_dm=inbox.wants_dm,
            notice=self.viewing.notice or trouble,
        )
        if self.table.info.stage is Stage.LOBBY and self.table.has(self.who):
            return partial(self._deps.lobby.private, self.table.info, self.who, viewing.notice, _)
        return partial(private_screen, self.table, self.who, viewing, self.chat.emojis, _)

    def move_on(self, table: Table) -> None:
        """What they had opened or been told belongs to a moment that has passed."""
        before, self.table = self.table, table
        self.inbox.follow(table.info)
        panel = self.viewing.panel
        arranging = isinstance(panel, Arrange) and table.hand_number == before.hand_number
        kept = panel if arranging and not self._called(before) else None
        if table.log_length != before.log_length:
            self.viewing = replace(self.viewing, panel=kept)
        if table.turn != before.turn:
            self.viewing = Viewing(panel=kept)
        if table.turn != before.turn or self.who not in awaited(table):
            self.reminder.clear()

    def follow(self, before: Table) -> None:
        table, who = self.table, self.who
        playing = table.has(who) and table.info.stage is not Stage.LOBBY
        was, now = (each.info.person(who) for each in (before, table))
        moved = (was and (was.role, was.host)) != (now and (now.role, now.host))
        if playing or moved or not table.running:
            dealt = table.hand_number != before.hand_number
            called = self._called(before)
            # An edit notifies nobody, and a game by the day is not being watched.
            slow = table.info.options.slow and len(table.info.people()) > 1
            by_the_day = called and slow and not table.dealt.ending
            buried = called and self.messages_below >= BURIED
            self.refresh(
                afresh=playing and (dealt or buried or (by_the_day and self.inbox.wants_dm))
            )
            if by_the_day and not self.inbox.wants_dm:
                self.reminder.ring(table)

    def _called(self, before: Table) -> bool:
        """Whether the table has just come to need a tap of theirs."""
        was, now = (self.who in awaited(t) and not throw_is_due(t) for t in (before, self.table))
        return now and not (was and before.turn == self.table.turn)

    async def answer(self, click: Click, notice: str = "", panel: Action | None = None) -> None:
        """A tap on a rack is answered in place."""
        self.viewing = replace(self.viewing, notice=notice, panel=panel)
        self.inbox.dms_refused = False
        await self._serve(click, afresh=False)

    async def bring(self, click: Click, *, try_dms: bool = False) -> None:
        """Post the rack anew."""
        self.inbox.dms.can_post |= try_dms
        self.viewing = replace(self.viewing, notice="", panel=None)
        await self._serve(click, afresh=True)

    async def _serve(self, click: Click, *, afresh: bool) -> None:
        self.inbox.saw(click)
        self._channel.saw(click)
        self.reminder.clear()
        self.refresh(afresh=afresh, click=click)
        await self.settled()
        if self.fault is Fault.BUG:
            raise Refusal(WENT_WRONG)

    async def deliver(self, click: Click | None) -> None:
        await self.inbox.read_settings()
        await self._offer_quick_draw()
        await self._read_contest_ending()
        if ref := await self._saved.recall():
            self.move_to(ref)
        if click:
            self.inbox.saw(click)
        await super().deliver(click)
        await self._saved.remember(self.ref)

    async def _offer_quick_draw(self) -> None:
        table = self.table
        if table.match and table.match.over and table.has(self.who) and table.info.options.assist:
            with suppress(StoreError):  # another time, then
                if await self._deps.racks.offer_quick_draw(self.who):
                    self.viewing = replace(self.viewing, offers_quick_draw=True)

    async def _read_contest_ending(self) -> None:
        contest = self.table.info.contest
        if self.table.closed and contest and (ending := self._deps.endings.get(type(contest))):
            with suppress(StoreError):  # the usual podium leads to the standings
                self.viewing = replace(self.viewing, last_screen=await ending(contest, self.who))

    async def post(self, click: Click | None) -> None:
        if not click and not (self.table.has(self.who) and self.table.running):
            return
        if click and click.on_private_message:
            await click.acknowledge()
            if self.ref and click.clicked and click.clicked.address == self.ref.address:
                self.ref = click.clicked  # to be deleted with the freshest token
        await self._public_posted()  # so that the rack lands below a new table
        if self.transport.can_post:
            await super().post(click)
        elif self.who in awaited(self.table) and not throw_is_due(self.table):
            first_turn, contest = self.table.turn == (1, 0, False), self.table.info.contest
            if not (first_turn and contest and contest.calls_players):
                self.reminder.ring(self.table)

    async def shut_out(self, fault: Fault) -> None:
        await self.inbox.close_dms()
        self._dms_closed()

    def _dms_closed(self) -> None:
        if self.ref and not self.ref.ephemeral:
            self.ref = None  # deleting it would only be refused as well
        self.refresh(afresh=True)
