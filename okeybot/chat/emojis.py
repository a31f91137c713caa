"""The small pictures that stand for tiles on buttons and in text."""

import asyncio
import logging
from functools import cache

import discord

from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.pictures import emoji_pictures
from okeybot.tiles import FACES, Tile

log = logging.getLogger(__name__)

UNICODE = {"red": "❤️", "black": "⬛", "blue": "🔷", "yellow": "🟡", "okey": "⭐", "joker": "🍀"}
EMOJI_NAMES = {kind: f"okey_{kind}" for kind in UNICODE}
_KINDS = {face: face.colour.name.lower() for face in FACES} | {Tile.F: "joker"}
_pictures = cache(emoji_pictures)


def plain_emoji(emoji: discord.PartialEmoji) -> str | None:
    """One that needs no upload."""
    return UNICODE.get(emoji.name.removeprefix("okey_")) if emoji.id else emoji.name


class TileEmojis:
    """The bot's own six emojis once they are uploaded; until then, or without them, Unicode."""

    def __init__(self) -> None:
        self.use_unicode()

    @property
    def uploaded(self) -> bool:
        return self._emojis["okey"].is_custom_emoji()

    def use_unicode(self) -> None:
        self._emojis = {kind: discord.PartialEmoji(name=mark) for kind, mark in UNICODE.items()}

    async def load(self, client: discord.Client, *, upload: bool) -> bool:
        """Whether Discord has them all."""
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
        self._emojis = {
            kind: discord.PartialEmoji(name=name, id=known[name].id)
            for kind, name in EMOJI_NAMES.items()
        }
        return True

    def emoji(self, tile: Tile, okey: Tile) -> discord.PartialEmoji:
        return self._emojis["okey" if tile is okey else _KINDS[tile]]

    def text(self, tile: Tile, okey: Tile) -> str:
        return f"{self.emoji(tile, okey)}{tile.plays_as(okey).number}"
