"""The daily deal: its board, a try at it, and sharing the result."""

import asyncio
from functools import partial

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import link
from okeybot.chat.ui.words import url_of
from okeybot.core.core import Core
from okeybot.features.daily import screens
from okeybot.features.daily.actions import (
    OpenToday,
    ParRecord,
    PlayDaily,
    ShareDaily,
    ShowDaily,
    Today,
    TurnDaily,
)
from okeybot.features.daily.service import Daily
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.features.scores.screens.history import record_screen
from okeybot.rules import Refusal
from okeybot.text import N_, translator


class DailyHandlers:
    def __init__(self, core: Core, daily: Daily, messages: PlayMessages, matches: Matches) -> None:
        self._preferences = core.preferences
        self._tables = core.tables
        self._daily = daily
        self._messages = messages
        self._matches = matches

    @command(N_("daily"), N_("Today's three hands, the same for everyone here"))
    async def daily_command(self, tap: Tap) -> None:
        await self.today(OpenToday(), tap)

    @handles
    async def today(self, action: Today, tap: Tap) -> None:
        if tap.server_id is None:
            raise Refusal(N_("Each server has its own daily deal: use `/okey daily` there."))
        found = await self._daily.board((await self._daily.today(tap.server_id)).id, tap.who)
        answer = tap.send_screen if isinstance(action, OpenToday) else tap.edit_screen
        await answer(screens.board_screen, found, True)

    @handles
    async def board(self, action: ShowDaily, tap: Tap) -> None:
        await tap.send_screen(
            screens.board_screen, await self._daily.board(action.id, tap.who), not tap.in_dm
        )

    @handles
    async def turn(self, action: TurnDaily, tap: Tap) -> None:
        found = await self._daily.board(action.day, tap.who, action.page)
        await tap.edit_screen(screens.board_screen, found, not tap.in_dm)

    @handles
    async def play(self, action: PlayDaily, tap: Tap) -> None:
        await self._preferences.change(tap.who, locale=tap.locale)
        language = tap.translator.language
        table = await self._daily.play(action.day, tap.member, tap.channel_id, language)
        await self._messages.bring_rack(tap, await self._matches.mark_active(table.id, tap.who))

    @handles
    async def share(self, action: ShareDaily, tap: Tap) -> None:
        """From a rack in DMs, the line goes to the channel where they pressed Play."""
        found = await self._daily.to_share(action.day, tap.who)
        assert found.own
        server = await self._preferences.of_server(found.day.server_id)
        _ = translator(server.language or tap.translator.language)
        draw = partial(asyncio.to_thread, screens.shared_screen, found, _)
        if tap.in_dm:
            info = (await self._tables.get(found.own.table_id)).info
            await tap.allow_post(info.server_id, info.channel_id)
            sent = await tap.chat.api.announce(info.channel_id, await draw(), nonce=info.id)
            _ = tap.translator
            return await tap.send_text(
                _("Shared."), link(_("See it"), url_of(info.server_id, sent.address))
            )
        await tap.allow_post(tap.server_id, tap.channel_id)
        await tap.reply(draw, ephemeral=False)

    @handles
    async def par_record(self, action: ParRecord, tap: Tap) -> None:
        await tap.limit_costly()
        file, fingerprint = await self._daily.par_record(action.day, action.hand)
        await tap.send_screen(record_screen, action.hand, file, fingerprint)
