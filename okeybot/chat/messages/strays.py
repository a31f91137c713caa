"""Finding a table's message that was posted just before a crash, and so was never noted."""

import logging

import discord

from okeybot.chat import actions
from okeybot.chat.codec import decode
from okeybot.chat.permissions import granted_in
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.tables import Address, TableInfo

log = logging.getLogger(__name__)

LOOK_BACK = 50  # messages


async def find_stray(
    api: MessageApi, info: TableInfo, noted: MessageRef | None
) -> MessageRef | None:
    """The table's newest public message, if that is newer than the one noted."""
    granted = granted_in(api.client, info.channel_id)
    if not (granted and granted.read_message_history):
        return None
    channel = api.client.get_partial_messageable(info.channel_id)
    try:
        async with api.call(urgent=False):
            latest = [message async for message in channel.history(limit=LOOK_BACK)]
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
        log.info("A channel cannot be read back: %s", describe(error))
        return None
    for message in latest:
        newer = noted is None or message.id > noted.address.message_id
        if newer and message.author == api.client.user and _shows(message, info.id):
            return MessageRef(Address(info.channel_id, message.id))
    return None


def _shows(message: discord.Message, table_id: int) -> bool:
    """A lobby offers a seat. A table has a picture, and offers its players their racks."""
    offered = [
        decode(child.custom_id or "")
        for part in message.components
        if isinstance(part, discord.ActionRow)
        for child in part.children
    ]
    pictured = any(isinstance(part, discord.MediaGalleryComponent) for part in message.components)
    return actions.Join(table_id) in offered or (pictured and actions.MyRack(table_id) in offered)
