"""Finding a tournament's message that was posted just before a crash."""

from datetime import datetime, timedelta

from okeybot.chat.codec import Action
from okeybot.chat.messages.history import actions_of, may_read_back, own_messages
from okeybot.chat.transport.api import MessageApi

CLOCKS_DIFFER = timedelta(seconds=5)  # ours and Discord's, at most


async def find_message(
    api: MessageApi, channel_id: int, since: datetime, button: Action, *, notice: bool
) -> int | None:
    """The id of the bot's first notice, or other message, with this button since a moment."""
    if may_read_back(api.client, channel_id, if_unknown=True):
        for each in await own_messages(api, channel_id, after=since - CLOCKS_DIFFER, urgent=True):
            if bool(each.content) == notice and button in actions_of(each):
                return each.id
    return None
