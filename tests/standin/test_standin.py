"""The stand-in must be strict, or the tests that lean on it could not fail."""

import asyncio

import aiohttp
import pytest

from tests.standin.messages import COMPONENTS_V2, EPHEMERAL
from tests.standin.people import Person
from tests.standin.server import StandIn
from tests.standin.weather import Fault, Weather

HELLO = {"content": "hello"}


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
def person(discord):
    return Person(discord, discord.add_channel(), "Ayşe")


async def call(discord, method, path, body=None):
    headers = {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.request(
        method, discord.api_base + path, json=body, headers=headers
    ) as reply:
        json = await reply.json() if reply.status != 204 else {}
        return reply.status, json


def command(person):
    return person.discord.interact(person.user, person.channel, {})


async def answer(tap, **data):
    path = f"/interactions/{tap.id}/{tap.token}/callback"
    status, json = await call(tap.discord, "POST", path, {"type": 4, "data": HELLO | data})
    return status, json.get("code")


async def test_an_interaction_is_answered_once_and_within_three_seconds(person):
    prompt, late = command(person), command(person)
    late.at -= 3
    assert await answer(prompt) == (204, None)
    assert await answer(prompt) == (400, 40060)
    assert await answer(late) == (404, 10062)
    assert not await late.answered()


async def test_an_ephemeral_message_is_one_person_s_and_needs_a_live_token(discord, person):
    tap = command(person)
    await answer(tap, flags=EPHEMERAL)
    assert person.messages() == [tap.original]
    assert Person(discord, person.channel, "Can").messages() == []
    by_channel = f"/channels/{person.channel.id}/messages/{tap.original.id}"
    by_token = f"/webhooks/{discord.bot.id}/{tap.token}/messages/@original"
    assert (await call(discord, "PATCH", by_channel, HELLO))[0] == 404
    assert (await call(discord, "PATCH", by_token, HELLO))[0] == 200
    tap.expires_at -= 15 * 60
    assert (await call(discord, "PATCH", by_token, HELLO))[0] == 401


async def test_the_global_limit_spares_interaction_tokens(discord, person):
    discord.limits.overall.seconds = 60  # however slow this machine is
    replies = await asyncio.gather(*(call(discord, "GET", "/users/@me") for _ in range(52)))
    assert [json["global"] for status, json in replies if status == 429] == [True, True]
    assert await answer(command(person)) == (204, None)


async def test_a_nonce_makes_a_dropped_send_safe_to_repeat(discord, person):
    path, body = f"/channels/{person.channel.id}/messages", {"nonce": "1", "enforce_nonce": True}
    discord.weather = Weather(failing=1, faults=(Fault.DROP_AFTER,))
    with pytest.raises(aiohttp.ClientError):
        await call(discord, "POST", path, HELLO | body)
    (sent,) = person.messages()
    discord.weather = Weather()
    assert (await call(discord, "POST", path, HELLO | body))[1]["id"] == str(sent.id)
    assert person.messages() == [sent]


@pytest.mark.parametrize(
    "components",
    [
        [{"type": 10, "content": "x"}] * 41,
        [{"type": 1, "components": [{"type": 2, "custom_id": "twin"}] * 2}],
        [{"type": 1, "components": [{"type": 2, "custom_id": "x", "emoji": {"id": "1"}}]}],
        [{"type": 12, "items": [{"media": {"url": "attachment://never-sent.png"}}]}],
    ],
)
async def test_what_discord_would_refuse_is_refused(discord, person, components):
    body = {"flags": COMPONENTS_V2, "components": components}
    status, json = await call(discord, "POST", f"/channels/{person.channel.id}/messages", body)
    assert (status, json["code"], person.messages()) == (400, 50035, [])
