"""A call's way through the stand-in: limits, weather, its route, and the record."""

import asyncio
import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from testkit.standin.errors import INVALID_FORM, ApiError, TooLarge, unauthorized
from testkit.standin.limits import RateLimited
from testkit.standin.weather import Fault

ERRORS = {Fault.ERROR_500: 500, Fault.ERROR_503: 503}


@dataclass(slots=True)
class Call:
    """`body` and `files` are let go once the call is answered. `status` is None if it never is."""

    at: float
    method: str
    path: str
    route: str  # the handler's name
    by_token: bool  # an interaction's, so outside the global limit
    query: dict
    body: object
    files: list  # (name, bytes)
    fault: Fault | None
    proxied: bool
    status: int | None = None
    code: int | None = None  # Discord's own, of a refusal
    error: str | None = None  # Discord's message and the fields that it names, or a 429's scope
    malformed: bool = False  # through the bot's own fault, not by a test's plan


def read_body(request, raw):
    """The JSON and the files. Split by hand: aiohttp's reader costs more than all the rest."""
    if request.content_type != "multipart/form-data":
        return json.loads(raw) if raw else {}, []
    body, files = {}, []
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    for part in raw.split(b"--" + boundary.encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        if name := re.search(rb'filename="(.*?)"', head):
            files.append((name[1].decode(), content.removesuffix(b"\r\n")))
        else:
            body = json.loads(content)
    return body, files


def respond(status, data, headers):
    # discord.py wants this very content type, and takes a 429 without Via for a ban.
    headers = headers | {"Content-Type": "application/json", "Via": "1.1 google"}
    if data is None:
        return web.Response(status=204)
    return web.Response(status=status, body=json.dumps(data).encode(), headers=headers)


async def serve(discord, handler, request):
    try:
        body, files = read_body(request, await request.read())
    except ConnectionError:  # the bot was killed in mid-upload
        return web.Response(status=400)
    values, weather = request.match_info, discord.weather
    call = Call(
        time.monotonic(), request.method, request.path, handler.__name__, "token" in values,
        request.query, body, files, weather.fault(request.path), discord.came_by_proxy(request),
    )  # fmt: skip
    discord.calls.append(call)
    bucket = discord.limits.bucket_for(request.method, values)
    headers = {}
    try:
        admit(discord, call, request, bucket)
        if wait := weather.wait(bool(files)):
            await asyncio.sleep(wait)
        status, data = 200, perform(discord, call, handler, values)
        if files and call.route == "answer" and weather.settling:
            await asyncio.sleep(weather.settling)
    except RateLimited as limited:
        status, data, headers = 429, limited.json(), limited.headers()
        call.code, call.error = limited.code, limited.scope
    except ApiError as error:
        status, data = error.status, error.json()
        call.code, call.error = error.code, str(error)
    call.body = call.files = call.query = None
    if call.fault in (Fault.DROP_BEFORE, Fault.DROP_AFTER):
        if request.transport:
            request.transport.abort()
    else:
        call.status = status
    return respond(status, data, headers | (bucket.headers() if bucket else {}))


def admit(discord, call, request, bucket):
    if not call.by_token:
        if request.headers.get("Authorization") != f"Bot {discord.token}":
            raise unauthorized()
        discord.limits.overall.take()
    if bucket:
        bucket.take()
    if call.fault is Fault.RATE_LIMIT:
        raise RateLimited(0.3, "shared")


def perform(discord, call, handler, values):
    if call.fault in ERRORS or call.fault is Fault.DROP_BEFORE:
        raise ApiError(ERRORS.get(call.fault, 500), 0, "Server error")
    if refusal := discord.weather.refusal_for(call):
        raise refusal.with_traceback(None)
    try:
        data = handler(discord, call, **values)
    except ApiError as error:
        call.malformed = error.code == INVALID_FORM or isinstance(error, TooLarge)
        raise
    if call.fault is Fault.ERROR_AFTER:
        raise ApiError(502, 0, "Bad gateway")
    return data
