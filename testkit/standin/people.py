"""People, who know of the bot only what a Discord client would show them."""

import asyncio
import math
import random
import re
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from okeybot.solver import meld_prospects
from okeybot.tiles import FACES, Tile
from testkit.standin.components import BUTTON, CHANNEL_MENU, MENU, walk
from testkit.standin.world import User

MOVE = re.compile(r"move:(\d+):(\d+):([^:]+)")
TILE = re.compile(r"(?:move|mark|unmark):(\d+):(\d+):throw (\w+)")  # off turn, a tap marks it
FULL_PILE = 48


class Rack(NamedTuple):
    """What a rack's buttons give away."""

    table: int
    number: int  # lines in the table's log
    tiles: tuple

    @classmethod
    def read(cls, message):
        found = [tile for button in message.buttons if (tile := TILE.match(button.custom_id))]
        tiles = tuple(Tile[each[3]] for each in found)
        return cls(int(found[0][1]), int(found[0][2]), tiles) if tiles else None


def throws(message):
    """Each tile that can be thrown now, and its button."""
    return {
        Tile[move[3][6:]]: button
        for button in message.buttons
        if button.enabled and (move := MOVE.match(button.custom_id)) and move[3][:6] == "throw "
    }


def is_okey(button):
    return button.emoji in ("okey_okey", "⭐")


def tiles_drawn(message):
    """How far a hand has come, as a rack or the public table tells it. At its end, infinity."""
    pile = re.search(r"Tiles in the pile: (\d+)", message.text)
    return FULL_PILE - int(pile[1]) if pile else math.inf


def best_throw(message):
    buttons, tiles = throws(message), Rack.read(message).tiles
    if any(button.custom_id.startswith("go-out:") for button in message.buttons):  # 101
        return max(reversed(buttons.values()), key=lambda button: "!" not in button.label)
    wild = [tile for tile, button in buttons.items() if is_okey(button)]
    okey = wild[0] if wild else next(tile for tile in FACES if tile not in tiles)
    spare = meld_prospects(tiles, okey).throws or {tile: 0 for tile in tiles if tile is not okey}
    return buttons[max(spare, key=lambda tile: spare[tile].bit_count())]


def next_tap(message):
    """What a sensible player presses on this private message, if anything."""
    lay_one = next((each for each in message.choices if each.custom_id.startswith("lay:")), None)
    first = ("Finish", "Throw anyway", "Next hand", "Draw", "Pass", "Open with", "Lay everything")
    for button in (*map(message.button, first), lay_one, *map(message.button, ("Open", "Lay"))):
        if button:
            return button
    return best_throw(message) if Rack.read(message) and throws(message) else None


