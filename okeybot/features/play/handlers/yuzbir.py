"""Taps on 101's Open, Lay and Finish."""

from dataclasses import replace
from functools import partial

from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.screens.yuzbir.actions import LayAll, LayOne, OpenWith, Panel
from okeybot.features.play.screens.yuzbir.moves import check_panel, moves_of
from okeybot.features.play.service.matches import Matches
from okeybot.tables import Table


class YuzbirHandlers:
    def __init__(self, matches: Matches, messages: PlayMessages) -> None:
        self._matches = matches
        self._messages = messages

    @handles
    async def panel(self, action: Panel, tap: Tap) -> None:
        check = partial(check_panel, action)
        table = await self._matches.play_all(action.table, tap.who, check, action.number)
        await self._show(action, table, tap)

    @handles
    async def lay_one(self, action: LayOne, tap: Tap) -> None:
        """Lay one meld or tile, and keep the panel open while there is more to lay."""
        table = await self._matches.play(action.table, tap.who, action.move, seen=action.number)
        await self._show(Panel(table.id, table.log_length, "lay"), table, tap)

    @handles
    async def lay_many(self, action: OpenWith | LayAll, tap: Tap) -> None:
        moves = partial(moves_of, action)
        await self._messages.show_rack(
            tap, await self._matches.play_all(action.table, tap.who, moves, action.number)
        )

    async def _show(self, panel: Panel, table: Table, tap: Tap) -> None:
        rack = self._messages.rack(tap, table)
        rack.viewing = replace(rack.viewing, draft=panel)
        await self._messages.show_rack(tap, table)
