"""Finding and uploading the tile emojis."""

import asyncio
import logging
from functools import cache

import discord

from okeybot.chat.transport.faults import best_effort
from okeybot.chat.ui.emojis import EMOJI_NAMES, TileEmojis
from okeybot.pictures import emoji_pictures

_pictures = cache(emoji_pictures)


async def load_emojis(emojis: TileEmojis, client: discord.Client, *, upload: bool) -> bool:
    """Use the uploaded emojis, uploading any that are missing if told to. Whether all are."""
    with best_effort("Unicode marks stand in for the tile emojis", logging.WARNING):
        known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for kind, name in EMOJI_NAMES.items():
            if upload and name not in known:
                image = (await asyncio.to_thread(_pictures))[kind]
                known[name] = await client.create_application_emoji(name=name, image=image)
        if known.keys() >= set(EMOJI_NAMES.values()):
            emojis.use_uploaded({kind: known[name].id for kind, name in EMOJI_NAMES.items()})
            return True
    return False
