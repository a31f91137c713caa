"""What playing adds to the bot."""

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.features.play.handlers.guard import TableGuard
from okeybot.features.play.handlers.leaving import LeavingHandlers
from okeybot.features.play.handlers.rack import RackHandlers
from okeybot.features.play.handlers.yuzbir import YuzbirHandlers
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.messages.company import Companies
from okeybot.features.play.service.matches import Matches
from okeybot.features.play.service.racks import Racks


def play_feature(
    chat: Chat, matches: Matches, racks: Racks, messages: PlayMessages, companies: Companies
) -> Feature:
    core = chat.core
    handlers = [
        RackHandlers(core, matches, messages, racks, companies),
        YuzbirHandlers(matches, messages),
        LeavingHandlers(core, matches),
        TableGuard(core),  # last, so that its check comes before every other wrapper
    ]
    return Feature(handlers, [companies, messages])
