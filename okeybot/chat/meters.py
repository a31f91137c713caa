"""Feeds the metrics that only the Discord side knows."""

from collections import Counter
from time import monotonic

import aiohttp
import discord
from cachetools import TTLCache
from prometheus_client import generate_latest

from okeybot import metrics
from okeybot.chat.transport.client import Client
from okeybot.core.core import Core
from okeybot.tables import Stage

_OUTCOMES = {401: "forbidden", 403: "forbidden", 404: "gone", 429: "rate_limited"}


class Meters:
    def __init__(self, client: Client, core: Core) -> None:
        self._core = core
        self._arrivals: TTLCache[str, float] = TTLCache(10_000, 10)  # by interaction
        client.traffic.trace.on_request_end.append(self._ended)
        client.traffic.trace.on_request_exception.insert(0, self._failed)  # the next may raise

    def tapped(self, interaction: discord.Interaction[Client]) -> None:
        metrics.TAPS.labels(interaction.type.name).inc()
        self._arrivals[str(interaction.id)] = monotonic()

    def report(self) -> bytes:
        stages = Counter(table.info.stage for table in self._core.tables.running.values())
        for stage in (Stage.LOBBY, Stage.PLAYING):
            metrics.TABLES.labels(stage.value).set(stages[stage])
        metrics.LOOP_LAG.set(self._core.lag.seconds)
        return generate_latest()

    async def _ended(
        self, _session: object, _request: object, call: aiohttp.TraceRequestEndParams
    ) -> None:
        status = call.response.status
        usual = "ok" if status < 400 else "refused" if status < 500 else "server_error"
        _count(call, _OUTCOMES.get(status, usual))
        answers = status < 400 and call.url.name == "callback"  # /interactions/ID/TOKEN/callback
        if answers and (arrived := self._arrivals.pop(call.url.parts[-3], None)):
            metrics.TAP_TIME.observe(monotonic() - arrived)

    async def _failed(
        self, _session: object, _request: object, call: aiohttp.TraceRequestExceptionParams
    ) -> None:
        _count(call, "no_answer")


def _count(
    call: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams, outcome: str
) -> None:
    metrics.CALLS.labels("bot" if "Authorization" in call.headers else "interaction", outcome).inc()
