"""I'm next and Watch, and giving each of them up."""

from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.onlookers.actions import LeaveQueue
from okeybot.features.onlookers.screens import queue_screen, whom_to_watch_screen
from okeybot.features.onlookers.service import Onlookers
from okeybot.features.play.actions import JoinQueue, KeepWatching, StopWatching, Watch
from okeybot.features.play.messages.all_tables import PlayMessages


class OnlookerHandlers:
    def __init__(self, core: Core, onlookers: Onlookers, messages: PlayMessages) -> None:
        self._tables, self._onlookers, self._messages = core.tables, onlookers, messages

    @handles
    async def join_queue(self, action: JoinQueue, tap: Tap) -> None:
        table = await self._onlookers.join_queue(action.table, tap.member)
        await tap.edit_screen(queue_screen, table.info, tap.who)

    @handles
    async def leave_queue(self, action: LeaveQueue, tap: Tap) -> None:
        _ = tap.translator
        await self._onlookers.leave_queue(action.table, tap.who)
        await tap.send_text(_("You are not in this table's queue now."), instead=True)

    @handles
    async def watch(self, action: Watch, tap: Tap) -> None:
        player_id = action.player
        if not player_id:
            players = await self._onlookers.players_to_ask(action.table, tap.who)
            if len(players) > 1:
                info = (await self._tables.get(action.table)).info
                return await tap.send_screen(whom_to_watch_screen, info, players)
            player_id = players[0].id
        table = await self._onlookers.ask_to_watch(action.table, tap.member, player_id)
        await self._messages.bring_rack(tap, table)

    @handles
    async def keep_watching(self, action: KeepWatching, tap: Tap) -> None:
        await self._messages.show_rack(tap, await self._tables.get(action.table))

    @handles
    async def stop_watching(self, action: StopWatching, tap: Tap) -> None:
        await self._messages.show_rack(
            tap, await self._onlookers.stop_watching(action.table, tap.who)
        )
