"""Taps on a rack, and the ways of getting one back."""

from dataclasses import replace

from okeybot.chat import actions
from okeybot.chat.router import handle
from okeybot.chat.screens.endings import all_racks_screen
from okeybot.chat.screens.lobby import there_link
from okeybot.chat.screens.several import racks_screen
from okeybot.chat.tap import Tap


@handle.register
async def play(action: actions.Play, tap: Tap) -> None:
    sure = isinstance(action, actions.Confirm)
    table = await tap.app.matches.play(
        action.table, tap.who, action.move, seen=action.number, sure=sure, place=action.place
    )
    await tap.show_rack(table, action if table.number == action.number else None)


@handle.register
async def look(action: actions.Look, tap: Tap) -> None:
    table = await tap.app.matches.attend(action.table, tap.who)
    if not action.at:  # the plain rack, with no panel open
        tap.rack(table).viewing = replace(tap.rack(table).viewing, draft=None)
    await tap.show_rack(table, action)


@handle.register
async def sort(action: actions.Sort, tap: Tap) -> None:
    table = await tap.app.racks.sort(action.table, tap.who, action.by)
    rack, hand = tap.rack(table), table.dealt.hand
    rack.viewing = replace(rack.viewing, sorted_in=hand.must_throw)
    await tap.show_rack(table)


@handle.register
async def switch(action: actions.Switch, tap: Tap) -> None:
    await tap.show_rack(await tap.app.racks.switch(action.table, tap.who, action.name, action.on))


@handle.register
async def mark(action: actions.Mark, tap: Tap) -> None:
    tile = None if isinstance(action, actions.Unmark) else action.move.tile
    table = await tap.app.racks.mark(action.table, tap.who, tile, action.place, seen=action.number)
    await tap.show_rack(table)


@handle.register
async def arrange(action: actions.Arrange, tap: Tap) -> None:
    table = await tap.app.racks.switch(action.table, tap.who, "keep_order", True)
    await tap.show_rack(table, action)


@handle.register
async def move_tile(action: actions.MoveTile, tap: Tap) -> None:
    table = await tap.app.racks.move_tile(
        action.table, tap.who, action.tile, action.place, action.before
    )
    await tap.show_rack(table, actions.Arrange(table.id))


@handle.register
async def set_gap(action: actions.SetGap, tap: Tap) -> None:
    table = await tap.app.racks.set_gap(
        action.table, tap.who, action.tile, action.place, action.gap
    )
    await tap.show_rack(table, actions.Arrange(table.id))


@handle.register
async def next_hand(action: actions.NextHand, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.ready(action.table, tap.who, action.hand))


@handle.register
async def play_on(action: actions.PlayOn, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.play_on(action.table, tap.who))


@handle.register
async def vote(action: actions.CastVote, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.vote(action.table, tap.who, action.about, action.yes))


@handle.register
async def hurry(action: actions.Hurry, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.hurry(action.table, tap.who, action.seat))


@handle.register
async def all_racks(action: actions.AllRacks, tap: Tap) -> None:
    await tap.tell(all_racks_screen, await tap.app.racks.at_end_of(action.table, action.hand))


@handle.register
async def move_rack(action: actions.MoveRack, tap: Tap) -> None:
    table = await tap.app.racks.place(action.table, tap.who, in_dms=action.where == "dm")
    if action.where == "dm" or not tap.in_dm:
        return await tap.bring_rack(table, try_dms=True)
    # From a DM no ephemeral message can be sent to a channel, unless a token there lives.
    _, rack = tap.translator, tap.rack(table)
    await rack.settled()
    rack.ref = None
    rack.refresh(afresh=True)
    text = _("Your rack is in the channel now: press **My rack** there.")
    await tap.say(text, there_link(table.info, _), instead=True)


@handle.register
async def my_rack(action: actions.MyRack | actions.Reminded, tap: Tap) -> None:
    table = await tap.app.matches.attend(action.table, tap.who)
    mine = isinstance(action, actions.Reminded) and action.person == tap.who
    if mine and tap.clicked and not tap.in_dm and not tap.rack(table).reminder.ref:
        tap.frontend.tasks.start(tap.frontend.api.delete(tap.clicked))  # from before a crash
    await tap.bring_rack(table)


async def rack_command(tap: Tap) -> None:
    tables = await tap.app.matches.own(tap.who)
    if len(tables) > 1:
        return await tap.tell(racks_screen, tables, tap.who)
    await my_rack(actions.MyRack(tables[0].id), tap)
