"""`/healthz`, for whatever watches over the process."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from okeybot.chat.bot import ShardedOkeyBot
from okeybot.chat.connection import CannotRun
from okeybot.store import StoreError

BEAT = 0.25  # seconds
BEATS_KEPT = 40
DATABASE_WAIT = 2


class Pulse:
    """How late the event loop runs a timer, which is how long any click would have waited."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lags: deque[float] = deque(maxlen=BEATS_KEPT)
        self._beat(self._loop.time())

    @property
    def worst_lag(self) -> float:
        return max(self._lags)

    def stop(self) -> None:
        self._timer.cancel()

    def _beat(self, due: float) -> None:
        now = self._loop.time()
        self._lags.append(max(0, now - due))
        self._timer = self._loop.call_at(now + BEAT, self._beat, now + BEAT)


def _gateway_is_up(bot: ShardedOkeyBot) -> bool:
    return sum(not shard.is_closed() for shard in bot.shards.values()) == bot.shard_count


async def _database_answers(bot: ShardedOkeyBot) -> bool:
    try:
        await asyncio.wait_for(bot.store.ping(), DATABASE_WAIT)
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
            "tables": len(bot.hall),
            "loop_lag_ms": round(pulse.worst_lag * 1000),
        }
        return web.json_response(health, status=200 if health["ok"] else 503)

    app = web.Application()
    app.router.add_get("/healthz", report)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=DATABASE_WAIT)
    await runner.setup()
    pulse = Pulse()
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
        pulse.stop()
        await runner.cleanup()
