"""Giving up a seat, and closing a table."""

from contextlib import suppress

import discord

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.chat.ui.words import cost_of_leaving, list_names
from okeybot.core.core import Core
from okeybot.features.play.actions import End, Leave
from okeybot.features.play.screens.table import seat_back_button
from okeybot.features.play.screens.table_picker import closing_screen, leaving_screen
from okeybot.features.play.service.matches import Matches
from okeybot.rules import Refusal
from okeybot.tables.play import may_step_out
from okeybot.tables.seats import may_return
from okeybot.text import N_


class LeavingHandlers:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._table_store = core.table_store
        self._matches = matches

    @command(N_("leave"), N_("Give up your seat"))
    async def leave_command(self, tap: Tap) -> None:
        tables = await self._matches.own(tap.who)
        if len(tables) > 1:
            return await tap.send_screen(leaving_screen, tables, tap.who)
        await tap.route(Leave(tables[0].id))

    @handles
    async def leave(self, action: Leave, tap: Tap) -> None:
        _ = tap.translator
        table = await self._matches.leave(action.table, tap.who, sure=tap.confirmed)
        if not table.has(tap.who):
            me = table.info.person(tap.who)
            back = [seat_back_button(table.info, _)] if me and may_return(table.info, me) else []
            return await tap.send_text(_("You have left the table."), *back, instead=tap.confirmed)
        question = _("Leave the table?") + " " + cost_of_leaving(table.info, tap.who, _)
        if may_step_out(table.info):
            question += " " + _("To step out for a while, use **Play for me** on your rack.")
        await tap.confirm(question, _("Leave"), _("Stay"))

    async def _moderated(self, tap: Tap) -> list[int]:
        """Where this person may close anyone's table: this channel and its threads."""
        if tap.server_id is None or not tap.interaction.permissions.manage_messages:
            return []
        client, channels = tap.interaction.client, [tap.channel_id]
        for other in await self._table_store.channels(tap.server_id):
            with suppress(
                discord.HTTPException
            ):  # an archived thread is not cached, or may be gone
                channel = client.get_channel(other) or await client.fetch_channel(other)
                if isinstance(channel, discord.Thread) and channel.parent_id == tap.channel_id:
                    channels.append(other)
        return channels

    @command(N_("end"), N_("Close a table"))
    async def end_command(self, tap: Tap) -> None:
        tables = await self._matches.to_end(tap.who, await self._moderated(tap))
        if not tables:
            raise Refusal(
                N_("You are not at a table, and only a moderator can close someone else's.")
            )
        if len(tables) == 1:
            return await tap.route(End(tables[0].id))
        await tap.send_screen(closing_screen, [table.info for table in tables])

    @handles
    async def end(self, action: End, tap: Tap) -> None:
        _, sure = tap.translator, tap.confirmed
        table = await self._matches.end(
            action.table, tap.who, await self._moderated(tap), sure=sure
        )
        if table.closed:
            await tap.send_text(_("The table is closed."), instead=sure)
        elif not table.has(tap.who):
            names = list_names(table.info, table.info.people())
            question = _(
                "Close the match of {names}? Its finished hands stay on record.", names=names
            )
            await tap.confirm(question, _("Close it"), _("Let them play"))
        elif len(table.info.people()) == 1:
            await tap.route(Leave(table.id))
        else:
            await tap.send_text(
                _("The match stops if everyone else uses `/okey end` in this hand too.")
            )
