"""Taps on a rack, and the ways of getting one back."""

from dataclasses import replace

from okeybot.chat import actions
from okeybot.chat.router import handle
from okeybot.chat.screens.lobby import there_link
from okeybot.chat.tap import Tap


@handle.register
async def play(action: actions.Play, tap: Tap) -> None:
    sure = isinstance(action, actions.Confirm)
    table = await tap.app.matches.play(
        action.table, tap.who, action.move, seen=action.number, sure=sure
    )
    await tap.show_rack(table, action if table.number == action.number else None)


@handle.register
async def look(action: actions.Look, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.attend(action.table, tap.who), action)


@handle.register
async def sort(action: actions.Sort, tap: Tap) -> None:
    await tap.app.preferences.change(tap.who, sort_pairs=action.by == "pairs")
    table = await tap.app.matches.attend(action.table, tap.who)
    rack = tap.rack(table)
    rack.viewing = replace(rack.viewing, sorted_in=table.dealt.hand.must_throw)
    await tap.show_rack(table)


@handle.register
async def next_hand(action: actions.NextHand, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.ready(action.table, tap.who, action.hand))


@handle.register
async def play_on(action: actions.PlayOn, tap: Tap) -> None:
    await tap.show_rack(await tap.app.matches.play_on(action.table, tap.who))


@handle.register
async def move_rack(action: actions.MoveRack, tap: Tap) -> None:
    await tap.app.preferences.change(tap.who, dm_rack=action.where == "dm")
    table = await tap.app.matches.attend(action.table, tap.who)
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
    await my_rack(actions.MyRack((await tap.app.matches.own(tap.who))[0].id), tap)
