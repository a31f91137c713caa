"""Looking back: the leaderboard, seasons, statistics, past matches, and a hand's record."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.context import Chat
from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.features.scores.actions import (
    CloseSeason,
    HandRecord,
    MatchSheet,
    ShareBoard,
    SheetReasons,
    ShowBoard,
    ShowHistory,
    ShowPodium,
    ShowScoreSheet,
    ShowStats,
    TurnSheet,
)
from okeybot.features.scores.model.records import Period, Ranking, ScoreSheet
from okeybot.features.scores.screens.history import history_screen, record_screen
from okeybot.features.scores.screens.leaderboard import (
    PERIODS,
    leaderboard_screen,
    no_board_screen,
    shared_screen,
)
from okeybot.features.scores.screens.plates import Portraits
from okeybot.features.scores.screens.seasons import seasons_screen
from okeybot.features.scores.screens.sheet import reasons_screen, sheet_screen
from okeybot.features.scores.screens.stats import PersonStats, stats_screen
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
    def __init__(self, chat: Chat, records: Records) -> None:
        self._core, self._faces = chat.core, chat.faces
        self._records, self._store, self._awards = records, records.store, records.awards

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
        if shared := isinstance(action, ShareBoard):
            await tap.allow_post(tap.server_id, tap.channel_id)
        found = await self._store.leaderboard(
            tap.server_id, **vars(action), person_id=tap.who, now=self._core.tables.now()
        )
        people = [tap.who, *(each.person_id for each in found.items)]
        portraits = await self._portraits(tap.server_id, people)
        if not shared:
            return await tap.edit_screen(leaderboard_screen, action, found, portraits)
        server = await self._core.preferences.of_server(tap.server_id)
        _ = translator(server.language or tap.translator.language)
        screen = partial(shared_screen, action, found, portraits, tap.member.name, _)
        await tap.reply(partial(asyncio.to_thread, screen), ephemeral=False)

    @handles
    async def seasons(self, action: ShowSeasons | ShowPodium, tap: Tap) -> None:
        assert tap.server_id
        page = await self._store.seasons(tap.server_id, action.page)
        tops = (top for season in page.items for top in season.podiums.values())
        portraits = Portraits(self._faces.of(each.person_id for top in tops for each in top))
        board = action.board if isinstance(action, ShowPodium) else 0
        manager = tap.interaction.permissions.manage_guild
        await tap.edit_screen(seasons_screen, page, board, manager, portraits)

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
            return await self.stats(ShowStats(await self._first_scope(tap)), tap)
        if tap.in_dm:
            raise Refusal(N_("To see someone else's statistics, ask in a server that you share."))
        await self._show_stats(ShowStats("here", person=member.id), tap, member.display_name)

    @handles
    async def stats(self, action: ShowStats, tap: Tap) -> None:
        name = await self._store.name(action.person, tap.server_id) if action.person else None
        await self._show_stats(action, tap, tap.member.name if name is None else name)

    async def _show_stats(self, action: ShowStats, tap: Tap, name: str) -> None:
        server_id, meetings = tap.server_id if action.scope == "here" else None, None
        if action.person:
            assert server_id  # another member's figures are only ever one server's
            meetings = await self._store.head_to_head(tap.who, action.person, server_id)
        person_id = action.person or tap.who
        stats = await self._store.stats(person_id, server_id)
        awards = await self._awards.of(server_id, person_id)
        person = PersonStats(name, server_id, stats, awards, meetings)
        await tap.edit_screen(stats_screen, action, person, not tap.in_dm)

    @command(N_("history"), N_("See your past matches"))
    async def history_command(self, tap: Tap) -> None:
        await self.history(ShowHistory(await self._first_scope(tap)), tap)

    @handles
    async def history(self, action: ShowHistory, tap: Tap) -> None:
        server_id = tap.server_id if action.scope == "here" else None
        page = await self._store.history(tap.who, server_id, page=action.page)
        await tap.edit_screen(history_screen, page, tap.who, server_id, not tap.in_dm)

    @handles
    async def score_sheet(self, action: ShowScoreSheet, tap: Tap) -> None:
        sheet = await self._records.own_sheet(action.table, tap.who)
        back = ShowHistory(action.scope, action.history_page)
        screen = partial(sheet_screen, portraits=await self._portraits_of(sheet))
        await tap.edit_screen(
            screen, sheet, tap.who, action.page, lambda n: replace(action, page=n), back
        )

    @handles
    async def match_sheet(self, action: MatchSheet | TurnSheet, tap: Tap) -> None:
        """Open a table's sheet beside the rack, on its latest hands, or turn its pages."""
        sheet = await self._records.score_sheet(action.table)
        screen = partial(sheet_screen, portraits=await self._portraits_of(sheet))
        answer, page = (
            (tap.edit_screen, action.page)
            if isinstance(action, TurnSheet)
            else (tap.send_screen, len(sheet.hands))
        )
        await answer(screen, sheet, tap.who, page, partial(TurnSheet, action.table), None)

    @handles
    async def reasons(self, action: SheetReasons, tap: Tap) -> None:
        sheet = await self._records.score_sheet(action.table)
        await tap.edit_screen(reasons_screen, sheet, tap.who, action)

    @handles
    async def hand_record(self, action: HandRecord, tap: Tap) -> None:
        await tap.limit_costly()
        file, fingerprint = await self._records.hand_record(action.table, action.hand)
        await tap.send_screen(record_screen, action.hand, file, fingerprint)

    async def _first_scope(self, tap: Tap) -> str:
        played = (await self._store.history(tap.who, tap.server_id, size=1)).total
        return "here" if played else "everywhere"

    async def _portraits(self, server_id: int | None, people: Iterable[int | None]) -> Portraits:
        ids = set(filter(None, people))
        return Portraits(self._faces.of(ids), await self._awards.best(server_id, ids))

    async def _portraits_of(self, sheet: ScoreSheet) -> Portraits:
        people = (each.id for each in sheet.match.participants)
        return await self._portraits(sheet.match.server_id, people)
