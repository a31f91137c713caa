"""Taps on a rack, and the ways of getting one back."""

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles, route
from okeybot.chat.screens.games import GAME_SCREENS
from okeybot.rules import Refusal, parse_move
from okeybot.store.values import Stage
from okeybot.tables import play, seats
from okeybot.tables.table import Step, Table
from okeybot.text import N_

ASIDES = ("rules", "leave", "end")  # menu choices that answer in a message of their own


class Unsure(Exception):
    """A move that is asked about first."""


async def tap(club: Club, click: Click, table_id: int, step: Step = lambda table: table) -> Table:
    """Count a sign of life and take a step. People of a closed table still get its last screen."""

    def tapped(table: Table) -> Table:
        if table.sheet.stage is Stage.CLOSED and table.has(click.who):
            return table
        return step(seats.tap(table, click.who))

    return await club.hall.change(table_id, tapped)


async def at_rack(
    club: Club, click: Click, table_id: int, step: Step = lambda table: table, *panel: str
) -> None:
    """Take a step and answer with the rack. A refused step leaves its reason there."""
    notice = ""

    def attempt(table: Table) -> Table:
        nonlocal notice, panel
        try:
            return step(table)
        except Refusal as refusal:
            notice, panel = refusal.say(click.translator), ()
        except Unsure as unsure:
            panel = ("ask", *unsure.args)
        return table

    table = await tap(club, click, table_id, attempt)
    await club.room(table).rack(click.who).answer(click, notice, panel)


@handles("move")
async def move(
    club: Club, click: Click, table_id: int, number: int, text: str, *_place: str
) -> None:
    chosen = parse_move(text)

    def step(table: Table) -> Table:
        play.check_moment(table, number)
        view = table.dealt.view(table.seated(click.who).seat)
        game = GAME_SCREENS[table.sheet.options.game]
        if chosen in view.moves and game.question(view, chosen, click.translator):
            raise Unsure(str(chosen))
        return play.move(table, click.who, number, chosen)

    await at_rack(club, click, table_id, step)


@handles("sure")
async def sure(club: Club, click: Click, table_id: int, number: int, text: str) -> None:
    chosen = parse_move(text)
    await at_rack(club, click, table_id, lambda table: play.move(table, click.who, number, chosen))


@handles("look")
async def look(club: Club, click: Click, table_id: int, *panel: str) -> None:
    await at_rack(club, click, table_id, lambda table: table, *panel)


@handles("sort")
async def sort(club: Club, click: Click, table_id: int, by: str) -> None:
    await club.prefer(click.who, sort_pairs=by == "pairs")
    rack = club.room(await tap(club, click, table_id)).rack(click.who)
    rack.viewer.sort_in(rack.table)
    await rack.answer(click)


@handles("next")
async def next_hand(club: Club, click: Click, table_id: int, hand: int) -> None:
    await at_rack(club, click, table_id, lambda table: play.ready(table, click.who, hand))


@handles("rack-menu")
async def rack_menu(club: Club, click: Click, table_id: int) -> None:
    (chosen,) = click.values
    if chosen.partition(":")[0] in ASIDES:
        await at_rack(club, click, table_id)  # or the menu would go on showing that choice
    await route(club, click, chosen)


@handles("play-on")
async def play_on(club: Club, click: Click, table_id: int) -> None:
    await at_rack(club, click, table_id, lambda table: seats.play_on(table, click.who))


@handles("place")
async def place(club: Club, click: Click, table_id: int, where: str) -> None:
    await club.prefer(click.who, dm_rack=where == "dm")
    rack = club.room(await tap(club, click, table_id)).rack(click.who)
    if where == "dm" or click.server_id:
        await rack.bring(click, try_dms=True)
    else:
        await rack.leave_dms(click)


@handles("rack")
async def my_rack(club: Club, click: Click, table_id: int) -> None:
    table = await club.hall.look(table_id)
    if not table.has(click.who, *seats.WAITING):
        table = await tap(club, click, table_id)
    await club.room(table).rack(click.who).bring(click)


@handles("reminded")
async def reminded(club: Club, click: Click, table_id: int, person_id: int) -> None:
    room = club.rooms.get(table_id)
    known = room and person_id in room.racks and room.racks[person_id].reminder.posted
    if click.who == person_id and click.clicked and click.server_id and not known:
        club.chores.start(club.post.delete(click.clicked))  # left over from before a crash
    await my_rack(club, click, table_id)


async def own_table(club: Club, click: Click) -> Table:
    if (table := await club.door.table_of(click.who)) is None:
        raise Refusal(N_("You are not at a table: open one with `/okey start`."))
    return table


async def rack_command(club: Club, click: Click) -> None:
    await my_rack(club, click, (await own_table(club, click)).id)
