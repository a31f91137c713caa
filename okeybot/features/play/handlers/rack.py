"""Taps on a rack, and the ways of getting one back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from okeybot.chat.actions import MyRack, Unknown
from okeybot.chat.codec import decode
from okeybot.chat.feature import Proceed, command, handles, wraps
from okeybot.chat.tap import Tap
from okeybot.chat.ui.words import there_link
from okeybot.core.core import Core
from okeybot.features.play.actions import (
    AllRacks,
    AnswerRequest,
    AnswerWatcher,
    Arrange,
    CastVote,
    FairDeal,
    Hurry,
    Look,
    Mark,
    MoveRack,
    MoveTile,
    NextHand,
    OnRack,
    PlayMove,
    RackMenu,
    RejectHurry,
    RejectVote,
    Reminded,
    SetGap,
    Sort,
    StepOut,
    Switch,
    UndoSort,
    Unmark,
)
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.messages.company import Companies
from okeybot.features.play.screens.company import Company
from okeybot.features.play.screens.endings import all_racks_screen
from okeybot.features.play.screens.fair_deal import fair_deal_screen
from okeybot.features.play.screens.table_picker import racks_screen
from okeybot.features.play.service.matches import Matches
from okeybot.features.play.service.racks import Racks
from okeybot.rules import Refusal
from okeybot.tables import Table, play, seats, votes, watching
from okeybot.tables.person import RackPlace
from okeybot.tables.votes import Vote
from okeybot.text import N_

SWITCHED = {
    ("quick_draw", True): N_("Quick draw is on: I draw when the left tile is of no use."),
    ("quick_draw", False): N_("Quick draw is off: you draw for yourself."),
    ("keep_order", True): N_("Your tiles now keep their places."),
    ("keep_order", False): N_("Your tiles are sorted for you again."),
}


class RackHandlers:
    def __init__(
        self,
        core: Core,
        matches: Matches,
        messages: PlayMessages,
        racks: Racks,
        companies: Companies,
    ) -> None:
        self._tables = core.tables
        self._matches = matches
        self._messages = messages
        self._racks = racks
        self._companies = companies

    @handles
    async def play(self, action: PlayMove, tap: Tap) -> None:
        table = await self._matches.play(
            action.table,
            tap.who,
            action.move,
            seen=action.number,
            sure=tap.confirmed,
            place=action.place,
        )
        await self._messages.show_rack(
            tap, table, action if table.log_length == action.number else None
        )

    @handles
    async def look(self, action: Look, tap: Tap) -> None:
        table = await self._matches.mark_active(action.table, tap.who)
        if not action.at:  # the plain rack, with no panel open
            self._messages.rack(tap, table).viewing = replace(
                self._messages.rack(tap, table).viewing, draft=None
            )
        await self._messages.show_rack(tap, table, action)

    @handles
    async def sort(self, action: Sort, tap: Tap) -> None:
        table = await self._racks.sort(action.table, tap.who, action.by)
        rack, hand = self._messages.rack(tap, table), table.dealt.hand
        rack.viewing = replace(rack.viewing, sorted_in=hand.must_throw)
        await self._messages.show_rack(tap, table)

    @handles
    async def undo_sort(self, action: UndoSort, tap: Tap) -> None:
        await self._messages.show_rack(tap, await self._racks.undo_sort(action.table, tap.who))

    @handles
    async def switch(self, action: Switch, tap: Tap) -> None:
        table = await self._racks.switch(action.table, tap.who, action.name, action.on)
        notice = tap.translator(SWITCHED[action.name, action.on])
        await self._messages.show_rack(tap, table, notice=notice)

    @handles
    async def mark(self, action: Mark, tap: Tap) -> None:
        tile = None if isinstance(action, Unmark) else action.move.tile
        table = await self._racks.mark(
            action.table, tap.who, tile, action.place, seen=action.number
        )
        await self._messages.show_rack(tap, table)

    @handles
    async def arrange(self, action: Arrange, tap: Tap) -> None:
        table = await self._racks.switch(action.table, tap.who, "keep_order", True)
        await self._messages.show_rack(tap, table, action)

    @handles
    async def move_tile(self, action: MoveTile, tap: Tap) -> None:
        table = await self._racks.move_tile(
            action.table, tap.who, action.tile, action.place, action.before
        )
        await self._messages.show_rack(tap, table, Arrange(table.id))

    @handles
    async def set_gap(self, action: SetGap, tap: Tap) -> None:
        table = await self._racks.set_gap(
            action.table, tap.who, action.tile, action.place, action.gap
        )
        await self._messages.show_rack(tap, table, Arrange(table.id))

    @handles
    async def next_hand(self, action: NextHand, tap: Tap) -> None:
        await self._messages.show_rack(
            tap, await self._matches.ready(action.table, tap.who, action.hand)
        )

    @handles
    async def vote(self, action: CastVote, tap: Tap) -> None:
        _, table = tap.translator, await self._matches.mark_active(action.table, tap.who)
        if action.about is Vote.LAST_HAND and action.yes and len(table.info.present) == 1:
            question = _("Play one last hand? The match then ends with the score as it stands.")
            back = Look(table.id, "table")
            if not await tap.confirm(question, _("Last hand"), _("Play on"), back=back):
                return
        await self._show_step(action, tap, votes.vote, about=action.about, yes=action.yes)

    @handles
    async def reject_vote(self, action: RejectVote, tap: Tap) -> None:
        await self._show_step(action, tap, votes.reject, about=action.about)

    @handles
    async def reject_hurry(self, action: RejectHurry, tap: Tap) -> None:
        await self._show_step(action, tap, votes.reject_hurry, seat=action.seat)

    @handles
    async def hurry(self, action: Hurry, tap: Tap) -> None:
        await self._show_step(action, tap, votes.hurry, seat=action.seat)

    @handles
    async def step_out(self, action: StepOut, tap: Tap) -> None:
        await self._show_step(action, tap, play.step_out)

    @handles
    async def answer_watcher(self, action: AnswerWatcher, tap: Tap) -> None:
        await self._show_step(
            action, tap, watching.answer, watcher_id=action.person, yes=action.yes
        )

    @handles
    async def all_racks(self, action: AllRacks, tap: Tap) -> None:
        await tap.limit_costly()
        scene = await self._racks.at_end_of(action.table, action.hand)
        company = Company(self._companies.at(scene.info).portraits)
        await tap.send_screen(partial(all_racks_screen, company=company), scene)

    @handles
    async def fair_deal(self, action: FairDeal, tap: Tap) -> None:
        proof = await self._racks.wall_proof(action.table, action.hand)
        await tap.send_screen(fair_deal_screen, action.table, action.hand, proof)

    @handles
    async def move_rack(self, action: MoveRack, tap: Tap) -> None:
        table = await self._racks.place(action.table, tap.who, action.where)
        if action.where is RackPlace.DMS or not tap.in_dm:
            return await self._messages.bring_rack(tap, table, try_dms=True)
        # From a DM no ephemeral message can be sent to a channel, unless a token there lives.
        _, rack = tap.translator, self._messages.rack(tap, table)
        await rack.settled()
        rack.ref, rack.viewing = None, replace(rack.viewing, panel=None)
        rack.refresh(afresh=True)
        text = _("Your rack is in the channel now: press **My rack** there.")
        await tap.send_text(text, there_link(table.info, _), instead=True)

    @handles
    async def my_rack(self, action: MyRack | Reminded, tap: Tap) -> None:
        table = await self._matches.mark_active(action.table, tap.who)
        mine = isinstance(action, Reminded) and action.person == tap.who
        if (
            mine
            and tap.clicked
            and not tap.in_dm
            and not self._messages.rack(tap, table).reminder.ref
        ):
            tap.chat.scheduler.start(tap.chat.api.delete(tap.clicked))  # from before a crash
        await self._messages.bring_rack(tap, table)

    @command(N_("rack"), N_("Bring your rack back"))
    async def rack_command(self, tap: Tap) -> None:
        tables = await self._matches.own(tap.who)
        if len(tables) > 1:
            return await tap.send_screen(racks_screen, tables, tap.who)
        await tap.route(MyRack(tables[0].id))

    @command(N_("table"), N_("Post the table again at the bottom"))
    async def table_command(self, tap: Tap) -> None:
        """Post the caller's own table again, or else this channel's."""
        _, tables = tap.translator, await self._matches.to_show(tap.who, tap.channel_id)
        if not tables:
            raise Refusal(N_("There is no table here: open one with `/okey start`."))
        if tables[0].info.solo:
            raise Refusal(N_("Your table is private, and all on your rack: use `/okey rack`."))
        if tables[0].info.channel_id != tap.channel_id:
            return await tap.send_text(
                _("Your table is in another channel."), there_link(tables[0].info, _)
            )
        await tap.allow_post(tap.server_id, tap.channel_id)
        for messages in map(self._messages.of, tables):
            messages.channel.shut = None
            await messages.public.post_again(tap)
        if messages.channel.shut:
            await tap.send_text(messages.channel.trouble(_))

    @handles
    async def answer_request(self, action: AnswerRequest, tap: Tap) -> None:
        step = partial(
            seats.answer_request, host_id=tap.who, person_id=action.person, yes=action.yes
        )
        table = await self._matches.mark_active(action.table, tap.who, step)
        if tap.on_private_message:
            await self._messages.show_rack(tap, table)

    @handles
    async def menu(self, action: RackMenu, tap: Tap) -> None:
        chosen = decode(next(iter(tap.values), ""))
        if not isinstance(chosen, OnRack):
            # These answer in a message of their own, and the menu would go on showing the choice.
            await self._messages.show_rack(
                tap, await self._matches.mark_active(action.table, tap.who)
            )
        await tap.route(chosen)

    @handles
    async def unknown(self, action: Unknown, tap: Tap) -> None:
        """Answer a button of another release with the person's rack, if they have just one."""
        tables = await self._tables.all_of(tap.who)
        if len(tables) != 1 or tables[0].match is None:
            raise Refusal(N_("That button no longer works: use `/okey rack` or `/okey start`."))
        await tap.route(MyRack(tables[0].id))

    @wraps
    async def refuse_on_rack(self, action: OnRack, tap: Tap, proceed: Proceed) -> None:
        try:
            await proceed()
        except Refusal as refusal:
            table = await self._matches.mark_active(action.table, tap.who)
            await self._messages.show_rack(tap, table, notice=refusal.say(tap.translator))

    async def _show_step(
        self, action: OnRack, tap: Tap, step: Callable[..., Table], **values: object
    ) -> None:
        """Take one of a person's own steps at the table, and answer with their rack."""
        own_step = partial(step, person_id=tap.who, **values)
        table = await self._matches.mark_active(action.table, tap.who, own_step)
        await self._messages.show_rack(tap, table)
