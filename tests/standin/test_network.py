"""TLS and the proxy."""

import ssl
from contextlib import nullcontext

import aiohttp
import pytest

from testkit.standin.calling import call
from testkit.standin.gateway import IDENTIFY
from testkit.standin.proxy import Proxy
from testkit.standin.server import StandIn


def trusting(discord):
    context = ssl.create_default_context()
    discord.authority.configure_trust(context)
    return context


async def test_nobody_trusts_the_certificate_until_told_to():
    async with StandIn(tls=True) as discord:
        with pytest.raises(aiohttp.ClientConnectorCertificateError):
            await call(discord, "GET", "/users/@me")
        assert (await call(discord, "GET", "/users/@me", ssl=trusting(discord)))[0] == 200


@pytest.mark.parametrize("tls", [False, True])
@pytest.mark.parametrize("proxied", [False, True])
async def test_calls_and_the_gateway_say_whether_they_came_by_the_proxy(tls, proxied):
    async with (
        StandIn(tls=tls) as discord,
        Proxy(discord, "ada:secret") if proxied else nullcontext() as proxy,
        aiohttp.ClientSession() as session,
    ):
        way = {"proxy": proxy and proxy.url, "ssl": trusting(discord) if tls else True}
        assert (await call(discord, "GET", "/users/@me", **way))[0] == 200
        async with session.ws_connect(discord.gateway.url, **way) as socket:
            await socket.receive()
            await socket.send_json({"op": IDENTIFY, "d": {"token": discord.token, "intents": 1}})
            assert (await socket.receive_json())["t"] == "READY"
            assert discord.gateway.sessions[0].connection.proxied is proxied
        assert [each.proxied for each in discord.calls] == [proxied]


async def test_the_proxy_wants_its_password_and_leads_to_its_own_stand_in_alone(discord):
    async with Proxy(discord, "ada:secret") as proxy, StandIn() as other:
        wrong = proxy.url.replace("secret", "wrong")
        assert (await call(discord, "GET", "/users/@me", proxy=wrong))[0] == 407
        assert (await call(other, "GET", "/users/@me", proxy=proxy.url))[0] == 403
        assert len(proxy.refused) == 2 and not discord.calls and not other.calls
