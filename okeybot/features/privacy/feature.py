"""What privacy adds to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.privacy.handlers import PrivacyHandlers
from okeybot.features.privacy.service import Privacy


def privacy_feature(chat: Chat, privacy: Privacy) -> Feature:
    return Feature([PrivacyHandlers(chat.core, privacy)])
