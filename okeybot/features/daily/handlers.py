"""The daily deal: its board, a try at it, and sharing the result."""

import asyncio
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.feature import command, handles, locates
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import link
from okeybot.chat.ui.words import url_of
from okeybot.features.daily import screens
from okeybot.features.daily.actions import (
    OpenToday,
    ParRecord,
    PlayDaily,
    PlayFromReminder,
    RemindOfStreak,
    ShareDaily,
    ShowDaily,
    ShowFairDaily,
    Today,
    TurnDaily,
)
from okeybot.features.daily.reminders import StreakReminders
from okeybot.features.daily.service import Daily
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.features.scores.screens.history import record_screen
from okeybot.rules import Refusal
from okeybot.text import N_, translator

IN_SERVER_ONLY = N_("Each server has its own daily deal: use `/okey daily` in one.")


class DailyHandlers:
    def __init__(
        self,
        chat: Chat,
        daily: Daily,
        reminders: StreakReminders,
        messages: PlayMessages,
        matches: Matches,
    ) -> None:
        self._preferences, self._tables = chat.core.preferences, chat.core.tables
        self._faces, self._daily, self._reminders = chat.faces, daily, reminders
        self._messages, self._matches = messages, matches

    @locates
    async def server_of_day(self, action: PlayDaily | ShareDaily) -> int:
        return (await self._daily.day(action.day)).server_id

    @locates
    async def server_named(self, action: RemindOfStreak | PlayFromReminder) -> int:
        return action.server

    @command(N_("daily"), N_("Today's three hands, the same for everyone here"))
    async def daily_command(self, tap: Tap) -> None:
        await self.today(OpenToday(), tap)

    @handles
    async def today(self, action: Today, tap: Tap) -> None:
        if tap.server_id is None:
            raise Refusal(IN_SERVER_ONLY)
        day = await self._daily.today(tap.server_id)
        await self._show(tap, day.id, anew=isinstance(action, OpenToday))

    @handles
    async def board(self, action: ShowDaily, tap: Tap) -> None:
        await self._show(tap, action.id, anew=True)

    @handles
    async def turn(self, action: TurnDaily, tap: Tap) -> None:
        await self._show(tap, action.day, action.page)

    @handles
    async def fair_deal(self, action: ShowFairDaily, tap: Tap) -> None:
        await tap.edit_screen(screens.fair_screen, await self._daily.board(action.day, tap.who))

    @handles
    async def play(self, action: PlayDaily, tap: Tap) -> None:
        await self._play(tap, action.day, tap.channel_id)

    @handles
    async def play_from_reminder(self, action: PlayFromReminder, tap: Tap) -> None:
        """Open today's try, as if Play were pressed where the reminder was asked for."""
        asked = await self._daily.store.reminders(server_id=action.server, person_id=tap.who)
        if tap.in_dm and not asked:
            raise Refusal(IN_SERVER_ONLY)
        channel_id = asked[0].channel_id if tap.in_dm else tap.channel_id
        await tap.check_may_write(action.server, channel_id)
        await self._play(tap, (await self._daily.today(action.server)).id, channel_id)

    @handles
    async def remind(self, action: RemindOfStreak, tap: Tap) -> None:
        _, store = tap.translator, self._daily.store
        earlier = await store.reminders(server_id=action.server, person_id=tap.who)
        if action.wanted:
            await self._preferences.change(tap.who, locale=tap.locale)
            await self._reminders.ask(action.server, tap.who, tap.channel_id)
        else:
            await store.drop_reminders(action.server, person_id=tap.who)
        if tap.on_private_message and not tap.in_dm:
            await self.today(Today(), tap)
        else:
            await tap.send_text(_("I will not remind you of that streak again."))
        for each in earlier:
            await self._reminders.take_down(each)

    @handles
    async def share(self, action: ShareDaily, tap: Tap) -> None:
        """Post a result here, or from a DM in the channel where the try began."""
        async with self._daily.sharing(action.day, tap.who) as found:
            assert found.own
            server = await self._preferences.of_server(found.day.server_id)
            _ = translator(server.language or tap.translator.language)
            draw = partial(asyncio.to_thread, screens.shared_screen, found, _)
            if not tap.in_dm:
                await tap.allow_post(tap.server_id, tap.channel_id)
                await tap.reply(draw, ephemeral=False)
                return
            info = (await self._tables.get(found.own.table_id)).info
            await tap.allow_post(info.server_id, info.channel_id)
            sent = await tap.chat.api.announce(info.channel_id, await draw(), nonce=info.id)
        _ = tap.translator
        await tap.send_text(_("Shared."), link(_("See it"), url_of(info.server_id, sent.address)))

    @handles
    async def par_record(self, action: ParRecord, tap: Tap) -> None:
        await tap.limit_costly()
        file, fingerprint = await self._daily.par_record(action.day, action.hand)
        await tap.send_screen(record_screen, action.hand, file, fingerprint)

    async def _show(self, tap: Tap, day_id: int, page: int = 0, *, anew: bool = False) -> None:
        board = await self._daily.board(day_id, tap.who, page)
        faces = self._faces.of(board.streaks)
        answer = tap.send_screen if anew else tap.edit_screen
        await answer(screens.board_screen, board, faces, not tap.in_dm)

    async def _play(self, tap: Tap, day_id: int, channel_id: int) -> None:
        await self._preferences.change(tap.who, locale=tap.locale)
        table = await self._daily.play(day_id, tap.member, channel_id, tap.translator.language)
        await self._messages.bring_rack(tap, await self._matches.mark_active(table.id, tap.who))
        asked = await self._daily.store.reminders(
            server_id=table.info.server_id or 0, person_id=tap.who
        )
        for each in asked:
            await self._reminders.take_down(each)
