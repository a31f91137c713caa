"""What scores add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.scores.handlers import ScoreHandlers
from okeybot.features.scores.service import Records


def scores_feature(chat: Chat, records: Records) -> Feature:
    return Feature([ScoreHandlers(chat, records)])
