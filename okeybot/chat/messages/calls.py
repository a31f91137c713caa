"""Mentions. Each is tried once: a call that comes late or twice is worse than none."""

import logging
import secrets
from collections.abc import Sequence

from okeybot.chat.permissions import lacking_in
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Screen

log = logging.getLogger(__name__)


async def notify(
    api: MessageApi, channel_id: int, screen: Screen, people: Sequence[int], role: int | None = None
) -> MessageRef | None:
    """Post a message that notifies these people. Returns None if it did not get through."""
    if lacking_in(api.client, channel_id):
        return None
    try:
        nonce = secrets.randbits(63)
        return await api.announce(channel_id, screen, nonce, people=people, role=role)
    except Exception as error:
        if fault_of(error) is Fault.BUG:
            raise
        log.info("A call did not get through: %s", describe(error))
        return None
