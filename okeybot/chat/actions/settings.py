"""Changing one's own settings, and a server's."""

from dataclasses import replace

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.room.rack import Rack
from okeybot.chat.router import handles
from okeybot.chat.screens.options import value_of
from okeybot.chat.screens.settings import server_screen, settings_screen
from okeybot.rules import Refusal
from okeybot.store import Options, Server
from okeybot.text import LANGUAGES, N_


async def show_settings(club: Club, click: Click) -> None:
    click.person = await club.store.people.get(click.who)  # the language may have just changed
    await click.show(settings_screen(click.person, click.translator))


@handles("my-language")
async def my_language(club: Club, click: Click, word: str) -> None:
    await _change(club, click, language=_language(word))


@handles("my-reminders")
async def my_reminders(club: Club, click: Click, on: int) -> None:
    await _change(club, click, reminders=bool(on))


@handles("my-rack")
async def my_rack(club: Club, click: Click, in_dms: int) -> None:
    await club.prefer(click.who, dm_rack=bool(in_dms))
    rack = await _live_rack(club, click)
    if rack and rack.table.sheet.server_id:
        # The rack goes first, since closed DMs undo the choice. The answer stays this message's.
        await click.acknowledge()
        await rack.bring(click, try_dms=True, keep_clicked=True)
    await show_settings(club, click)


async def _change(club: Club, click: Click, **changes: object) -> None:
    await club.prefer(click.who, **changes)
    if rack := await _live_rack(club, click):
        rack.refresh()
    await show_settings(club, click)


async def _live_rack(club: Club, click: Click) -> Rack | None:
    table = await club.door.table_of(click.who)
    return club.room(table).rack(click.who) if table and table.running else None


async def server_command(club: Club, click: Click) -> None:
    await click.tell(server_screen(await _managed(club, click), click.translator))


@handles("server-language")
async def server_language(club: Club, click: Click, word: str) -> None:
    await _save(club, click, replace(await _managed(club, click), language=_language(word)))


@handles("server-option")
async def server_option(club: Club, click: Click, name: str, word: str) -> None:
    server = await _managed(club, click)
    options = replace(server.options, **{name: value_of(name, word)})
    await _save(club, click, replace(server, options=options))


@handles("server-reset")
async def server_reset(club: Club, click: Click) -> None:
    await _save(club, click, replace(await _managed(club, click), options=Options()))


async def _managed(club: Club, click: Click) -> Server:
    """Asked on every click, since a message can outlast its reader's role."""
    if click.server_id is None:
        raise Refusal(N_("Use `/okey server` in a server; your own are in `/okey settings`."))
    if not click.interaction.permissions.manage_guild:
        raise Refusal(N_("That takes the Manage Server permission: ask someone who has it."))
    return await club.store.servers.get(click.server_id)


async def _save(club: Club, click: Click, server: Server) -> None:
    await club.store.servers.save(server)
    await click.show(server_screen(server, click.translator))


def _language(word: str) -> str | None:
    """None is automatic, and so is a language that has been dropped since the menu was drawn."""
    return word if word in LANGUAGES else None
