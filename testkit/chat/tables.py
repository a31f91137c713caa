"""Tables at their bulkiest, and their screens as Discord gets them."""

from dataclasses import replace

from okeybot.chat.ui.emojis import EMOJI_NAMES, TileEmojis
from okeybot.tables import Member
from testkit.scenes import new_lobby

LONGEST_ID = 2**52 - 1
# Each of these letters takes six bytes. The names look alike, so they are numbered too.
PEOPLE = [Member(2**63 - n, "Ğ" * 32) for n in range(1, 5)]
EMOJIS = TileEmojis()
EMOJIS.use_uploaded(dict.fromkeys(EMOJI_NAMES, 2**63))


def bulky_lobby(people=4, **options):
    table = new_lobby(*PEOPLE[: min(people, options.get("seats", 4))], **options)
    return replace(table, log_length=9000).with_info(id=LONGEST_ID)


def components_of(screen):
    return screen.to_send()["view"].to_components()
