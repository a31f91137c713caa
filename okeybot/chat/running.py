"""The bot's life as a process: start, serve until a signal comes, drain."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from okeybot.chat.bot import ShardedOkeyBot
from okeybot.chat.connection import CannotRun, explained, find_gateway, invite_link, token_in
from okeybot.chat.health import health_server
from okeybot.chat.logs import start_logging
from okeybot.settings import Settings
from okeybot.store import StoreError

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    """Returns after SIGTERM or SIGINT, or raises a CannotRun."""
    start_logging(settings.log_level, token_in(settings))
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(ShardedOkeyBot(settings))
        # Whatever can be refused here comes before the login: Discord allows only so many a day.
        try:
            await bot.app.store.open()
        except StoreError as error:
            raise CannotRun(str(error), passing=True) from None
        if settings.health_port:
            await stack.enter_async_context(
                health_server(bot, settings.health_host, settings.health_port)
            )
        playing = asyncio.create_task(_play(bot, settings))
        _cancel_on_signal(playing)
        with suppress(asyncio.CancelledError):
            await playing
            return
        log.info("Stopping: moves under way are finished first")


async def _play(bot: ShardedOkeyBot, settings: Settings) -> None:
    with explained(settings):
        await bot.login(token_in(settings))
        bot.shard_count = await find_gateway(bot, settings.shards)
        print(f"Invite the bot: {invite_link(bot)}")
        print(f"Database: {bot.app.store.location}", flush=True)
        # A full collection holds up every table: keep the libraries out of it, and make it rare.
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        await bot.connect()


def _cancel_on_signal(task: asyncio.Task[None]) -> None:
    """The handlers stay, so that a second signal cannot cut the drain short."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, task.cancel)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: task.done() or loop.call_soon_threadsafe(task.cancel))
