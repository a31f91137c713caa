"""What the daily deal adds to the bot."""

from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.daily.handlers import DailyHandlers
from okeybot.features.daily.screens import result_parts
from okeybot.features.daily.service import Daily
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.messages.deps import LastScreen
from okeybot.features.play.service.matches import Matches
from okeybot.tables import Contest


def daily_feature(chat: Chat, daily: Daily, matches: Matches, messages: PlayMessages) -> Feature:
    return Feature([DailyHandlers(chat.core, daily, messages, matches)])


async def daily_ending(daily: Daily, contest: Contest, person_id: int) -> LastScreen:
    """What stands on someone's last rack of their try."""
    return partial(result_parts, await daily.board(contest.id, person_id))
