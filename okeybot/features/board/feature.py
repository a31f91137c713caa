"""What the board adds to the bot."""

from collections.abc import Sequence

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.board.boards import Boards
from okeybot.features.board.handlers import BoardHandlers
from okeybot.features.board.hello import Hello
from okeybot.features.board.section import SectionReader
from okeybot.features.board.store import BoardStore


def board_feature(chat: Chat, sections: Sequence[SectionReader]) -> Feature:
    store = BoardStore(chat.core.database)
    boards = Boards(chat, store, sections)
    return Feature([BoardHandlers(chat, store, boards)], [boards, Hello(chat, store)])
