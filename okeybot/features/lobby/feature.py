"""What lobbies add to the bot."""

from collections.abc import Mapping

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.chat.ui.parts import Screen
from okeybot.features.lobby.handlers.gathering import GatheringHandlers
from okeybot.features.lobby.handlers.opening import OpeningHandlers
from okeybot.features.lobby.handlers.options import OptionHandlers
from okeybot.features.lobby.handlers.sitting import SittingHandlers
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.screens.lobby import lobby_screen, waiting_screen
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.tables import Options, TableInfo
from okeybot.text import Translator


def lobby_feature(
    chat: Chat,
    lobbies: Lobbies,
    gathering: Gathering,
    matches: Matches,
    messages: PlayMessages,
    posts: LobbyPosts,
) -> Feature:
    core = chat.core
    handlers = [
        OpeningHandlers(core, lobbies, gathering, messages, posts),
        SittingHandlers(core, lobbies, messages, matches),
        OptionHandlers(core, lobbies, messages),
        GatheringHandlers(core, gathering, messages, posts),
    ]
    return Feature(handlers, [posts])


class LobbyViews:
    """A lobby's screens, for the table's messages to show until the first deal."""

    def __init__(self, chat: Chat) -> None:
        self._clocks = chat.core.tables.pace.clocks

    def public(self, info: TableInfo, _: Translator, presets: Mapping[str, Options]) -> Screen:
        return lobby_screen(info, _, presets, clocks=self._clocks)

    def private(self, info: TableInfo, person_id: int, notice: str, _: Translator) -> Screen:
        return waiting_screen(info, person_id, notice, _)
