"""A server under SimCord, and people who only read messages, type commands and tap buttons."""

import re
from contextlib import asynccontextmanager
from functools import cached_property

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.results import ResponseMessage

from okeybot.bot import OkeyBot
from okeybot.features.learning.screens.rules.screen import RULEBOOKS
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.rules import GAMES, parse_move
from okeybot.settings import Settings
from okeybot.solver import arrange
from okeybot.tables import play
from okeybot.tiles import Tile, parse_tile
from testkit.chat.limits import check_limits
from testkit.dealer import Dealer
from testkit.internals import bot_scope, click_unchecked, still_thinking

BOOKS = {game: RULEBOOKS[game] for game in GAMES}
BUTTON, MENU, TEXT, GALLERY = 2, 3, 10, 12
GREEN = discord.ButtonStyle.success.value


class Shown:
    """A message as it reads at this moment."""

    def __init__(self, env, stored):
        self.handle = ResponseMessage(env, stored)
        self.id, self.channel_id = stored.id, stored.channel_id
        self.ephemeral = self.handle.ephemeral
        self.parts = list(walk_components(stored.components))
        self.files = {a["filename"]: env.backend.cdn.get(a["url"]) for a in stored.attachments}
        self.text = stored.content or "\n".join(part["content"] for part in self.of(TEXT))
        self.notifies = bool(stored.content)  # a phone shows only plain content on its lock screen
        self.alt = " ".join(i["description"] for part in self.of(GALLERY) for i in part["items"])
        self.buttons = self.of(BUTTON)
        self.labels = [button["label"] for button in self.buttons]

    def of(self, kind):
        return [part for part in self.parts if part["type"] == kind]

    def button(self, label):
        """The enabled button with this label, which may go on: `Take` finds `Take 5`."""
        fits = re.compile(re.escape(label) + r"((: others)? [+−]?\d+| \(\+\d+\))?").fullmatch
        return next((b for b in self.buttons if fits(b["label"]) and not b.get("disabled")), None)

    def does(self, pattern):
        """The enabled button whose action fits, for tests in any language."""
        enabled = (b for b in self.buttons if not b.get("disabled"))
        if "mark" not in pattern:  # off turn, a tile's button names the throw that it marks
            enabled = (b for b in enabled if not re.match("(un)?mark:", b.get("custom_id", "")))
        return next((b for b in enabled if re.search(pattern, b.get("custom_id", ""))), None)

    def entry(self, pattern):
        """The menu and its entry whose action fits, for tests in any language."""
        entries = ((menu, option) for menu in self.of(MENU) for option in menu["options"])
        return next((each for each in entries if re.search(pattern, each[1]["value"])), None)

    @property
    def choices(self):
        return [option["label"] for menu in self.of(MENU) for option in menu["options"]]

    @property
    def tiles(self):
        """On the tile buttons, in their order."""
        found = (re.search(r":throw (\w+):", b.get("custom_id", "")) for b in self.buttons)
        return [parse_tile(each[1]) for each in found if each]

    @property
    def is_rack(self):
        return any(menu["custom_id"].startswith("rack-menu") for menu in self.of(MENU))


