"""What tournaments add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.chat.ui.parts import button
from okeybot.features.board.section import Section
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.handlers.managing import ManagerHandlers
from okeybot.features.tournaments.handlers.playing import EntrantHandlers
from okeybot.features.tournaments.handlers.setup import SetUpHandlers
from okeybot.features.tournaments.messages.notifier import DiscordNotifier
from okeybot.features.tournaments.messages.public import TournamentMessages
from okeybot.features.tournaments.model import Phase
from okeybot.features.tournaments.screens.home import tell_briefly
from okeybot.features.tournaments.service.director import Director
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.text import Translator


def tournaments_feature(
    chat: Chat, tournaments: Tournaments, lobbies: Lobbies, messages: PlayMessages
) -> Feature:
    posts = TournamentMessages(chat, tournaments)
    director = Director(chat.core, tournaments, lobbies, DiscordNotifier(chat, tournaments, posts))
    handlers = (
        SetUpHandlers(chat, tournaments, posts),
        EntrantHandlers(chat, tournaments, messages),
        ManagerHandlers(tournaments),
    )
    return Feature(handlers, [director])


async def tournament_section(
    tournaments: Tournaments, server_id: int, _: Translator
) -> Section | None:
    """The board's lines on a server's running tournament, or else on its next."""
    if (tournament := await tournaments.next_in(server_id)) is None:
        return None
    if tournament.gathering:
        label = _("Check in") if tournament.phase is Phase.CHECK_IN else _("Sign up")
        way = button(label, actions.SignUp(tournament.id))
    elif tournament.under_way:
        way = button(_("Standings"), actions.ShowTournament(tournament.id))
    else:
        way = button(_("League"), actions.ShowLeague())
    return Section(
        f"🏆 {tell_briefly(tournament, _)}", way, tournament.deadline, tournament.channel_id
    )
