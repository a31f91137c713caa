"""The stand-in must be strict, or the tests that lean on it could not fail."""

import asyncio

import aiohttp
import pytest
from discord import HTTPException, Object

from testkit.standin import errors
from testkit.standin.calling import HELLO, answer, call, code, command
from testkit.standin.messages import EPHEMERAL
from testkit.standin.people import Person
from testkit.standin.process import until
from testkit.standin.weather import Fault, Weather

BUTTON = [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "x", "label": "Join"}]}]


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


async def test_a_long_global_limit_names_its_wait(discord, person):
    discord.limits.overall.shut(64)
    status, reply = await call(discord, "GET", "/users/@me")
    assert (status, reply["global"]) == (429, True) and 40 < reply["retry_after"] < 64.01
    assert await answer(command(person)) == (204, None)
    discord.limits.overall.shut(0)
    assert (await call(discord, "GET", "/users/@me"))[0] == 200


@pytest.mark.parametrize(("age", "last"), [(3500, (200, None)), (3601, (429, 30046))])
async def test_edits_to_an_old_message_have_a_limit_of_their_own(discord, person, age, last):
    discord.backdating, path = age, f"/channels/{person.channel.id}/messages"
    _, sent = await call(discord, "POST", path, HELLO)
    edits = [await call(discord, "PATCH", f"{path}/{sent['id']}", HELLO) for _ in range(4)]
    assert [(status, reply.get("code")) for status, reply in edits] == [(200, None)] * 3 + [last]


async def test_a_planned_refusal_meets_its_route_so_many_times(discord, person, client):
    discord.weather.refuse(errors.dms_too_fast(), "open_dm", times=2)
    discord.weather.refuse(errors.invalid("components.1.label"), when=lambda call: call.files)
    path = f"/channels/{person.channel.id}/messages"
    for _ in range(2):
        with pytest.raises(HTTPException, match="40003"):
            await client.create_dm(Object(person.user.id))
    assert (await client.create_dm(Object(person.user.id))).id == person.dm.id
    assert await code(discord, "POST", path, HELLO) is None
    assert await code(discord, "POST", path, HELLO, file=b"png") == 50035
    assert "components.1.label" in discord.calls[-1].error
    assert not discord.calls[-1].malformed and not discord.weather.refusals


async def test_a_slow_answer_counts_before_its_token_works(discord, person):
    discord.weather, tap = Weather(settling=60), command(person)
    upload = asyncio.create_task(answer(tap, file=b"png"))
    await until(lambda: tap.answered_at)
    upload.cancel()
    original = f"/webhooks/{discord.bot.id}/{tap.token}/messages/@original"
    assert await answer(tap, kind=5) == (400, 40060)
    assert await code(discord, "PATCH", original, HELLO) == 10015
    tap.works_from -= 60
    assert await code(discord, "PATCH", original, HELLO) is None


async def test_a_reply_to_a_click_is_orphaned_when_the_clicked_message_goes(discord, person):
    first = command(person)
    await answer(first, flags=EPHEMERAL, components=BUTTON)
    tap = person.click(first.original, first.original.button("Join"))
    await answer(tap, kind=6)
    hook = f"/webhooks/{discord.bot.id}/{tap.token}"
    await call(discord, "POST", hook, HELLO | {"flags": EPHEMERAL})
    reply = person.messages()[0]
    assert reply.replies_to is first.original and not reply.orphaned
    await call(discord, "DELETE", f"{hook}/messages/@original")
    assert reply.orphaned and reply.json()["referenced_message"] is None


async def test_a_double_tap_is_two_interactions_on_one_screen(discord, person):
    lobby = command(person)
    await answer(lobby, components=BUTTON)
    first, second = await person.double_click(lobby.original, lobby.original.button("Join"), 0.02)
    assert first.data == second.data and first.token != second.token
    assert second.at - first.at >= 0.019
