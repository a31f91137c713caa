"""Tables at their bulkiest, and their screens as Discord gets them."""

from dataclasses import replace

import discord

from okeybot.chat.emojis import EMOJI_NAMES, TileEmojis
from okeybot.tables import Member
from tests.tables.scenes import new_lobby

LONGEST_ID = 2**52 - 1
# Each of these letters takes six bytes. The names look alike, so they are numbered too.
PEOPLE = [Member(2**63 - n, "Ğ" * 32) for n in range(1, 5)]
EMOJIS = TileEmojis()
EMOJIS._emojis = {k: discord.PartialEmoji(name=name, id=2**63) for k, name in EMOJI_NAMES.items()}


def bulky_lobby(people=4, **options):
    table = new_lobby(*PEOPLE[: min(people, options.get("seats", 4))], **options)
    return replace(table, number=9000).with_info(id=LONGEST_ID)


def components_of(screen):
    return screen.to_send()["view"].to_components()
