"""`/healthz` and `/metrics`, for whatever watches over the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from okeybot.bot import ShardedOkeyBot
from okeybot.chat.connection import REFUSED_TOKEN, CannotRun
from okeybot.db.errors import StoreError

DATABASE_WAIT = 2


def _gateway_trouble(bot: ShardedOkeyBot) -> str | None:
    up = sum(not shard.is_closed() for shard in bot.shards.values())
    wanted = len(bot.shard_ids or ()) or bot.shard_count or 1
    return f"{up} of {wanted} shards are connected to Discord." if up < wanted else None


async def _database_trouble(bot: ShardedOkeyBot) -> str | None:
    try:
        await asyncio.wait_for(bot.core.database.ping(), DATABASE_WAIT)
    except StoreError as error:
        return str(error)
    except TimeoutError:
        return f"The database did not answer in {DATABASE_WAIT} s."
    return None


@asynccontextmanager
async def health_server(bot: ShardedOkeyBot, host: str, port: int) -> AsyncIterator[None]:
    async def report(_request: web.Request) -> web.Response:
        troubles = {
            "gateway": _gateway_trouble(bot),
            "calls": REFUSED_TOKEN if bot.chat.api.logged_out else bot.traffic.trouble,
            "database": await _database_trouble(bot),
        }
        cause = " ".join(filter(None, troubles.values()))
        health = {
            "ok": not cause,
            **{part: not trouble for part, trouble in troubles.items()},
            "cause": cause or None,
            "tables": len(bot.core.tables.running),
            "loop_lag_ms": round(bot.core.lag.seconds * 1000),
        }
        return web.json_response(health, status=503 if cause else 200)

    async def metrics(_request: web.Request) -> web.Response:
        return web.Response(body=bot.meters.report(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.router.add_get("/healthz", report)
    app.router.add_get("/metrics", metrics)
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
