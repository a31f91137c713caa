"""Finds the public messages that a crash left behind: never noted, or never deleted."""

import logging

import discord

from okeybot.chat.actions import MyRack, ShowRules, Start
from okeybot.chat.messages.history import actions_of, may_read_back, own_messages
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.tables import Address, TableInfo

log = logging.getLogger(__name__)

LOOK_BACK = 50  # messages


async def find_stray(
    api: MessageApi, info: TableInfo, noted: MessageRef | None
) -> MessageRef | None:
    """The table's newest public message, if it is newer than the one noted. Older copies go."""
    found = [each for each in await _latest(api, info.channel_id) if _shows(each, info.id)]
    noted_id = noted.address.message_id if noted else 0
    newest = max([noted_id, *(each.id for each in found)])
    for message in found:
        if message.id != newest and not _is_result(message):
            await api.delete(MessageRef(Address(info.channel_id, message.id)))
    return None if newest == noted_id else MessageRef(Address(info.channel_id, newest))


async def _latest(api: MessageApi, channel_id: int) -> list[discord.Message]:
    """The bot's own latest messages in a channel."""
    if not may_read_back(api.client, channel_id):
        return []
    try:
        return await own_messages(api, channel_id, limit=LOOK_BACK)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
        log.info("A channel cannot be read back: %s", describe(error))
        return []


def _shows(message: discord.Message, table_id: int) -> bool:
    """Whether a message is this table's: a lobby with Start, or a picture with My rack."""
    offered = actions_of(message)
    pictured = any(isinstance(part, discord.MediaGalleryComponent) for part in message.components)
    return Start(table_id) in offered or (pictured and MyRack(table_id) in offered)


def _is_result(message: discord.Message) -> bool:
    """Whether a message is a hand's result, which has neither Start nor How to play."""
    return not any(isinstance(each, Start | ShowRules) for each in actions_of(message))
