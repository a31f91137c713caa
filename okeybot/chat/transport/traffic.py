"""Every HTTP request to Discord: its time limit, and whether requests are getting through."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass
from time import monotonic
from types import SimpleNamespace

import aiohttp

LONGEST_REQUEST = 40  # seconds
# An outage is this many failures in a row, over this many seconds, the last of them this recent.
FAILURES, LASTING, RECENT = 3, 10, 90


@dataclass
class _Failures:
    since: float
    last: float = 0
    count: int = 0
    cause: str = ""


class Traffic:
    """Limits the time of each HTTP request, and keeps track of failures.

    The time limit covers a request on the wire, and never discord.py's waits between tries.

    A task that is cancelled while it waits out a global 429 would block all later calls for good.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._start)
        self.trace.on_request_end.append(self._end)
        self.trace.on_request_exception.append(self._fail)
        # By whether the bot's own token is used: either kind of call can fail alone.
        self._failures: dict[bool, _Failures] = {}
        self._barred_until = 0.0

    @property
    def trouble(self) -> str | None:
        now = monotonic()
        if now < self._barred_until:
            return f"Discord's global rate limit bars calls for {self._barred_until - now:.0f} s."
        for run in self._failures.values():
            if run.count >= FAILURES and now - run.since >= LASTING and now - run.last < RECENT:
                return f"The last {run.count} calls to Discord failed ({run.cause})."
        return None

    async def _start(self, _session: object, request: SimpleNamespace, _params: object) -> None:
        request.limit = AsyncExitStack()
        await request.limit.enter_async_context(asyncio.timeout(LONGEST_REQUEST))

    async def _end(
        self, _session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        await request.limit.aclose()
        status, headers = params.response.status, params.response.headers
        if status == 429 and headers.get("X-RateLimit-Global"):
            if (wait := float(headers.get("Retry-After", 0))) >= LASTING:
                self._barred_until = monotonic() + wait
        # Discord's own 429s carry Via. One without it is a ban of this address.
        elif status >= 500 or (status == 429 and "Via" not in headers):
            self._note("Authorization" in params.headers, f"HTTP {status}")
        else:
            self._failures.pop("Authorization" in params.headers, None)

    async def _fail(
        self,
        _session: object,
        request: SimpleNamespace,
        params: aiohttp.TraceRequestExceptionParams,
    ) -> None:
        error, own_token = params.exception, "Authorization" in params.headers
        try:
            await request.limit.__aexit__(type(error), error, error.__traceback__)
        except TimeoutError:
            self._note(own_token, "no answer")
            raise
        if isinstance(error, Exception):
            self._note(own_token, type(error).__name__)

    def _note(self, own_token: bool, cause: str) -> None:
        run = self._failures.setdefault(own_token, _Failures(monotonic()))
        run.last, run.count, run.cause = monotonic(), run.count + 1, cause
