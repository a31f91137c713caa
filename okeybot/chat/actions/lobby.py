"""The lobby's buttons, and an onlooker's way to a seat."""

from okeybot.chat.actions.opening import sitting_down
from okeybot.chat.actions.rack import at_rack, my_rack, tap
from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.lobby import options_screen
from okeybot.chat.screens.options import value_of
from okeybot.chat.screens.parts import action
from okeybot.tables import lobby, seats
from okeybot.tables.table import Step, Table


async def _sit(club: Club, click: Click, table_id: int, step: Step, leaving: int) -> Table:
    return await club.door.enter(table_id, click.who, step, leaving=leaving)


def _joining(click: Click) -> Step:
    return lambda table: seats.tap(lobby.join(table, click.who, click.name), click.who)


@handles("join")
async def join(club: Club, click: Click, table_id: int, leaving: int = 0) -> None:
    async with sitting_down(club, click, action("join", table_id)):
        table = await _sit(club, click, table_id, _joining(click), leaving)
        await club.room(table).rack(click.who).bring(click)


@handles("join-dm")
async def join_in_dms(club: Club, click: Click, table_id: int, leaving: int = 0) -> None:
    async with sitting_down(club, click, action("join-dm", table_id)):
        table = await _sit(club, click, table_id, _joining(click), leaving)
        await club.prefer(click.who, dm_rack=True)
        await club.room(table).rack(click.who).bring(click, try_dms=True)


@handles("side")
async def side(club: Club, click: Click, table_id: int, side: int, leaving: int = 0) -> None:
    def step(table: Table) -> Table:
        return lobby.choose_side(_joining(click)(table), click.who, side)

    async with sitting_down(club, click, action("side", table_id, side)):
        rack = club.room(await _sit(club, click, table_id, step, leaving)).rack(click.who)
        if not rack.posted:
            await rack.bring(click)


@handles("start")
async def start(club: Club, click: Click, table_id: int) -> None:
    table = await club.hall.change(table_id, lambda table: lobby.start(table, click.who))
    await club.room(table).rack(click.who).bring(click)


@handles("options")
async def options(club: Club, click: Click, table_id: int) -> None:
    table = await club.hall.look(table_id)
    lobby.check_hosting(table, click.who)
    await click.tell(options_screen(table.sheet, click.translator))


@handles("option")
async def option(club: Club, click: Click, table_id: int, name: str, word: str) -> None:
    change = {name: value_of(name, word)}
    table = await club.hall.change(table_id, lambda t: lobby.set_options(t, click.who, **change))
    await click.show(options_screen(table.sheet, click.translator))


@handles("remove")
async def remove(club: Club, click: Click, table_id: int, person_id: int) -> None:
    table = await club.hall.change(table_id, lambda t: lobby.remove(t, click.who, person_id))
    await click.show(options_screen(table.sheet, click.translator))


@handles("ask-seat")
async def ask_for_seat(club: Club, click: Click, table_id: int, leaving: int = 0) -> None:
    def step(table: Table) -> Table:
        return seats.ask_for_seat(table, click.who, click.name)

    if (await club.hall.look(table_id)).has(click.who):
        return await my_rack(club, click, table_id)
    async with sitting_down(club, click, action("ask-seat", table_id)):
        table = await _sit(club, click, table_id, step, leaving)
        await club.room(table).rack(click.who).bring(click)


@handles("request")
async def request(club: Club, click: Click, table_id: int, person_id: int, answer: str) -> None:
    def step(table: Table) -> Table:
        return seats.answer_request(table, click.who, person_id, yes=answer == "yes")

    await (at_rack if click.on_private_message else tap)(club, click, table_id, step)
