"""Keeps one person's rack within their reach, as an ephemeral message or in DMs."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from okeybot.chat.codec import Action
from okeybot.chat.draw_queue import Priority
from okeybot.chat.messages.live import LiveMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import WENT_WRONG, Fault
from okeybot.chat.transport.transports import Transport
from okeybot.chat.ui.parts import Screen
from okeybot.db.errors import StoreError
from okeybot.features.play.actions import Arrange, Look
from okeybot.features.play.messages.channel import TableChannel
from okeybot.features.play.messages.deps import MessageDeps
from okeybot.features.play.messages.inbox import Inbox
from okeybot.features.play.messages.reminder import Reminder
from okeybot.features.play.messages.saved import SavedAddress
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.rack_menu import PANELS
from okeybot.features.scores.screens.awards import tell_news
from okeybot.rules import Refusal
from okeybot.tables import Stage, Table
from okeybot.tables.aids import throw_is_due, tip_for
from okeybot.tables.person import RackPlace
from okeybot.tables.play import awaited, computers_are_playing
from okeybot.tables.seats import may_return
from okeybot.text import Translator

BURIED = 5  # messages below it
ROUNDS_IN_PLACE = 4  # before a buried rack is posted again


def _about_to_change(table: Table) -> bool:
    """Whether a computer's turn or a marked throw is next, on the way to somebody's turn."""
    if table.match is None or table.match.ending or not table.info.present:
        return False
    return computers_are_playing(table) or throw_is_due(table)


def _is_watching(table: Table, who: int) -> bool:
    """Whether someone watches a rack, or has asked to."""
    return (onlooker := table.info.onlooker(who)) is not None and onlooker.beside is not None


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
        self._tips_shown = 0
        self._rounds_in_place = 0
        self._for_talk_alone = False  # the update that is under way
        self._watched = False  # this message has been a watcher's
        self._dms_just_closed = False  # and they have yet to read so
        if table.info.options.slow and table.info.since < chat.api.client.started:
            self.reminder.count_as_rung(table)  # before the restart

    @property
    def transport(self) -> Transport:
        return self.inbox.dms if self.inbox.place is RackPlace.DMS else self.inbox.tokens

    @property
    def translator(self) -> Translator:
        return self.inbox.translator

    @property
    def priority(self) -> Priority:
        pressing = self.afresh or self.table.closed or self.who in awaited(self.table)
        return Priority.CALL if pressing else Priority.WAITING

    @property
    def quick_to_draw(self) -> bool:
        """Whether this is a classic rack in mid-hand, without a hint. 101's needs the solver."""
        table = self.table
        mid_hand = table.match is not None and not (table.match.ending or table.closed)
        hint = self.viewing.panel == Look(table.id, "hint")
        return mid_hand and table.info.options.game == "classic" and not hint

    def kept_waiting(self, seconds: float) -> None:
        if seconds >= 1 and self.who in awaited(self.table) and not self._for_talk_alone:
            self.chat.core.tables.extend_clock(self.table.id, seconds)

    def screen(self) -> Callable[[], Screen]:
        _, inbox, table = self.translator, self.inbox, self.table
        trouble = "" if table.info.solo else self._channel.trouble(_)
        if self._dms_just_closed:
            trouble = _(
                "I cannot DM you, so your rack is here: allow Direct Messages in this server's "
                "Privacy Settings."
            )
        notice = self.viewing.notice or trouble
        if table.info.stage is Stage.LOBBY and table.has(self.who):
            return partial(self._deps.lobby.private, table.info, self.who, notice, _)
        tip = tip_for(table, self.who, inbox.person.tips)
        self._tips_shown |= tip or 0
        self._watched |= _is_watching(table, self.who)
        viewing = replace(
            self.viewing,
            settings=inbox.person,
            place=inbox.place,
            notice=notice,
            tip=tip,
            company=self._deps.companies.at(table.info),
            watching=self._watched,
        )
        return partial(private_screen, table, self.who, viewing, self.chat.emojis, _)

    def move_on(self, table: Table) -> None:
        """Take the table's new state, and close what belonged to the moment before."""
        before, self.table = self.table, table
        self.inbox.info = table.info
        panel = self.viewing.panel
        lasting = isinstance(panel, Arrange) or (isinstance(panel, Look) and panel.at in PANELS)
        same_hand = table.hand_number == before.hand_number
        kept = panel if lasting and same_hand and not self._called(before) else None
        if table.log_length != before.log_length:
            self.viewing = replace(self.viewing, panel=kept)
        if table.turn != before.turn:
            self.viewing = Viewing(panel=kept)
        if table.turn != before.turn or self.who not in awaited(table):
            self.reminder.clear()

    def follow(self, before: Table) -> None:
        """Show a change of the table: in place, or anew where the person must notice it."""
        table, who = self.table, self.who
        playing = table.has(who) and table.info.stage is not Stage.LOBBY
        was, now = (each.info.person(who) for each in (before, table))
        moved = (was and (was.role, was.host)) != (now and (now.role, now.host))
        moved |= before.info.onlooker(who) != table.info.onlooker(who)
        # A leaver's note offers their seat back only while it can be had.
        moved |= bool(was and now and may_return(before.info, was) != may_return(table.info, now))
        if not (playing or moved or _is_watching(table, who) or not table.running):
            return
        self._for_talk_alone = False
        dealt = table.hand_number != before.hand_number
        if not (dealt or moved or self._needs_tap(before)) and _about_to_change(table):
            return  # one update at the end tells the whole run of turns
        called = self._called(before)
        self._rounds_in_place += called
        settled = self._rounds_in_place >= ROUNDS_IN_PLACE or table.info.options.slow
        buried = called and settled and self.messages_below >= BURIED
        by_the_day = playing and self._has_news_by_the_day(before)
        if by_the_day:
            self.reminder.ring(table, again=table.closed)
        anew = dealt or buried or (by_the_day and self.inbox.place is RackPlace.DMS)
        self.refresh(afresh=playing and anew)

    def show_talk(self) -> None:
        """Show what has been said, if that takes only an edit."""
        if self.ref and self.ref.reachable and not self.ref.old and not self.afresh:
            self._for_talk_alone = True
            self.refresh()

    def _has_news_by_the_day(self, before: Table) -> bool:
        """Whether a game that nobody is watching has come to this person's turn, or to its end."""
        table = self.table
        if not (table.match and table.info.options.slow and len(table.info.participants) > 1):
            return False
        if table.closed:
            return not before.closed and self.who not in self.chat.taps.values()
        return self._called(before) and len(table.info.people()) > 1 and not table.match.ending

    def _called(self, before: Table) -> bool:
        """Whether the table has just come to need a tap from this person."""
        already = self._needs_tap(before) and before.turn == self.table.turn
        return self._needs_tap(self.table) and not already

    def _needs_tap(self, table: Table) -> bool:
        return self.who in awaited(table) and not throw_is_due(table)

    async def answer(self, click: Click, notice: str = "", panel: Action | None = None) -> None:
        """Answer a tap on the rack in place."""
        self.viewing = replace(self.viewing, notice=notice, panel=panel)
        self._dms_just_closed = False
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
        self._for_talk_alone = False
        self.refresh(afresh=afresh, click=click)
        await self.settled()
        if self.fault is Fault.BUG:
            raise Refusal(WENT_WRONG)

    async def deliver(self, click: Click | None) -> None:
        await self._note_tips()
        await self.inbox.read_settings()
        await self._read_ending()
        await self._deps.companies.read_badges(self.table)
        if recalled := await self._saved.recall():
            self.move_to(recalled)
        if click:
            self.inbox.saw(click)
        if recalled and not (click or self.afresh):  # a restart is no reason for a new message
            await self._edit(recalled)
        else:
            await super().deliver(click)
        await self._saved.remember(self.ref)

    async def _note_tips(self) -> None:
        """Count the tips that stood through a hand as taught, once that hand is over."""
        table = self.table
        if self._tips_shown and table.match and table.match.ending and table.has(self.who):
            tips, self._tips_shown = self._tips_shown, 0
            await self._deps.racks.learn(self.who, tips)

    async def _read_ending(self) -> None:
        """Load what a last rack shows beside the table: its contest's screen, or new awards."""
        info, who = self.table.info, self.who
        if not (self.table.closed and self.table.match):
            return
        with suppress(StoreError):  # the usual podium will do
            if info.contest and (ending := self._deps.endings.get(type(info.contest))):
                self.viewing = replace(self.viewing, last_screen=await ending(info.contest, who))
            elif self.table.has(who):
                news = (await self._deps.awards.news(info.server_id, [who], info.id)).get(who)
                told = tell_news(news, self.translator) if news else ""
                self.viewing = replace(self.viewing, news=told)

    async def post(self, click: Click | None) -> None:
        table = self.table
        last_news = table.closed and table.info.options.slow and self.inbox.place is RackPlace.DMS
        if not click and not (table.has(self.who) and (table.running or last_news)):
            return
        if click and click.on_private_message:
            await click.acknowledge()
            if self.ref and click.clicked and click.clicked.address == self.ref.address:
                self.ref = click.clicked  # to be deleted with the freshest token
        self._rounds_in_place = 0
        await self._public_posted()  # so that the rack lands below a new table
        if not click:
            await self.reminder.settled()  # and below the line that calls them to it
        if not click and self.reminder.ref and self.transport is self.inbox.dms:
            # That line has notified them; a rack's own notification would be blank.
            await self._send(partial(self.transport.renew, self.reminder.ref, self._draw))
        elif self.transport.can_post:
            await super().post(click)
        elif self._needs_tap(self.table):
            first_turn, contest = self.table.turn == (1, 0, False), self.table.info.contest
            if not (first_turn and contest and contest.calls_players):
                self.reminder.ring(self.table)

    async def shut_out(self, fault: Fault) -> None:
        await self.inbox.close_dms()
        self._dms_closed()

    def _dms_closed(self) -> None:
        self._dms_just_closed = True
        if self.ref and not self.ref.ephemeral:
            self.ref = None  # deleting it would only be refused as well
        self.refresh(afresh=True)