class Player:
    def __init__(self, world, name, *, moderator=False):
        self.world = world
        self.user = world.env.create_user(name)
        self.id = self.user.id
        permissions = discord.Permissions(manage_messages=True, manage_guild=True)
        roles = [world.guild.create_role("mod", permissions=permissions)] if moderator else []
        self.member = world.guild.add_member(self.user, roles=roles)

    def sees(self):
        """The bot's messages that only this person sees, oldest first."""
        backend = self.world.env.backend
        dm = backend.dm_channels.get(self.id)
        private = [
            message
            for channel_id, messages in backend.messages.items()
            for message in messages.values()
            if message.visible_to(self.id) and (channel_id == dm or not message.visible_to(None))
        ]
        return [Shown(self.world.env, each) for each in sorted(private, key=lambda m: m.id)]

    @property
    def last(self):
        return self.sees()[-1]

    @property
    def rack(self):
        return next((each for each in reversed(self.sees()) if each.is_rack), None)

    def actor(self, message):
        """This person as SimCord knows them where the message is: a user or a member."""
        in_dm = message.channel_id == self.world.env.backend.dm_channels.get(self.id)
        return self.user if in_dm else self.member

    async def command(self, name, *, channel=None, dm=False, **options):
        if dm:
            return answered(await self.user.slash(f"okey {name}", **options))
        channel = channel or self.world.channel
        return answered(await self.member.slash(channel, f"okey {name}", **options))

    async def tap(self, label, message=None):
        """A button, by default of the newest message that has it, or else an entry of More…."""
        messages = [message] if message else [*self.world.public(), *self.sees()]
        if found := next((each for each in reversed(messages) if each.button(label)), None):
            return await self.press(found.button(label), found)
        message = message or self.rack
        assert message and message.of(MENU), f"no {label!r} among {[m.labels for m in messages]}"
        return await self.choose(label, message)

    async def press(self, button, message):
        actor = self.actor(message)
        return answered(await actor.click(message.handle, custom_id=button["custom_id"]))

    async def press_stale(self, button, message):
        """As a phone that has not yet caught up with an edit. SimCord's own click refuses to."""
        stored = self.world.env.backend.get_message(message.channel_id, message.id)
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return answered(await click_unchecked(self.actor(message), stored, data))

    async def choose(self, label, message=None):
        """A menu's entry. On a rack also a button, or anything in My tiles or The table."""
        message = message or self.rack
        if answer := await self._choose_here(label, message):
            return answer
        for panel in filter(None, map(message.entry, (":tiles$", ":votes$"))):
            await self._select(self.rack, *panel)
            if answer := await self._choose_here(label, self.rack):
                return answer
        raise AssertionError(f"no {label!r} among {message.choices}")

    async def _choose_here(self, label, message):
        for menu in message.of(MENU):
            for option in menu["options"]:
                if option["label"].startswith(label):
                    return await self._select(message, menu, option)
        for button in message.buttons if message.is_rack else ():
            if button["label"].startswith(label) and not button.get("disabled"):
                return await self.press(button, message)
        return None

    async def _select(self, message, menu, option):
        select = self.actor(message).select
        return answered(
            await select(message.handle, [option["value"]], custom_id=menu["custom_id"])
        )

    async def throw(self, tile):
        rack = self.rack
        return await self.press(rack.does(f":throw {tile}:"), rack)

    async def step(self):
        """One sensible tap on the rack; False if it offers none."""
        rack = self.rack
        if rack is None:
            return False
        button = rack.does(r"^move:.*:(finish|show)$")
        if button and button["style"] != GREEN:  # without help they are always offered
            button = None
        button = button or rack.does(r"^(move:.*:draw$|sure:|next:)") or rack.does(":take$")
        if button is None and rack.does(":throw "):
            button = rack.does(f":throw {loosest(rack)}:")
        if button:
            await self.press(button, rack)
        return button is not None

    async def turn(self):
        """Draw if need be, and throw."""
        if self.rack.button("Draw"):
            await self.tap("Draw", self.rack)
        await self.throw(loosest(self.rack))


def loosest(rack):
    """The tile that the best arrangement leaves till last. The okey's button wears a star."""
    marks = [b["emoji"]["name"] for b in rack.buttons if ":throw " in b.get("custom_id", "")]
    wild = [tile for tile, mark in zip(rack.tiles, marks, strict=True) if mark == "okey_okey"]
    okey = wild[0] if wild else next(t for t in Tile if t not in rack.tiles)
    return [t for g in arrange(rack.tiles, okey) for t in g.tiles if t is not okey][-1]


def answered(result):
    assert result.acknowledged, "the click got no answer"
    assert not still_thinking(result), "the bot is still thinking"
    return result


