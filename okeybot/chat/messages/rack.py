"""Keeps one person's rack within their reach, as an ephemeral message or in DMs."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from okeybot.chat.codec import Action
from okeybot.chat.messages.channel import TableChannel
from okeybot.chat.messages.inbox import Inbox
from okeybot.chat.messages.live import LiveMessage, Shared
from okeybot.chat.messages.reminder import Reminder
from okeybot.chat.messages.saved import SavedAddress
from okeybot.chat.parts import Screen
from okeybot.chat.screens.context import Viewing
from okeybot.chat.screens.private import private_screen
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import WENT_WRONG, Fault
from okeybot.chat.transport.ways import Transport
from okeybot.rules import Refusal
from okeybot.tables import Stage, Table
from okeybot.tables.play import awaited

BURIED = 5  # messages below it


class RackMessage(LiveMessage):
    def __init__(
        self,
        shared: Shared,
        table: Table,
        who: int,
        channel: TableChannel,
        public_posted: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(shared)
        self.table, self.who = table, who
        self.inbox = Inbox(shared, table.info, who)
        self.reminder = Reminder(shared, self.inbox, channel, self._dms_closed)
        self.viewing = Viewing()
        self._channel, self._public_posted = channel, public_posted
        self._saved = SavedAddress(shared.app.store, table.id, who)

    @property
    def transport(self) -> Transport:
        return self.inbox.dms if self.inbox.wants_dm else self.inbox.tokens

    def screen(self) -> Callable[[], Screen]:
        _, inbox = self.inbox.translator, self.inbox
        trouble = self._channel.trouble(_)
        if inbox.dms_refused:
            trouble = _(
                "I cannot DM you, so your rack is here: allow Direct Messages in this server's "
                "Privacy Settings."
            )
        viewing = replace(
            self.viewing,
            pairs=inbox.person.sort_pairs,
            in_dm=inbox.wants_dm,
            notice=self.viewing.notice or trouble,
        )
        return partial(private_screen, self.table, self.who, viewing, self.shared.emojis, _)

    def move_on(self, table: Table) -> None:
        """What they had opened or been told belongs to a moment that has passed."""
        before, self.table = self.table, table
        if table.number != before.number:
            self.viewing = replace(self.viewing, panel=None)
        if table.turn != before.turn:
            self.viewing = Viewing()
        if table.turn != before.turn or self.who not in awaited(table):
            self.reminder.clear()

    def follow(self, before: Table) -> None:
        table, who = self.table, self.who
        playing = table.has(who) and table.info.stage is not Stage.LOBBY
        was, now = (each.info.person(who) for each in (before, table))
        moved = (was and (was.role, was.host)) != (now and (now.role, now.host))
        if playing or moved or not table.running:
            dealt = table.hand_number != before.hand_number
            my_turn = table.turn != before.turn and who in awaited(table)
            self.refresh(afresh=playing and (dealt or (my_turn and self.messages_below >= BURIED)))

    async def answer(self, click: Click, notice: str = "", panel: Action | None = None) -> None:
        """A tap on a rack is answered in place."""
        self.viewing = replace(self.viewing, notice=notice, panel=panel)
        self.inbox.dms_refused = False
        await self._serve(click, afresh=False)

    async def bring(self, click: Click, *, try_dms: bool = False) -> None:
        """Post the rack anew."""
        self.inbox.dms.can_post |= try_dms
        self.viewing = replace(self.viewing, notice="")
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
        if ref := await self._saved.recall():
            self.move_to(ref)
        if click:
            self.inbox.saw(click)
        await super().deliver(click)
        await self._saved.remember(self.ref)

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
        elif self.who in awaited(self.table):
            self.reminder.ring(self.table)

    async def shut_out(self, fault: Fault) -> None:
        await self.inbox.close_dms()
        self._dms_closed()

    def _dms_closed(self) -> None:
        if self.ref and not self.ref.ephemeral:
            self.ref = None  # deleting it would only be refused as well
        self.refresh(afresh=True)
