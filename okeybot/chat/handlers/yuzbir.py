"""Taps on 101's Open, Lay and Finish."""

from dataclasses import replace
from functools import partial

from okeybot.chat.router import handle
from okeybot.chat.screens.yuzbir.actions import LayAll, LayOne, OpenWith, Panel
from okeybot.chat.screens.yuzbir.moves import moves_of
from okeybot.chat.tap import Tap
from okeybot.tables import Table


@handle.register
async def panel(action: Panel, tap: Tap) -> None:
    table = await tap.app.matches.play_all(action.table, tap.who, lambda _view: (), action.number)
    await _show(action, table, tap)


@handle.register
async def lay_one(action: LayOne, tap: Tap) -> None:
    """The panel stays open for as long as there is more to lay."""
    table = await tap.app.matches.play(action.table, tap.who, action.move, seen=action.number)
    await _show(Panel(table.id, table.number, "lay"), table, tap)


@handle.register
async def lay_many(action: OpenWith | LayAll, tap: Tap) -> None:
    moves = partial(moves_of, action)
    await tap.show_rack(await tap.app.matches.play_all(action.table, tap.who, moves, action.number))


async def _show(panel: Panel, table: Table, tap: Tap) -> None:
    rack = tap.rack(table)
    rack.viewing = replace(rack.viewing, draft=panel)
    await tap.show_rack(table)
