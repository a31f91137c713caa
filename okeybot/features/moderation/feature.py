"""What moderation adds to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.moderation.handlers import ModerationHandlers
from okeybot.features.moderation.service import Moderation
from okeybot.features.scores.service import Records


def moderation_feature(chat: Chat, moderation: Moderation, records: Records) -> Feature:
    return Feature([ModerationHandlers(moderation, records)])
