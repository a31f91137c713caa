"""The small pictures that stand for tiles on buttons and in text."""

from collections.abc import Mapping

import discord

from okeybot.tiles import FACES, Tile

UNICODE = {"red": "❤️", "black": "⬛", "blue": "🔷", "yellow": "🟡", "okey": "⭐", "joker": "🍀"}

EMOJI_NAMES = {kind: f"okey_{kind}" for kind in UNICODE}

_KINDS = {face: face.colour.name.lower() for face in FACES} | {Tile.F: "joker"}


def plain_emoji(emoji: discord.PartialEmoji) -> str | None:
    """Return the Unicode emoji that stands in for an uploaded one, or a Unicode one as it is."""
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

    def use_uploaded(self, ids: Mapping[str, int]) -> None:
        self._emojis = {
            kind: discord.PartialEmoji(name=name, id=ids[kind])
            for kind, name in EMOJI_NAMES.items()
        }

    def emoji(self, tile: Tile, okey: Tile) -> discord.PartialEmoji:
        return self._emojis["okey" if tile is okey else _KINDS[tile]]

    def text(self, tile: Tile, okey: Tile) -> str:
        return f"{self.emoji(tile, okey)}{tile.plays_as(okey).number}"
