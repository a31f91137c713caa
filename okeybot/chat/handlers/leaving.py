"""Giving up a seat, and closing a table."""

from discord import ButtonStyle

from okeybot.chat.actions import End, Leave, Stay, WalkOut
from okeybot.chat.parts import button
from okeybot.chat.router import handle
from okeybot.chat.screens.lobby import which_table_screen
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.text import N_


async def leave_command(tap: Tap) -> None:
    await leave(Leave((await tap.app.matches.own(tap.who))[0].id), tap)


@handle.register
async def leave(action: Leave, tap: Tap) -> None:
    _, sure = tap.translator, isinstance(action, WalkOut)
    if not (await tap.app.matches.leave(action.table, tap.who, sure=sure)).has(tap.who):
        return await tap.say(_("You have left the table."), instead=sure)
    await tap.say(
        _("Leave the match? It counts as a loss, and a computer takes your seat."),
        button(_("Leave"), WalkOut(action.table), ButtonStyle.danger),
        button(_("Stay"), Stay()),
    )


@handle.register
async def stay(action: Stay, tap: Tap) -> None:
    _ = tap.translator
    await tap.say(_("You keep your seat."), instead=True)


def _moderated(tap: Tap) -> list[int]:
    """The channel in which this person may close anyone's table."""
    return [tap.channel_id] if tap.interaction.permissions.manage_messages and not tap.in_dm else []


async def end_command(tap: Tap) -> None:
    tables = await tap.app.matches.to_end(tap.who, _moderated(tap))
    if not tables:
        raise Refusal(N_("You are not at a table, and only a moderator can close someone else's."))
    if len(tables) == 1:
        return await end(End(tables[0].id), tap)
    await tap.tell(which_table_screen, [table.info for table in tables])


@handle.register
async def end(action: End, tap: Tap) -> None:
    _, table = (
        tap.translator,
        await tap.app.matches.end(action.table, tap.who, _moderated(tap), sure=True),
    )
    if table.closed:
        await tap.say(_("The table is closed."))
    elif len(table.info.people()) == 1:
        await leave(Leave(table.id), tap)
    else:
        await tap.say(_("The match stops if everyone else uses `/okey end` in this hand too."))
