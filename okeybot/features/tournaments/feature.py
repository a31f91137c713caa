"""What tournaments add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.tournaments.handlers import TournamentHandlers
from okeybot.features.tournaments.messages import TournamentMessages
from okeybot.features.tournaments.service.director import Director
from okeybot.features.tournaments.service.tournaments import Tournaments


def tournaments_feature(
    chat: Chat, tournaments: Tournaments, director: Director, messages: PlayMessages
) -> Feature:
    director.notifier = posts = TournamentMessages(chat, tournaments)
    return Feature([TournamentHandlers(chat.core, tournaments, posts, messages)])
