"""Looking back: the leaderboard, seasons, statistics, past matches, and a hand's record."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from okeybot.chat import actions
from okeybot.chat.handlers.server import managed
from okeybot.chat.router import handle
from okeybot.chat.screens.history import history_screen, record_screen
from okeybot.chat.screens.leaderboard import leaderboard_screen, no_board_screen, shared_screen
from okeybot.chat.screens.seasons import (
    AskCloseSeason,
    CloseSeason,
    ShowSeasons,
    closing_season_screen,
    seasons_screen,
)
from okeybot.chat.screens.sheet import LAST_PAGE, TurnSheet, sheet_screen
from okeybot.chat.screens.stats import own_stats_screen, rival_stats_screen
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables.records import Period, Ranking
from okeybot.text import N_, translator


async def leaderboard_command(
    tap: Tap, game: str | None = None, period: str = Period.ALL, ranking: str = Ranking.WINS
) -> None:
    if tap.server_id is None:
        return await tap.tell(no_board_screen)
    query = await tap.app.records.first_board(tap.server_id, game, Period(period), Ranking(ranking))
    await board(actions.ShowBoard(**vars(query)), tap)


@handle.register
async def board(action: actions.ShowBoard, tap: Tap) -> None:
    assert tap.server_id  # a board's buttons are only ever in its server
    found = await tap.app.records.leaderboard(tap.server_id, action, tap.who)
    if not isinstance(action, actions.ShareBoard):
        return await tap.show(leaderboard_screen, action, found)
    tap.check_permissions()
    server = await tap.app.preferences.of_server(tap.server_id)
    _ = translator(server.language or tap.translator.language)
    draw = partial(asyncio.to_thread, shared_screen, action, found, tap.member.name, _)
    await tap.reply(draw, ephemeral=False)


@handle.register
async def seasons(action: ShowSeasons, tap: Tap) -> None:
    assert tap.server_id
    page = await tap.app.records.seasons(tap.server_id, action.page)
    await tap.show(seasons_screen, page, action.game, tap.interaction.permissions.manage_guild)


@handle.register
async def close_season(action: AskCloseSeason | CloseSeason, tap: Tap) -> None:
    server_id = managed(tap)
    if isinstance(action, AskCloseSeason):
        return await tap.show(closing_season_screen, action.number)
    await tap.app.records.close_season(server_id, action.number)
    await seasons(ShowSeasons(), tap)


async def stats_command(tap: Tap, member: discord.Member | discord.User | None = None) -> None:
    if member is None or member.id == tap.who:
        return await own_stats(actions.ShowStats(await _first_scope(tap)), tap)
    if tap.in_dm:
        raise Refusal(N_("To see someone else's statistics, ask in a server that you share."))
    stats = await tap.app.records.stats(member.id, tap.server_id)
    meetings = await tap.app.records.head_to_head(tap.who, member.id, tap.server_id)
    await tap.tell(rival_stats_screen, member.display_name, stats, tap.server_id, meetings)


@handle.register
async def own_stats(action: actions.ShowStats, tap: Tap) -> None:
    server_id = tap.server_id if action.scope == "here" else None
    stats = await tap.app.records.stats(tap.who, server_id)
    await tap.show(own_stats_screen, tap.member.name, stats, server_id, not tap.in_dm)


async def history_command(tap: Tap) -> None:
    await history(actions.ShowHistory(await _first_scope(tap)), tap)


@handle.register
async def history(action: actions.ShowHistory, tap: Tap) -> None:
    server_id = tap.server_id if action.scope == "here" else None
    page = await tap.app.records.history(tap.who, server_id, page=action.page)
    await tap.show(history_screen, page, tap.who, server_id, not tap.in_dm)


@handle.register
async def score_sheet(action: actions.ShowScoreSheet, tap: Tap) -> None:
    sheet = await tap.app.records.own_sheet(action.table, tap.who)
    back = actions.ShowHistory(action.scope, action.history_page)
    await tap.show(
        sheet_screen, sheet, tap.who, action.page, lambda n: replace(action, page=n), back
    )


@handle.register
async def match_sheet(action: actions.MatchSheet | TurnSheet, tap: Tap) -> None:
    """It opens beside the rack, on the latest hands."""
    sheet = await tap.app.records.score_sheet(action.table)
    answer, page = (
        (tap.show, action.page) if isinstance(action, TurnSheet) else (tap.tell, LAST_PAGE)
    )
    await answer(sheet_screen, sheet, tap.who, page, partial(TurnSheet, action.table), None)


@handle.register
async def hand_record(action: actions.HandRecord, tap: Tap) -> None:
    file, fingerprint = await tap.app.records.hand_record(action.table, action.hand)
    await tap.tell(record_screen, action.hand, file, fingerprint)


async def _first_scope(tap: Tap) -> str:
    return "here" if await tap.app.records.has_played(tap.who, tap.server_id) else "everywhere"