class Person:
    def __init__(self, discord, channel, name):
        self.discord, self.channel = discord, channel
        self.user = discord.add_user(name, channel.guild)
        self.dm = discord.dms[self.user.id]
        self.screen = None  # the private message of the game that changed last
        self.mention = None  # the latest message that named this person, until they act on it
        self.news = asyncio.Event()
        self.taps = []
        self.on_click = self.taps.append
        for place in (channel, self.dm):
            place.watchers.append(self._notice)

    def _notice(self, message):
        if message.viewer is self.user:
            if message.deleted and message is self.screen:
                self.screen = None
            elif not message.deleted and (Rack.read(message) or next_tap(message)):
                self.screen = message
        if f"<@{self.user.id}>" in message.text:
            self.mention = None if message.deleted else message
        if message.viewer in (None, self.user):
            self.news.set()

    def messages(self):
        """All that this person can see, newest first."""
        both = self.channel.messages | self.dm.messages
        return [both[n] for n in sorted(both, reverse=True) if both[n].viewer in (None, self.user)]

    def find(self, label):
        return next((message for message in self.messages() if message.button(label)), None)

    @property
    def rack(self):
        return self.screen and Rack.read(self.screen)

    def command(self, name, **options):
        """Type `/okey name`. Like a client, it offers only what the bot has registered."""
        (okey,) = (each for each in self.discord.commands if each["name"] == "okey")
        (known,) = (each for each in okey["options"] if each["name"] == name)
        types = {option["name"]: option["type"] for option in known.get("options", ())}
        values = {key: str(it.id) if isinstance(it, User) else it for key, it in options.items()}
        given = [{"name": key, "type": types[key], "value": values[key]} for key in options]
        subcommand = {"name": name, "type": 1, "options": given}
        data = {"id": okey["id"], "name": okey["name"], "type": 1, "options": [subcommand]}
        if named := {str(each.id): each for each in options.values() if isinstance(each, User)}:
            data["resolved"] = {
                "users": {number: user.json() for number, user in named.items()},
                "members": {number: user.member_json() for number, user in named.items()},
            }
        return self.discord.interact(self.user, self.channel, data)

    def click(self, message, button):
        assert message.viewer in (None, self.user), "nobody can click what they cannot see"
        data = {"component_type": BUTTON, "custom_id": button.custom_id}
        if button.menu:
            data = {"component_type": MENU, "custom_id": button.menu, "values": [button.custom_id]}
        tap = self.discord.interact(self.user, message.channel, data, message)
        self.on_click(tap)
        return tap

    async def double_click(self, message, button, gap=0.05):
        """A thumb that bounces. Under `Weather(delay=0.1)` no answer comes between the two."""
        first = self.click(message, button)
        await asyncio.sleep(gap)
        return first, self.click(message, button)

    async def offered(self, label, seconds=30):
        """Wait for a button or a menu's entry. Gives the newest message that has it, and itself."""

        def found():
            pairs = ((each, each.button(label) or each.choice(label)) for each in self.messages())
            return next((pair for pair in pairs if pair[1]), None)

        assert await self.sees(found, seconds), f"no {label!r} appeared"
        return found()

    async def press(self, label, seconds=30):
        return self.click(*await self.offered(label, seconds))

    def pick(self, message, channel):
        """Choose a channel in this message's menu of channels."""
        (menu,) = (part for _, part in walk(message.components) if part["type"] == CHANNEL_MENU)
        data = {"component_type": CHANNEL_MENU, "custom_id": menu["custom_id"]}
        data |= {"values": [str(channel.id)]}
        return self.discord.interact(self.user, message.channel, data, message)

    async def sees(self, condition, seconds):
        """Whether the condition comes true in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self.news.clear()
                    await self.news.wait()
        return bool(condition())


class Player(Person):
    """Plays a match to its end, whatever becomes of the bot meanwhile."""

    def __init__(self, discord, channel, name, *, think=0, patience=5):
        super().__init__(discord, channel, name)
        self.think = think  # seconds a tap, on average
        self.patience = patience  # with a rack that has gone quiet
        self.chance = random.Random(name)

    def _can_tap(self):
        return self.screen and next_tap(self.screen)

    def _differs_from(self, rack):
        return self.rack != rack

    async def insist(self, act, worked):
        while not worked():
            await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
            act()
            await self.sees(worked, self.patience)

    async def play(self, done):
        patience = self.patience
        while not done():
            quiet_since = time.monotonic()
            if await self.sees(lambda: done() or self._can_tap() or self.mention, patience):
                await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
                mention, self.mention = self.mention, None
                if done():
                    return
                if button := self._can_tap():
                    await self._tap(self.screen, button)
                elif mention:
                    await self.click(mention, mention.button("My rack")).answered()
            elif not self.screen or self.screen.changed_at < quiet_since:
                # If the bot answers and the rack is as it was, it was only waiting for someone.
                before = self.rack
                if await self.fetch_rack().answered():
                    stale = await self.sees(partial(self._differs_from, before), self.patience)
                    patience = self.patience if stale else min(2 * patience, 8 * self.patience)

    async def _tap(self, message, button):
        before = message.buttons, message.choices

        def moved_on():
            return self.screen is not message or (message.buttons, message.choices) != before

        if await self.click(message, button).answered():
            await self.sees(moved_on, self.patience)

    def fetch_rack(self):
        message = self.find("My rack")
        return self.click(message, message.button("My rack")) if message else self.command("rack")
