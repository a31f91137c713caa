"""Handing someone their data, and erasing it."""

import gzip
import json
from contextlib import suppress
from functools import partial

from discord import ButtonStyle

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.parts import Download, Screen, action, button, lines, note, row
from okeybot.tables import seats
from okeybot.tables.hall import NoSuchTable
from okeybot.tables.table import sitter

LARGEST_FILE = 8_000_000  # bytes; Discord takes 10 MiB


async def forget_command(club: Club, click: Click) -> None:
    _, kept = click.translator, await club.store.records.export(click.who)
    file = Download("okeybot-data.json", json.dumps(kept, ensure_ascii=False, indent=1).encode())
    if len(file.data) > LARGEST_FILE:
        file = Download(f"{file.name}.gz", gzip.compress(file.data, compresslevel=1))
    warning = _(
        "**Erase my data** removes your name, settings, results and ratings, in every server "
        "and for good. Other people keep their results, and messages already in Discord stay."
    )
    seated = await club.door.table_of(click.who)
    await click.tell(
        Screen(
            lines(
                "### " + _("Your data"),
                _("This file holds all that I keep about you. Save it first if you want it."),
            ),
            file,
            lines(warning, _("You will also leave your table.") if seated else None),
            row(
                button(_("Erase my data"), action("forget"), ButtonStyle.danger),
                button(_("Keep it"), action("keep-data")),
            ),
        )
    )


@handles("keep-data")
async def keep(club: Club, click: Click) -> None:
    _ = click.translator
    await click.show(note(_("Nothing was erased.")))


@handles("forget")
async def forget(club: Club, click: Click) -> None:
    await _erase(club, click.who)
    while _running_with(club, click.who):  # a paused table woke meanwhile, with their name on it
        await _erase(club, click.who)
    _ = click.translator
    await click.show(note(_("Your data is erased. If you play again, you start afresh.")))


async def _erase(club: Club, person_id: int) -> None:
    """Memory goes first, or a table or rack would write them back."""
    own = await club.door.table_of(person_id)
    for table_id in _running_with(club, person_id) | ({own.id} if own else set()):
        with suppress(NoSuchTable):
            await club.hall.change(table_id, partial(seats.forget, person_id=person_id))
    for room in list(club.rooms.values()):
        if rack := room.racks.pop(person_id, None):
            rack.reminder.clear()
            await rack.reminder.retire()
            await rack.retire()
    await club.store.records.forget(person_id)


def _running_with(club: Club, person_id: int) -> set[int]:
    """Those who left a match, or were sent from a lobby, are on its sheet too."""
    return {table.id for table in club.hall.tables.values() if sitter(table.sheet, person_id)}
