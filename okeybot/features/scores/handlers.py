"""Looking back: the leaderboard, seasons, statistics, past matches, and a hand's record."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.scores.actions import (
    HandRecord,
    MatchSheet,
    ShareBoard,
    ShowBoard,
    ShowHistory,
    ShowScoreSheet,
    ShowStats,
)
from okeybot.features.scores.model.records import Period, Ranking
from okeybot.features.scores.screens.history import history_screen, record_screen
from okeybot.features.scores.screens.leaderboard import (
    PERIODS,
    leaderboard_screen,
    no_board_screen,
    shared_screen,
)
from okeybot.features.scores.screens.seasons import CloseSeason, seasons_screen
from okeybot.features.scores.screens.sheet import LAST_PAGE, TurnSheet, sheet_screen
from okeybot.features.scores.screens.stats import own_stats_screen, rival_stats_screen
from okeybot.features.scores.screens.tabs import RANKINGS
from okeybot.features.scores.service import Records
from okeybot.rules import Refusal
from okeybot.rules.options import Option
from okeybot.tables import OPTIONS
from okeybot.text import N_, translator

PERIOD = Option(N_("period"), N_("All time, this month or this week"), PERIODS, None)
RANKING = Option(N_("ranking"), N_("By match wins or by rating"), RANKINGS, None)
MEMBER = Option(N_("member"), N_("Whose statistics to show; yours if left out"), {}, None)


class ScoreHandlers:
    def __init__(self, core: Core, records: Records) -> None:
        self._preferences = core.preferences
        self._records = records

    @command(
        N_("leaderboard"), N_("See who leads in this server"), OPTIONS["game"], PERIOD, RANKING
    )
    async def leaderboard_command(
        self,
        tap: Tap,
        game: str | None = None,
        period: str = Period.ALL,
        ranking: str = Ranking.WINS,
    ) -> None:
        if tap.server_id is None:
            return await tap.send_screen(no_board_screen)
        query = await self._records.first_board(
            tap.server_id, game, Period(period), Ranking(ranking)
        )
        await self.board(ShowBoard(**vars(query)), tap)

    @handles
    async def board(self, action: ShowBoard, tap: Tap) -> None:
        assert tap.server_id  # a board's buttons are only ever in its server
        found = await self._records.leaderboard(tap.server_id, action, tap.who)
        if not isinstance(action, ShareBoard):
            return await tap.edit_screen(leaderboard_screen, action, found)
        await tap.allow_post(tap.server_id, tap.channel_id)
        server = await self._preferences.of_server(tap.server_id)
        _ = translator(server.language or tap.translator.language)
        draw = partial(asyncio.to_thread, shared_screen, action, found, tap.member.name, _)
        await tap.reply(draw, ephemeral=False)

    @handles
    async def seasons(self, action: ShowSeasons, tap: Tap) -> None:
        assert tap.server_id
        page = await self._records.store.seasons(tap.server_id, action.page)
        await tap.edit_screen(
            seasons_screen, page, action.game, tap.interaction.permissions.manage_guild
        )

    @handles
    async def close_season(self, action: CloseSeason, tap: Tap) -> None:
        _, server_id = tap.translator, tap.managed_server()
        question = _(
            "Close season {number}? Its podiums are kept, and every board and rating in this "
            "server starts afresh. This cannot be undone.",
            number=action.number,
        )
        if await tap.confirm(question, _("Close it"), back=ShowSeasons()):
            await self._records.close_season(server_id, action.number)
            await self.seasons(ShowSeasons(), tap)

    @command(N_("stats"), N_("See your statistics, or a member's"), MEMBER)
    async def stats_command(
        self, tap: Tap, member: discord.Member | discord.User | None = None
    ) -> None:
        if member is None or member.id == tap.who:
            return await self.own_stats(ShowStats(await self._first_scope(tap)), tap)
        if tap.in_dm:
            raise Refusal(N_("To see someone else's statistics, ask in a server that you share."))
        stats = await self._records.store.stats(member.id, tap.server_id)
        meetings = await self._records.store.head_to_head(tap.who, member.id, tap.server_id)
        await tap.send_screen(
            rival_stats_screen, member.display_name, stats, tap.server_id, meetings
        )

    @handles
    async def own_stats(self, action: ShowStats, tap: Tap) -> None:
        server_id = tap.server_id if action.scope == "here" else None
        stats = await self._records.store.stats(tap.who, server_id)
        await tap.edit_screen(own_stats_screen, tap.member.name, stats, server_id, not tap.in_dm)

    @command(N_("history"), N_("See your past matches"))
    async def history_command(self, tap: Tap) -> None:
        await self.history(ShowHistory(await self._first_scope(tap)), tap)

    @handles
    async def history(self, action: ShowHistory, tap: Tap) -> None:
        server_id = tap.server_id if action.scope == "here" else None
        page = await self._records.store.history(tap.who, server_id, page=action.page)
        await tap.edit_screen(history_screen, page, tap.who, server_id, not tap.in_dm)

    @handles
    async def score_sheet(self, action: ShowScoreSheet, tap: Tap) -> None:
        sheet = await self._records.own_sheet(action.table, tap.who)
        back = ShowHistory(action.scope, action.history_page)
        await tap.edit_screen(
            sheet_screen, sheet, tap.who, action.page, lambda n: replace(action, page=n), back
        )

    @handles
    async def match_sheet(self, action: MatchSheet | TurnSheet, tap: Tap) -> None:
        """It opens beside the rack, on the latest hands."""
        sheet = await self._records.score_sheet(action.table)
        answer, page = (
            (tap.edit_screen, action.page)
            if isinstance(action, TurnSheet)
            else (tap.send_screen, LAST_PAGE)
        )
        await answer(sheet_screen, sheet, tap.who, page, partial(TurnSheet, action.table), None)

    @handles
    async def hand_record(self, action: HandRecord, tap: Tap) -> None:
        await tap.limit_costly()
        file, fingerprint = await self._records.hand_record(action.table, action.hand)
        await tap.send_screen(record_screen, action.hand, file, fingerprint)

    async def _first_scope(self, tap: Tap) -> str:
        return "here" if await self._records.has_played(tap.who, tap.server_id) else "everywhere"
