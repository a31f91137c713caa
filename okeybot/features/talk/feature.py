"""What table talk adds to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.talk.handlers import TalkDisplay, TalkHandlers
from okeybot.features.talk.service import TableTalk


def talk_feature(chat: Chat, talk: TableTalk, display: TalkDisplay) -> Feature:
    return Feature([TalkHandlers(chat.core, talk, display)])
