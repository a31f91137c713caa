"""Bare calls to the stand-in, for its own tests."""

import json

import aiohttp

HELLO = {"content": "hello"}


async def call(discord, method, path, body=None, *, file=None, **options):
    if file is None:
        options["json"] = body
    else:
        form = options["data"] = aiohttp.FormData({"payload_json": json.dumps(body)})
        form.add_field("files[0]", file, filename="rack.png")
    headers = {"Authorization": f"Bot {discord.token}"}
    async with (
        aiohttp.ClientSession(headers=headers) as session,
        session.request(method, discord.api_base + path, **options) as reply,
    ):
        return reply.status, await reply.json(content_type=None) or {}


async def code(discord, method, path, body=None, **options):
    """Discord's code for a refusal, or None."""
    return (await call(discord, method, path, body, **options))[1].get("code")


def command(person):
    return person.discord.interact(person.user, person.channel, {})


async def answer(tap, *, kind=4, file=None, **data):
    path, body = (
        f"/interactions/{tap.id}/{tap.token}/callback",
        {"type": kind, "data": HELLO | data},
    )
    status, reply = await call(tap.discord, "POST", path, body, file=file)
    return status, reply.get("code")
