"""Opening a table, and posting it again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from okeybot.chat import permissions
from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.options import applies, pack, unpack
from okeybot.chat.screens.parts import action, button, link, note
from okeybot.chat.screens.words import url_of
from okeybot.rules import GAMES, Refusal
from okeybot.store.values import Options, Server, Stage
from okeybot.tables import lobby
from okeybot.tables.door import SeatedElsewhere
from okeybot.tables.table import Table
from okeybot.text import N_


@asynccontextmanager
async def sitting_down(club: Club, click: Click, again: str) -> AsyncIterator[None]:
    """Someone with a seat elsewhere is offered to leave it, and `again` then gets its table."""
    await club.prefer(click.who, locale=click.locale)
    try:
        yield
    except SeatedElsewhere as refusal:
        _, other = click.translator, refusal.sheet
        text = refusal.say(_)
        if other.stage is not Stage.LOBBY:
            text += " " + _("Leaving its match counts as a loss.")
        leave = button(_("Leave it and play here"), action(again, other.id), ButtonStyle.danger)
        await click.tell(note(text, leave, button(_("My rack"), action("rack", other.id))))


def check_permissions(click: Click) -> None:
    if missing := permissions.lacking_for(click.interaction):
        raise Refusal("{text}", text=permissions.ask_for(missing, click.translator))


async def _server(club: Club, server_id: int | None) -> Server:
    return await club.store.servers.get(server_id) if server_id else Server(0)


async def start_command(club: Club, click: Click, **given: Any) -> None:
    options = replace((await _server(club, click.server_id)).options, **given)
    # An option that only one game has is as good as naming that game.
    games = [options.game] if "game" in given else [options.game, *GAMES]
    for game in games:
        if all(applies(name, game) for name in given):
            return await open_table(club, click, pack(replace(options, game=game)))
    raise Refusal(N_("`scoring` is for classic Okey, and `hands` and `rising` are for 101."))


async def _new_table(
    club: Club, click: Click, options: Options, server_id: int | None, channel_id: int
) -> Table:
    if channel_id == click.channel_id:
        check_permissions(click)
    table = lobby.new_table(
        click.who,
        click.name,
        server_id=server_id,
        channel_id=channel_id,
        language=(await _server(club, server_id)).language or click.translator.language,
        options=options,
        now=club.hall.now(),
    )
    return table if server_id else lobby.start(table, click.who)


@handles("open")
async def open_table(club: Club, click: Click, options: str, leaving: int = 0) -> None:
    async with sitting_down(club, click, action("open", options)):
        table = await _new_table(club, click, unpack(options), click.server_id, click.channel_id)
        room = club.room(await club.door.open(table, leaving=leaving))
        if click.server_id and not click.clicked:
            await room.board.post_again(click)
        else:
            await room.rack(click.who).bring(click)


@handles("rematch")
async def rematch(club: Club, click: Click, table_id: int, leaving: int = 0) -> None:
    async with sitting_down(club, click, action("rematch", table_id)):
        old = (await club.hall.look(table_id)).sheet
        table = await _new_table(club, click, old.options, old.server_id, old.channel_id)
        table = await club.door.rematch(table_id, table, leaving=leaving)
        await club.room(table).rack(click.who).bring(click, keep_clicked=True)


async def table_command(club: Club, click: Click) -> None:
    """The caller's own table, or else this channel's."""
    _ = click.translator
    own = await club.door.table_of(click.who)
    tables = [
        table for table in club.hall.tables.values() if table.sheet.channel_id == click.channel_id
    ]
    if own and (own.sheet.channel_id == click.channel_id or not tables):
        tables = [own]
    if not tables:
        raise Refusal(N_("There is no table here: open one with `/okey start`."))
    sheet = tables[0].sheet
    if sheet.server_id is None:
        raise Refusal(N_("A table in DMs is all on your rack: use `/okey rack`."))
    if sheet.channel_id != click.channel_id:
        there = link(_("Go to the table"), url_of(sheet.server_id, sheet.channel_id))
        return await click.tell(note(_("Your table is in another channel."), there))
    check_permissions(click)
    for table in tables:
        room = club.room(table)
        room.shut = None
        await room.board.post_again(click)
    if room.shut:
        await click.tell(room.trouble(_))
