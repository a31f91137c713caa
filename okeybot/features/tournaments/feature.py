"""What tournaments add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.board.section import Section
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.tournaments.handlers.managing import ManagerHandlers
from okeybot.features.tournaments.handlers.playing import EntrantHandlers
from okeybot.features.tournaments.handlers.setup import SetUpHandlers
from okeybot.features.tournaments.messages.notifier import DiscordNotifier
from okeybot.features.tournaments.messages.public import TournamentMessages
from okeybot.features.tournaments.screens.home import board_section
from okeybot.features.tournaments.service.director import Director
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.text import Translator


def tournaments_feature(
    chat: Chat,
    tournaments: Tournaments,
    lobbies: Lobbies,
    gathering: Gathering,
    messages: PlayMessages,
) -> Feature:
    posts = TournamentMessages(chat, tournaments)
    notifier = DiscordNotifier(chat, tournaments, gathering, posts)
    handlers = (
        SetUpHandlers(chat, tournaments, posts),
        EntrantHandlers(chat, tournaments, messages),
        ManagerHandlers(tournaments),
    )
    return Feature(handlers, [Director(chat.core, tournaments, lobbies, notifier)])


async def tournament_section(
    tournaments: Tournaments, server_id: int, _: Translator
) -> Section | None:
    """The board's lines on a server's running tournament, or else on its next."""
    tournament = await tournaments.next_in(server_id)
    return board_section(tournament, _) if tournament else None
