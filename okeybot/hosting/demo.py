"""The real bot on SimCord's simulated Discord, served as a page on loopback."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO

import discord
import simcord
from PIL import Image, ImageDraw
from simcord.preview import Preview

from okeybot.bot import OkeyBot
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.core.store.tables import TableStore
from okeybot.core.tables import shuffled
from okeybot.db.errors import Unreadable
from okeybot.pictures import emoji_pictures
from okeybot.pictures.faces import FACE_FETCH_SIZE
from okeybot.settings import Settings
from okeybot.tables import Closing, Stage, Walls
from okeybot.tables.clock import Pace

PEOPLE = ("Ada", "Bora", "Can", "Deniz")
SERVER_ID = 1 << 60
CDN = "https://cdn.simcord.invalid"  # SimCord's own, which needs no network
LONGEST_CLICK = 15  # seconds

_WELCOME = (
    "## Welcome to okeybot\n"
    "Type `/okey start` below, press Enter, and send it with the arrow on the right.\n"
    "New to Okey? `/okey tutorial` teaches it in three minutes.\n"
)
_IN_CHANNEL = (
    "-# To play as several people, switch with **Viewing as** at the top and press **Join**. "
    "DMs count as closed on this page: `okeybot demo --dm` shows them."
)
_IN_DM = "-# This is the bot's DM, where you play against three computers."


@asynccontextmanager
async def open_demo(
    settings: Settings, *, dm: bool, port: int, walls: Walls = shuffled
) -> AsyncIterator[Preview]:
    """Start the bot on SimCord, and yield its page.

    Raises a StoreError for the database, and a simcord.SetupError for the page.
    """
    bot = OkeyBot(settings, Pace(computer=0, clocks=False), walls)
    env = simcord.Env(bot, settle_timeout=LONGEST_CLICK)
    backend = env.backend
    backend.bot_user.name = "okeybot"
    # SimCord counts ids up from a fixed day, so whatever comes first has the same id in each run.
    people = [env.create_user(name, avatar=None if name == "Can" else "1") for name in PEOPLE]
    _serve_pictures(env, people)
    dms = [person.dm_channel for person in people]
    # Then on to today, for the history and for this week's leaderboard.
    backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))

    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.core.close)
        await bot.core.open()
        await _close_old_tables(bot.core.table_store)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.callback(asyncio.create_task(_keep_time(env)).cancel)

        server = env.create_guild("Okey club", id=SERVER_ID, owner=people[0])
        members = [server.add_member(person) for person in people]
        channel = dms[0] if dm else server.create_text_channel("okey")
        for other in dms:
            if other is not channel:
                path = f"/channels/{other.id}/messages"
                env.inject_error("POST", path, status=403, code=50007, times=None)
        welcome = _WELCOME + (_IN_DM if dm else _IN_CHANNEL)
        backend.create_message(channel.id, backend.bot_user.id, welcome)
        await env.settle()
        bot.chat.emojis = emojis = _PageEmojis(env)
        yield await stack.enter_async_context(
            env.preview(
                channel,
                viewers=people[:1] if dm else members,
                layout="channel",
                assets=emojis.assets,
                port=port,
            )
        )


async def _close_old_tables(store: TableStore) -> None:
    """Close the last run's tables, whose messages went with it.

    Finished hands stay on record, and nobody loses.
    """
    for table_id in await store.unclosed():
        try:
            stored = await store.load(table_id)
        except Unreadable:
            await store.set_aside(table_id)
            continue
        assert stored
        info = replace(stored[0], stage=Stage.CLOSED, closed_because=Closing.CHANNEL_GONE)
        await store.save(table_id, info=info)


async def _keep_time(env: simcord.Env) -> None:
    """Move SimCord's clock, which stands still by itself, and leave long timers to it alone.

    SimCord backs each timer with a real one, and holds a click until any that is nearly due has
    fired. The page would freeze a minute after the start, and a minute after each match.
    """
    while True:
        for timer in env._work.callbacks:  # noqa: SLF001 - it has no public way to its timers
            if timer.real_handle and timer.when and timer.when > env.backend.clock.elapsed + 5:
                timer.real_handle.cancel()
        await asyncio.sleep(1)
        env.backend.advance_clock(1)


class _NarrowEmoji(discord.PartialEmoji):
    """An emoji with a blank name on buttons. In text, where it needs two letters, it is a twin."""

    def __init__(self, env: simcord.Env) -> None:
        on_buttons, in_text = map(env.backend.create_application_emoji, ("\u200b", "ii"))
        super().__init__(name=on_buttons.name, id=on_buttons.id)
        self.twin = discord.PartialEmoji(name=in_text.name, id=in_text.id)

    def __str__(self) -> str:
        return str(self.twin)


class _PageEmojis(TileEmojis):
    """The tile emojis under names that take no room, and their pictures for the page.

    The page shows each emoji's name for an instant when a menu opens. In a narrow window the real
    names would wrap the rack and push the menu out of view, which closes it again.
    """

    def __init__(self, env: simcord.Env) -> None:
        self._emojis = {}
        self.assets: dict[str, tuple[str, bytes]] = {}
        for kind, png in emoji_pictures().items():
            emoji = self._emojis[kind] = _NarrowEmoji(env)
            for each in (emoji, emoji.twin):
                self.assets[f"{CDN}/emojis/{each.id}.png"] = "emoji.png", png


def _serve_pictures(env: simcord.Env, people: Sequence[simcord.UserHandle]) -> None:
    """Put a picture for each person on SimCord's own CDN, and have discord.py look there."""
    discord.Asset.BASE = f"{CDN}/attachments/0/0"
    for person, colour in zip(people, ("tomato", "steelblue", "plum", "goldenrod"), strict=True):
        picture, file = Image.new("RGB", (128, 128), colour), BytesIO()
        pen = ImageDraw.Draw(picture)
        pen.ellipse((42, 22, 86, 66), "ivory")
        pen.ellipse((20, 74, 108, 170), "ivory")
        picture.save(file, "PNG")
        name = f"avatars/{person.id}/1.png?size={FACE_FETCH_SIZE}"
        env.backend.cdn.store_attachment(0, 0, name, file.getvalue(), None)
