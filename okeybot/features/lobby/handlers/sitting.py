"""Sitting down at a table, and starting it."""

from dataclasses import replace

from discord import ButtonStyle

from okeybot.chat.actions import AskForSeat, MyRack, Start
from okeybot.chat.feature import Proceed, handles, wraps
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import button
from okeybot.chat.ui.words import cost_of_leaving
from okeybot.core.core import Core
from okeybot.features.lobby.actions import (
    ChooseSide,
    Join,
    JoinInDms,
    KeepOpen,
    SittingDown,
    UnseatLast,
)
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.actions import JoinQueue
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.rules import Refusal
from okeybot.tables import Stage, Table, TableInfo
from okeybot.tables.refusals import TABLE_FULL


class SittingHandlers:
    def __init__(
        self, core: Core, lobbies: Lobbies, messages: PlayMessages, matches: Matches
    ) -> None:
        self._preferences = core.preferences
        self._lobbies = lobbies
        self._messages = messages
        self._matches = matches

    @handles
    async def join(self, action: Join, tap: Tap) -> None:
        table = await self._lobbies.join(action.table, tap.member, action.leaving)
        if in_dms := isinstance(action, JoinInDms):
            await self._preferences.change(tap.who, dm_rack=True)
        await self._messages.bring_rack(tap, table, try_dms=in_dms)
        await add_to_thread(table, tap)

    @handles
    async def choose_side(self, action: ChooseSide, tap: Tap) -> None:
        table = await self._lobbies.join(action.table, tap.member, action.leaving, side=action.side)
        if not self._messages.rack(tap, table).ref:
            await self._messages.bring_rack(tap, table)
            await add_to_thread(table, tap)

    @handles
    async def ask_for_seat(self, action: AskForSeat, tap: Tap) -> None:
        table = await self._lobbies.ask_for_seat(action.table, tap.member, action.leaving)
        await self._messages.bring_rack(tap, table)
        await add_to_thread(table, tap)

    @handles
    async def start(self, action: Start, tap: Tap) -> None:
        await self._messages.bring_rack(tap, await self._lobbies.start(action.table, tap.who))

    @handles
    async def unseat_last(self, action: UnseatLast, tap: Tap) -> None:
        table = await self._lobbies.unseat_last(action.table, tap.who)
        if tap.on_private_message:
            await self._messages.show_rack(tap, table)

    @handles
    async def keep_open(self, action: KeepOpen, tap: Tap) -> None:
        await self._matches.mark_active(action.table, tap.who)

    @wraps
    async def sit_down(self, action: SittingDown, tap: Tap, proceed: Proceed) -> None:
        """Note the person's language, and offer the queue, or to leave a table in the way."""
        await self._preferences.change(tap.who, locale=tap.locale)  # for messages that come unasked
        try:
            await proceed()
        except Refusal as refusal:
            _ = tap.translator
            if refusal.sentence is TABLE_FULL and isinstance(full := refusal.values["full"], int):
                queue = button(_("I'm next"), JoinQueue(full), ButtonStyle.primary)
                return await tap.send_text(refusal.say(_), queue)
            if not isinstance(other := refusal.values.get("table"), TableInfo):
                raise
            text, again = refusal.say(_), replace(action, leaving=other.id)
            if other.stage is not Stage.LOBBY:
                text += " " + cost_of_leaving(other, tap.who, _)
            leave = button(_("Leave it and play here"), again, ButtonStyle.danger)
            await tap.send_text(text, leave, button(_("My rack"), MyRack(other.id)))


async def add_to_thread(table: Table, tap: Tap) -> None:
    """Put the table's thread, if it has one, in this person's sidebar."""
    await tap.chat.api.add_to_thread(table.info.channel_id, tap.who)
