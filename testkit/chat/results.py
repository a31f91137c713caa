"""Results to look back on: played in a few taps, or put straight in the store."""

import re
from types import SimpleNamespace

from okeybot.tables.info import Participant
from testkit.dealer import WINNING
from testkit.store import samples

PAIRS_AND_OKEY = "R1 R1 R5 R5 K2 K2 K9 K9 B3 B3 B11 B11 Y8 Y8 Y6"


async def win_a_race(world, dealer, *people, **options):
    """The first person wins in two hands, by four points and then one."""
    dealer.stack(PAIRS_AND_OKEY)
    dealer.stack(WINNING.removesuffix(" Y13"), starter=1, pile="K13 K12 K11 Y13 Y12")
    await world.seat(*people, **options)
    await world.play_out(*people)


async def win_a_hand(world, dealer, *people, **options):
    dealer.stack(WINNING)
    await world.seat(*people, scoring="single", **options)
    await people[0].tap("Finish")


async def store_match(world, *people, **match):
    """By default in this server, just now, and won by the first. A stranger is (id, name)."""
    named = [each if isinstance(each, tuple) else (each.id, each.user.name) for each in people]
    participants = [Participant(*each, seat) for seat, each in enumerate(named)]
    match = {"server": world.guild.id, "at": world.env.now(), **match}
    store = SimpleNamespace(tables=world.bot.core.table_store, records=world.bot.app.records.store)
    table_id, _ratings = await samples.play(store, *participants, **match)
    return table_id


def read(shown):
    """A message's text as it looks, without its Markdown."""
    text = re.sub(r"(?<!\\)\*\*|^-# ", "", shown.text, flags=re.MULTILINE)
    return re.sub(r"\\(.)", r"\1", text).replace("\xa0", " ")
