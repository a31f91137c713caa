"""`/healthz`, for whatever watches over the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from okeybot.chat.bot import ShardedOkeyBot
from okeybot.chat.connection import CannotRun
from okeybot.store import StoreError

DATABASE_WAIT = 2


def _gateway_is_up(bot: ShardedOkeyBot) -> bool:
    return sum(not shard.is_closed() for shard in bot.shards.values()) == bot.shard_count


async def _database_answers(bot: ShardedOkeyBot) -> bool:
    try:
        await asyncio.wait_for(bot.app.store.ping(), DATABASE_WAIT)
    except (StoreError, TimeoutError):
        return False
    return True


@asynccontextmanager
async def health_server(bot: ShardedOkeyBot, host: str, port: int) -> AsyncIterator[None]:
    async def report(_request: web.Request) -> web.Response:
        gateway, database = _gateway_is_up(bot), await _database_answers(bot)
        health = {
            "ok": gateway and database,
            "gateway": gateway,
            "database": database,
            "tables": len(bot.app.tables.running),
            "loop_lag_ms": round(bot.app.lag.seconds * 1000),
        }
        return web.json_response(health, status=200 if health["ok"] else 503)

    app = web.Application()
    app.router.add_get("/healthz", report)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=DATABASE_WAIT)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError):
            raise CannotRun(
                f"Cannot serve /healthz on {host} port {port}. "
                "Choose a free OKEYBOT_HEALTH_PORT, and an OKEYBOT_HEALTH_HOST of this machine."
            ) from None
        yield
    finally:
        await runner.cleanup()
