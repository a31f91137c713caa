"""What lobbies add to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.chat.ui.parts import Screen
from okeybot.chat.ui.table_names import named
from okeybot.features.lobby.handlers.gathering import GatheringHandlers
from okeybot.features.lobby.handlers.opening import OpeningHandlers
from okeybot.features.lobby.handlers.sitting import SittingHandlers
from okeybot.features.lobby.messages import LobbyWarnings
from okeybot.features.lobby.screens.lobby import lobby_screen, waiting_screen
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.features.settings.service import ServerSettings
from okeybot.tables import TableInfo
from okeybot.tables.lobby import host_of
from okeybot.text import Translator


def lobby_feature(
    chat: Chat, lobbies: Lobbies, gathering: Gathering, matches: Matches, messages: PlayMessages
) -> Feature:
    core = chat.core
    handlers = [
        OpeningHandlers(core, lobbies, gathering, messages, ServerSettings(core)),
        SittingHandlers(core, lobbies, messages, matches),
        GatheringHandlers(core, gathering, messages),
    ]
    return Feature(handlers, [LobbyWarnings(chat)])


class LobbyViews:
    """A lobby's screens, for the table's messages to show until the first deal."""

    def __init__(self, chat: Chat) -> None:
        self._clocks = chat.core.tables.pace.clocks

    def public(self, info: TableInfo, _: Translator) -> Screen:
        return named(lobby_screen(info, _, clocks=self._clocks), info, _)

    def private(self, info: TableInfo, person_id: int, notice: str, _: Translator) -> Screen:
        screen = waiting_screen(info, notice, _, host=host_of(info).id == person_id)
        return named(screen, info, _)
