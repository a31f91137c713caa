"""Messages to someone about their streak: that it is about to lapse, or that a try was voided."""

from datetime import timedelta
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.messages.calls import notify
from okeybot.chat.transport.faults import best_effort
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Notice
from okeybot.core.subscriber import Subscriber
from okeybot.features.daily.model import CalendarDay, DailyContest, Day, StreakReminder
from okeybot.features.daily.screens import reminder_notice, void_notice
from okeybot.features.daily.service import Daily
from okeybot.tables import Address, Person
from okeybot.text import translator

WARNING = timedelta(hours=3)  # before the day ends


class StreakReminders(Subscriber):
    def __init__(self, chat: Chat, daily: Daily) -> None:
        self._api, self._scheduler, self._core = chat.api, chat.scheduler, chat.core
        self._daily, self._store = daily, daily.store

    async def resume(self) -> None:
        servers = {each.server_id for each in await self._store.reminders()}
        for place, server_id in enumerate(filter(self._core.tables.owns, servers)):
            self._scheduler.after((self, server_id), place / 10, partial(self._look, server_id))

    async def ask(self, server_id: int, person_id: int, channel_id: int) -> None:
        await self._store.add_reminder(server_id, person_id, channel_id)
        if (self, server_id) not in self._scheduler:
            self._scheduler.after((self, server_id), 0, partial(self._look, server_id))

    async def lose_place(self, **place: int) -> None:
        if server_id := place.get("server_id"):
            await self._store.drop_reminders(server_id)

    async def voided(self, table_id: int) -> None:
        """Tell a player that their try was voided, if they have asked for DMs.

        Their daily board says it in any case.
        """
        table = await self._core.tables.find(table_id)
        if not (table and isinstance(table.info.contest, DailyContest)):
            return
        day = await self._daily.day(table.info.contest.id)
        for player in table.info.participants:
            person = await self._core.preferences.of(player.id)
            asked = await self._store.reminders(server_id=day.server_id, person_id=person.id)
            if person.dm_rack or asked:
                _ = translator(person.language or person.locale)
                notice = void_notice(day, self._name_of(day.server_id), _)
                self._scheduler.start(self._send(person, notice))

    async def _look(self, server_id: int) -> None:
        """Remind a server's people in the day's last hours, and take the reminders down after."""
        today = await self._daily.calendar_day(server_id)
        ends, asked = today.midnight(1), await self._store.reminders(server_id=server_id)
        evening = self._core.now() >= ends - WARNING
        for reminder in asked:
            await (self._remind(reminder, today) if evening else self.take_down(reminder))
        if asked:
            later = ends if evening else ends - WARNING
            self._scheduler.at((self, server_id), later, partial(self._look, server_id))

    async def _remind(self, reminder: StreakReminder, today: CalendarDay) -> None:
        server_id, who = reminder.server_id, reminder.person_id
        streak = (await self._store.streaks(server_id, today, [who]))[who]
        if not streak.days or streak.last in (today.date, reminder.sent_for):
            return
        if isinstance(today, Day) and not await self._store.may_play(today, who):
            return
        if not await self._daily.is_welcome(server_id, who):
            return
        # Noted first: after a crash, no reminder is better than two.
        if not await self._store.change_reminder(reminder, sent_for=streak.last):
            return
        person, left = await self._core.preferences.of(who), today.midnight(1) - self._core.now()
        _ = translator(person.language or person.locale)
        notice = partial(reminder_notice, server_id, self._name_of(server_id), streak.days, left, _)
        sent = await self._send(person, notice()) or await notify(
            self._api, reminder.channel_id, notice(mention=who), [who], urgent=False
        )
        if sent:
            channel_id, message_id = sent.address.channel_id, sent.address.message_id
            await self._store.change_reminder(reminder, sent_in=channel_id, message_id=message_id)

    async def take_down(self, reminder: StreakReminder) -> None:
        if reminder.sent_in and reminder.message_id:
            await self._api.delete(MessageRef(Address(reminder.sent_in, reminder.message_id)))
            await self._store.change_reminder(reminder, sent_in=None, message_id=None)

    async def _send(self, person: Person, notice: Notice) -> MessageRef | None:
        """Send a DM. Returns None if it did not get through."""
        with best_effort("No DM was opened"):
            channel_id = person.dm_channel_id or await self._api.open_dm(person.id)
            return await notify(self._api, channel_id, notice, [], urgent=False)
        return None

    def _name_of(self, server_id: int) -> str:
        server = self._api.client.get_guild(server_id)
        return server.name if server and server.name else "Okey"
