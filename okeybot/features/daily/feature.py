"""What the daily deal adds to the bot."""

from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.board.section import Section
from okeybot.features.daily.handlers import DailyHandlers
from okeybot.features.daily.reminders import StreakReminders
from okeybot.features.daily.screens import board_section, result_parts
from okeybot.features.daily.service import Daily
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.messages.deps import LastScreen
from okeybot.features.play.service.matches import Matches
from okeybot.features.scores.store.awards import AwardStore
from okeybot.tables import Contest
from okeybot.text import Translator


def daily_feature(chat: Chat, daily: Daily, matches: Matches, messages: PlayMessages) -> Feature:
    reminders = StreakReminders(chat, daily)
    return Feature([DailyHandlers(chat, daily, reminders, messages, matches)], [reminders])


async def daily_ending(
    daily: Daily, awards: AwardStore, contest: Contest, person_id: int
) -> LastScreen:
    """Load the result that a person's rack shows at the end of their try."""
    board, news = await daily.board(contest.id, person_id), {}
    if board.own:
        news = await awards.news(board.day.server_id, [person_id], board.own.table_id)
    return partial(result_parts, board, news.get(person_id))


async def daily_section(daily: Daily, server_id: int, _: Translator) -> Section:
    """What a server's board says of the daily deal."""
    today = await daily.calendar_day(server_id)
    return board_section(await daily.yesterdays_winners(server_id, today), today.midnight(1), _)
