"""People who sit down at one table, and a note of all that it showed them."""

import asyncio
import itertools
from functools import partial

from testkit.standin.people import Player, Rack

_numbers = itertools.count(1)


class Refused(Exception):
    """The bot would not open a table."""


class Party:
    def __init__(self, discord, size=2, channel=None, **manner):
        number = next(_numbers)
        self.channel = channel or discord.add_channel()
        self.channel.watchers.clear()  # of any party that sat here before
        self.players = [
            Player(discord, self.channel, f"{name} {number}", **manner)
            for name in ("Ayşe", "Mehmet", "Zeynep", "Can")[:size]
        ]
        self.host = self.players[0]
        self.table = None  # its id
        self.over = False
        self.shown = set()  # (person's id, Rack)
        self.went_back = 0  # times that an older rack replaced a newer one
        self._newest = {}  # by message
        for place in (self.channel, *(player.dm for player in self.players)):
            place.watchers.append(self._note)

    def _note(self, message):
        if message.deleted or message.viewer not in (None, *(p.user for p in self.players)):
            return
        if rack := Rack.read(message):
            self.table = rack.table
            self.shown.add((message.viewer.id, rack))
            self.went_back += rack.number < self._newest.get(message.id, 0)
            self._newest[message.id] = rack.number
        if (rematch := message.button("Rematch")) and str(self.table) in rematch.custom_id:
            self.over = True
            for player in self.players:
                player.news.set()

    async def sit(self, *, dms=False, **options):
        """From `/okey start` to everyone's first rack."""
        start = self.host.command("start", **options)
        assert await start.answered(), "/okey start got no answer"
        await self.host.sees(lambda: start.original.text or start.original.deleted, 30)
        if start.original.text and not start.original.button("Join"):
            raise Refused(start.original.text)
        for player in self.players if dms else self.players[1:]:
            tap = await player.press("Join in DMs" if dms else "Join")
            assert await tap.answered(), "Join got no answer"
            seated = await player.sees(lambda tap=tap: tap.original.text, 30)
            assert seated, "Join was left thinking"
        await self.host.press("Start")
        for player in self.players:
            assert await player.sees(lambda player=player: player.screen, 60), "no rack appeared"
        return self

    @property
    def lobbies(self):
        """The messages that still offer a start."""
        public = (each for each in self.channel.messages.values() if not each.viewer)
        return [each for each in public if each.button("Start")]

    async def sit_regardless(self, *, dms=False, linger=0, **options):
        """As `sit`, but whoever gets no answer tries again, so it outlasts kills and faults.

        The host waits `linger` seconds before pressing Start.
        """

        def open_table():
            seated = self.host.find("Leave it and play here")  # at a lobby that nobody saw
            return self.host.command("table") if seated else self.host.command("start", **options)

        def press(player, label):
            if self.lobbies:
                player.click(self.lobbies[-1], self.lobbies[-1].button(label))

        def seated(player):
            notes = (each for each in player.messages() if each.viewer)
            return any("You have a seat" in each.text or each.button("Start") for each in notes)

        await self.host.insist(open_table, lambda: self.lobbies)
        for player in self.players if dms else self.players[1:]:
            join = partial(press, player, "Join in DMs" if dms else "Join")
            await player.insist(join, partial(seated, player))
        await asyncio.sleep(linger)
        await self.host.insist(
            partial(press, self.host, "Start"), lambda: self.public or self.table
        )

    @property
    def public(self):
        """The table's message."""
        seen = self.host.messages()
        return next((each for each in seen if not each.viewer and each.attachments), None)

    async def play(self, stop=lambda: False):
        """To the match's end, or until `stop`."""
        await asyncio.gather(*(each.play(lambda: self.over or stop()) for each in self.players))


async def seat_parties(discord, count, *, size=2, manner=None, **options):
    parties = [Party(discord, size, **manner or {}) for _ in range(count)]
    return await asyncio.gather(*(party.sit(**options) for party in parties))
