"""What the queue and watching add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.onlookers.handlers import OnlookerHandlers
from okeybot.features.onlookers.messages import SeatOffers
from okeybot.features.onlookers.service import Onlookers
from okeybot.features.play.messages.all_tables import PlayMessages


def onlookers_feature(
    chat: Chat,
    onlookers: Onlookers,
    gathering: Gathering,
    messages: PlayMessages,
    posts: LobbyPosts,
) -> Feature:
    handlers = OnlookerHandlers(chat.core, onlookers, messages)
    return Feature([handlers], [SeatOffers(chat, gathering, posts)])