class World:
    def __init__(self, env, settings, **guild):
        self.env, self.settings = env, settings
        self.guild = env.create_guild(**guild)

    @cached_property
    def channel(self):
        """Made when it is first needed, so that the bot has had nowhere to say hello."""
        return self.guild.create_text_channel("okey")

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, **traits):
        return Player(self, name, **traits)

    def public(self, channel=None):
        """The bot's messages that everyone sees, oldest first."""
        backend = self.env.backend
        messages = backend.messages.get((channel or self.channel).id, {}).values()
        mine = (m for m in messages if m.visible_to(None) and m.author_id == backend.bot_user.id)
        return [Shown(self.env, each) for each in sorted(mine, key=lambda m: m.id)]

    @property
    def board(self):
        """The newest public message that is no reminder or call."""
        calls = "^(reminded|accept|keep-open)"
        return next(m for m in reversed(self.public()) if not (m.notifies or m.does(calls)))

    @property
    def reminders(self):
        return [each for each in self.public() if each.does("^reminded")]

    @property
    def table(self):
        """The one running table, secrets and all: for checking, never for playing."""
        (table,) = self.bot.core.tables.running.values()
        return table

    async def seat(self, *people, start=True, quick_draw=False, **options):
        """The first opens a table, the others join, and the first starts it.

        They draw for themselves, unless `quick_draw` is True, or None to leave their settings.
        """
        for person in people if quick_draw is not None else ():
            with bot_scope(self.env):
                await self.bot.core.preferences.change(person.id, quick_draw=quick_draw)
        await people[0].command("start", **options)
        for person in people[1:]:
            await person.tap("Join", self.board)
        if start:
            await people[0].tap("Start", self.board)

    async def set_options(self, **values):
        """Change the lobby's options without taps."""

        def step(table):
            return table.with_info(options=table.info.options.choosing(**values))

        with bot_scope(self.env):
            await self.bot.core.tables.change(self.table.id, step)
        await self.env.settle()

    async def play_out(self, *people, most=3000):
        """Tap on until the match is over."""
        for _ in range(most):
            if not any([await person.step() for person in people]):
                assert not self.bot.core.tables.running, "the table is stuck"
                return
        raise AssertionError("the match does not end")

    async def fast_forward(self, moves=(), *, turns=0):
        """Set a scene without taps: these moves, then turns that throw the tile just drawn."""

        def step(table):
            def make(move):
                person = table.info.in_seat(table.dealt.turn)
                return play.move(table, person.id, parse_move(move))

            for move in moves:
                table = make(move)
            for _ in range(turns):
                table = make("draw")
                table = make(f"throw {table.dealt.hand.new_tile}")
            return table

        with bot_scope(self.env):
            await self.bot.core.tables.change(self.table.id, step)
        await self.env.settle()

    async def record(self, person):
        stats = await self.bot.app.records.store.stats(person.id, None)
        return {name: getattr(stats, name) for name in ("matches", "wins", "hands_won")}

    async def thread(self):
        self.env.backend.create_thread(self.channel.id, "thread", self.guild.owner.id)
        await self.env.settle()
        return self.channel.threads[-1]

    async def allow(self, person=None, **permissions):
        """Set the channel's permissions for a person, or for everyone, the bot included."""
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        target, kind = (person.id, 1) if person else (self.guild.id, 0)
        overwrite = Overwrite(target_id=target, type=kind, allow=allow.value, deny=deny.value)
        self.env.backend.set_overwrite(self.channel.id, overwrite)
        await self.env.settle()

    async def chat(self, person, count):
        for _ in range(count):
            await person.member.send(self.channel, "hello")

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self):
        """As after a crash: the old bot gets no word of it."""
        old = self.bot
        await self.env.restart_bot(OkeyBot(self.settings, walls=old.app.core.tables.walls))
        await old.app.core.close()

    def calls(self, method, path, since=0):
        requests = self.env.http_requests[since:]
        return [r for r in requests if r.method == method and re.search(path, r.path)]


@asynccontextmanager
async def open_world(database_url, dealer=None, **settings):
    settings = Settings(**{"database_url": database_url, "computer_delay": 0, **settings})
    # Not simcord.run, which must be left in the task that entered it, as no fixture is.
    env = simcord.Env(OkeyBot(settings, walls=dealer or Dealer()))
    await env.start()
    try:
        world = World(env, settings)
        await env.settle()
        assert world.channel
        await env.settle()
        yield world
    finally:
        await env.shutdown()
        await env.bot.core.close()
    env.raise_errors()
    for request in env.http_requests:
        if isinstance(request.json, dict):  # an interaction's answer has its message as `data`
            check_limits((request.json.get("data") or request.json).get("components") or [])


def messages_of(bot):
    """Each table's messages, by its id."""
    return next(s for s in bot.core.tables.subscribers if isinstance(s, PlayMessages)).tables
