"""Giving up a seat, and closing a table."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from okeybot.chat.actions import End, EndAnyway, Leave, LetPlay, Stay, WalkOut
from okeybot.chat.parts import button
from okeybot.chat.router import handle
from okeybot.chat.screens.several import closing_screen, leaving_screen
from okeybot.chat.screens.words import cost_of_leaving, list_names
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.text import N_


async def leave_command(tap: Tap) -> None:
    tables = await tap.app.matches.own(tap.who)
    if len(tables) > 1:
        return await tap.tell(leaving_screen, tables, tap.who)
    await leave(Leave(tables[0].id), tap)


@handle.register
async def leave(action: Leave, tap: Tap) -> None:
    _, sure = tap.translator, isinstance(action, WalkOut)
    table = await tap.app.matches.leave(action.table, tap.who, sure=sure)
    if not table.has(tap.who):
        return await tap.say(_("You have left the table."), instead=sure)
    await tap.say(
        _("Leave the table?") + " " + cost_of_leaving(table.info, tap.who, _),
        button(_("Leave"), WalkOut(action.table), ButtonStyle.danger),
        button(_("Stay"), Stay()),
    )


@handle.register
async def stay(action: Stay | LetPlay, tap: Tap) -> None:
    _ = tap.translator
    text = _("You keep your seat.") if isinstance(action, Stay) else _("The match goes on.")
    await tap.say(text, instead=True)


async def _moderated(tap: Tap) -> list[int]:
    """Where this person may close anyone's table: this channel and its threads."""
    if tap.server_id is None or not tap.interaction.permissions.manage_messages:
        return []
    client, channels = tap.interaction.client, [tap.channel_id]
    for other in await tap.app.matches.channels_in(tap.server_id):
        with suppress(discord.HTTPException):  # an archived thread is not cached, or may be gone
            channel = client.get_channel(other) or await client.fetch_channel(other)
            if isinstance(channel, discord.Thread) and channel.parent_id == tap.channel_id:
                channels.append(other)
    return channels


async def end_command(tap: Tap) -> None:
    tables = await tap.app.matches.to_end(tap.who, await _moderated(tap))
    if not tables:
        raise Refusal(N_("You are not at a table, and only a moderator can close someone else's."))
    if len(tables) == 1:
        return await end(End(tables[0].id), tap)
    await tap.tell(closing_screen, [table.info for table in tables])


@handle.register
async def end(action: End, tap: Tap) -> None:
    _, sure = tap.translator, isinstance(action, EndAnyway)
    table = await tap.app.matches.end(action.table, tap.who, await _moderated(tap), sure=sure)
    if table.closed:
        await tap.say(_("The table is closed."), instead=sure)
    elif not table.has(tap.who):
        names = list_names(table.info, table.info.people())
        await tap.say(
            _("Close the match of {names}? Its finished hands stay on record.", names=names),
            button(_("Close it"), EndAnyway(table.id), ButtonStyle.danger),
            button(_("Let them play"), LetPlay()),
        )
    elif len(table.info.people()) == 1:
        await leave(Leave(table.id), tap)
    else:
        await tap.say(_("The match stops if everyone else uses `/okey end` in this hand too."))
