"""Taps that put tiles on the table in 101."""

from collections.abc import Callable, Sequence

from okeybot.chat.actions.rack import at_rack
from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.yuzbir.opening import unpack
from okeybot.chat.screens.yuzbir.reach import reach_of
from okeybot.rules import Move, Open, SeatView, parse_move
from okeybot.tables import play
from okeybot.tables.table import Step, Table


def _making(click: Click, number: int, moves: Callable[[SeatView], Sequence[Move]]) -> Step:
    """For moves too long to ride in a button: the same moment gives the same moves again."""

    def step(table: Table) -> Table:
        seat = table.seated(click.who).seat
        play.check_moment(table, number)
        return play.move(table, click.who, number, *moves(table.dealt.view(seat)))

    return step


@handles("panel")
async def panel(club: Club, click: Click, table_id: int, number: int, *state: str) -> None:
    await at_rack(club, click, table_id, _making(click, number, lambda view: ()), *state)


@handles("open-with")
async def open_with(club: Club, click: Click, table_id: int, number: int, packed: str) -> None:
    step = _making(click, number, lambda view: [Open(unpack(packed, view.okey))])
    await at_rack(club, click, table_id, step)


@handles("lay")
async def lay(club: Club, click: Click, table_id: int, number: int, text: str) -> None:
    """The panel stays open for as long as there is more to lay."""
    step = _making(click, number, lambda view: [parse_move(text)])
    await at_rack(club, click, table_id, step, "lay")


@handles("lay-all")
async def lay_all(club: Club, click: Click, table_id: int, number: int) -> None:
    step = _making(click, number, lambda view: reach_of(view).everything)
    await at_rack(club, click, table_id, step)


@handles("go-out")
async def go_out(club: Club, click: Click, table_id: int, number: int) -> None:
    await at_rack(club, click, table_id, _making(click, number, lambda view: reach_of(view).finish))
