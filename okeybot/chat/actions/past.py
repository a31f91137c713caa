"""Looking back: statistics, past matches, and a hand's record."""

import discord

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.browsing import scope_tabs
from okeybot.chat.screens.history import history_screen, sheet_screen
from okeybot.chat.screens.parts import Download, Item, Screen
from okeybot.chat.screens.stats import stats_screen, tell_head_to_head
from okeybot.rules import Deal, Refusal
from okeybot.rules.record import RecordError, hand_record
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.tables.hall import NoSuchTable
from okeybot.text import N_


async def stats_command(
    club: Club, click: Click, member: discord.Member | discord.User | None
) -> None:
    if member is None or member.id == click.who:
        return await own_stats(club, click, await _first_scope(club, click))
    if click.server_id is None:
        raise Refusal(N_("To see someone else's statistics, ask in a server that you share."))
    _, records = click.translator, club.store.records
    stats = await records.stats(member.id, click.server_id)
    meetings = tell_head_to_head(
        await records.head_to_head(click.who, member.id, click.server_id), _
    )
    await click.tell(stats_screen(member.display_name, stats, click.server_id, meetings, _))


@handles("stats")
async def own_stats(club: Club, click: Click, scope: str) -> None:
    server_id = _server_of(click, scope)
    stats = await club.store.records.stats(click.who, server_id)
    tabs = _tabs(click, "stats", server_id)
    await click.show(stats_screen(click.name, stats, server_id, tabs, click.translator))


async def history_command(club: Club, click: Click) -> None:
    await history(club, click, await _first_scope(club, click))


@handles("history")
async def history(club: Club, click: Click, scope: str, number: int = 0) -> None:
    server_id = _server_of(click, scope)
    page = await club.store.records.history(click.who, server_id, page=number)
    tabs = _tabs(click, "history", server_id)
    await click.show(history_screen(page, click.who, server_id, tabs, click.translator))


@handles("sheet")
async def score_sheet(
    club: Club, click: Click, scope: str, back: int, table_id: int, number: int = 0
) -> None:
    match = await club.store.records.match(table_id)
    if match is None or all(each.id != click.who for each in match.sitters):
        raise Refusal(N_("That match is not in your history any more."))
    hands = await club.store.records.score_sheet(table_id)
    await click.show(sheet_screen(match, hands, number, click.who, (scope, back), click.translator))


@handles("record")
async def record(club: Club, click: Click, table_id: int, hand: int) -> None:
    """For onlookers too: a finished hand has no secrets."""
    try:
        rules = (await club.hall.look(table_id)).sheet.options.rules
        entries = await club.hall.log_of(table_id)
        file = Download(f"hand-{hand}.json", hand_record(rules, entries, hand))
    except NoSuchTable:
        raise Refusal(N_("That hand is not on record any more.")) from None
    except RecordError:
        raise Refusal(N_("A hand has a record only once it has ended.")) from None
    deal = [entry for entry in entries if isinstance(entry, Deal)][hand - 1]
    _ = click.translator
    text = _(
        "The whole wall and every move of hand {number}. To check them, run `{command}` on any "
        "computer with okeybot. The fingerprint that it prints must start as the table's did "
        "at the deal: `{fingerprint}`.",
        number=hand,
        command="okeybot verify " + file.name,
        fingerprint=deal.fingerprint[:SHOWN_DIGITS],
    )
    await click.tell(Screen(text, file))


async def _first_scope(club: Club, click: Click) -> str:
    """This server, unless they have not played in it."""
    here = await club.store.records.stats(click.who, click.server_id)
    return "here" if here.hands or here.matches else "everywhere"


def _server_of(click: Click, scope: str) -> int | None:
    return click.server_id if scope == "here" else None


def _tabs(click: Click, name: str, server_id: int | None) -> Item | None:
    return scope_tabs(name, server_id, click.translator) if click.server_id else None
