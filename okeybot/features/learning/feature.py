"""What learning adds to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.learning.handlers import LearningHandlers
from okeybot.features.learning.service import Reviews
from okeybot.features.lobby.service.lobbies import Lobbies


def learning_feature(chat: Chat, lobbies: Lobbies, reviews: Reviews) -> Feature:
    return Feature([LearningHandlers(chat.core, lobbies, reviews)])
