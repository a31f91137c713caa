"""Finding and uploading the tile emojis."""

import asyncio
import logging
from functools import cache

import discord

from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.ui.emojis import EMOJI_NAMES, TileEmojis
from okeybot.pictures import emoji_pictures

log = logging.getLogger(__name__)

_pictures = cache(emoji_pictures)


async def load_emojis(emojis: TileEmojis, client: discord.Client, *, upload: bool) -> bool:
    """Use the uploaded emojis, uploading any that are missing if told to. Whether all are."""
    try:
        known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for kind, name in EMOJI_NAMES.items():
            if upload and name not in known:
                image = (await asyncio.to_thread(_pictures))[kind]
                known[name] = await client.create_application_emoji(name=name, image=image)
    except Exception as error:
        if fault_of(error) is Fault.BUG and not isinstance(error, discord.HTTPException):
            raise
        log.warning("Unicode marks stand in for the tile emojis: %s", describe(error))
        return False
    if not known.keys() >= set(EMOJI_NAMES.values()):
        return False
    emojis.use_uploaded({kind: known[name].id for kind, name in EMOJI_NAMES.items()})
    return True
