"""The bot's life as a process: start, serve until a signal comes, drain."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from typing import Any

from okeybot.bot import ShardedOkeyBot
from okeybot.chat.connection import CannotRun, explained, find_gateway, token_in
from okeybot.chat.permissions import invite_link
from okeybot.chat.transport.client import Client
from okeybot.cluster.bot import ClusterBot
from okeybot.db.errors import InUse, Lost, Permanent, StoreError
from okeybot.hosting.database import inspect_database
from okeybot.hosting.health import health_server
from okeybot.hosting.logs import start_logging
from okeybot.pictures import warm_up
from okeybot.settings import Settings

log = logging.getLogger(__name__)

# In seconds. Even if each try spent a login, the longest would allow only 720 a day.
FIRST_PAUSE, LONGEST_PAUSE = 2, 120


async def serve(settings: Settings, *, wait: bool = False, standby: bool = False) -> None:
    """Run the bot until SIGTERM or SIGINT, or raise a CannotRun."""
    start_logging(settings.log_level, token_in(settings))
    stop, pause, wait = _stop_signal(), FIRST_PAUSE, wait or standby
    while not stop.is_set():
        try:
            await _serve_once(settings, stop, standby=standby)
            return
        except Lost as loss:
            if not wait:
                raise CannotRun(str(loss), passing=True) from None
            log.warning("%s Starting afresh.", loss)
            pause = FIRST_PAUSE
        except CannotRun as trouble:
            started_twice = isinstance(trouble.__cause__, InUse) and not standby
            if started_twice or not (wait and trouble.passing):
                raise
            log.warning("%s Trying again in %s s.", trouble, pause)
        await _until(stop, asyncio.sleep(pause))
        pause = min(2 * pause, LONGEST_PAUSE)


async def _serve_once(settings: Settings, stop: asyncio.Event, *, standby: bool) -> None:
    async with AsyncExitStack() as stack:
        kind = ClusterBot if settings.shard_ids else ShardedOkeyBot
        bot = await stack.enter_async_context(kind(settings))
        # Whatever can be refused here comes before the login: Discord allows only so many a day.
        try:
            await _until(stop, _stand_by(bot, settings) if standby else bot.core.open())
        except StoreError as error:
            raise CannotRun(str(error), passing=not isinstance(error, Permanent)) from error
        if stop.is_set():
            return
        if settings.health_port:  # only now, so that a standby can have the same settings
            await stack.enter_async_context(
                health_server(bot, settings.health_host, settings.health_port)
            )
        try:
            await _until(stop, _play(bot, settings), bot.core.database.watch())
        except Lost:
            for shard in bot.shards.values():  # their taps are for the new owner alone
                await shard.disconnect()
            raise
        log.info("Stopping: moves under way are finished first")


async def _stand_by(bot: ShardedOkeyBot, settings: Settings) -> None:
    """Check the token and the database, then wait for the other process to stop."""
    with explained(settings):
        async with Client(settings) as client:
            await client.login(token_in(settings))
    try:
        log.info("Database: %s", await inspect_database(settings.database_url))
    except Permanent:
        raise
    except StoreError as error:
        log.warning("%s", error)
    warm_up()
    await bot.core.open(standby=True)
    log.info("Taking over")


async def _play(bot: ShardedOkeyBot, settings: Settings) -> None:
    with explained(settings):
        await bot.login(token_in(settings))
        bot.shard_count = await find_gateway(bot, settings.shards)
    print(f"Invite the bot: {invite_link(bot)}")
    print(f"Database: {bot.core.database.backend.location}", flush=True)
    # A full collection holds up every table: keep the libraries out of it, and make it rare.
    gc.freeze()
    gc.set_threshold(10_000, 10, 3)  # any rarer, and discord.py's spent messages pile up
    with explained(settings):
        await bot.connect()


async def _until(stop: asyncio.Event, *work: Coroutine[Any, Any, None]) -> None:
    """Run the work until any of it ends, or `stop` is set."""
    tasks = [asyncio.create_task(each) for each in (*work, stop.wait())]
    done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    for task in done:
        task.result()


def _stop_signal() -> asyncio.Event:
    """Return an event that SIGINT and SIGTERM set. A second signal cannot cut the drain short."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: stop.is_set() or loop.call_soon_threadsafe(stop.set))
    return stop
