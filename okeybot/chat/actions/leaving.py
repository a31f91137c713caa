"""Giving up a seat, and closing a table."""

from discord import ButtonStyle

from okeybot.chat.actions.rack import own_table
from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.parts import Screen, action, button, choice, menu, note
from okeybot.rules import Refusal
from okeybot.store.values import Stage
from okeybot.tables import seats
from okeybot.tables.table import Table, people
from okeybot.text import N_


class WouldLose(Exception):
    """Leaving a match is asked about first."""


async def leave_command(club: Club, click: Click) -> None:
    await leave(club, click, (await own_table(club, click)).id)


@handles("leave")
async def leave(club: Club, click: Click, table_id: int) -> None:
    def step(table: Table) -> Table:
        left = seats.leave(table, click.who)
        if table.match and len(people(left.sheet)) < len(people(table.sheet)):
            raise WouldLose
        return left

    _ = click.translator
    try:
        await club.hall.change(table_id, step)
    except WouldLose:
        text = _("Leave the match? It counts as a loss, and a computer takes your seat.")
        go = button(_("Leave"), action("walk-out", table_id), ButtonStyle.danger)
        await click.tell(note(text, go, button(_("Stay"), action("stay"))))
    else:
        await click.tell(_("You have left the table."))


@handles("walk-out")
async def walk_out(club: Club, click: Click, table_id: int) -> None:
    await club.hall.change(table_id, lambda table: seats.leave(table, click.who))
    _ = click.translator
    await click.show(note(_("You have left the table.")))


@handles("stay")
async def stay(club: Club, click: Click) -> None:
    _ = click.translator
    await click.show(note(_("You keep your seat.")))


def _moderates(click: Click, table: Table) -> bool:
    here = table.sheet.channel_id == click.channel_id and click.server_id is not None
    return here and click.interaction.permissions.manage_messages


async def end_command(club: Club, click: Click) -> None:
    """The caller's own table; for a moderator, any in this channel too."""
    _ = click.translator
    own = await club.door.table_of(click.who)
    tables = {own.id: own} if own else {}
    if click.server_id and click.interaction.permissions.manage_messages:
        for table_id in (await club.store.tables.unclosed(channel_id=click.channel_id))[:24]:
            tables[table_id] = await club.hall.look(table_id)
    if not tables:
        raise Refusal(N_("You are not at a table, and only a moderator can close someone else's."))
    if len(tables) == 1:
        return await end(club, click, *tables)
    choices = (
        choice(
            f"{n}. " + ", ".join(each.name for each in people(table.sheet)), action("end", table.id)
        )
        for n, table in enumerate(tables.values(), 1)
    )
    await click.tell(
        Screen(_("Which table?"), menu(action("menu", "end"), _("Close a table"), choices))
    )


@handles("end")
async def end(club: Club, click: Click, table_id: int) -> None:
    _, table = click.translator, await club.hall.look(table_id)
    if table.match and [each.id for each in people(table.sheet)] == [click.who]:
        return await leave(club, click, table_id)
    step = seats.moderate if _moderates(click, table) else seats.end
    table = await club.hall.change(table_id, lambda table: step(table, click.who))
    if table.sheet.stage is Stage.CLOSED:
        await click.tell(_("The table is closed."))
    else:
        await click.tell(_("The match stops if everyone else uses `/okey end` in this hand too."))
