"""Reaching Discord, and saying in one line why that failed."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from okeybot.chat.permissions import NEEDED
from okeybot.settings import Settings

PORTAL = "https://discord.com/developers/applications"
REFUSED_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Get a new one at {PORTAL}, under Bot, with Reset Token."
)
_BAD_TOKEN, _TOO_FEW_SHARDS = 4004, 4011  # the gateway's close codes


class CannotRun(Exception):
    """What keeps the bot from running, and how to mend it. A passing one may mend itself."""

    def __init__(self, line: str, *, passing: bool = False) -> None:
        super().__init__(line)
        self.passing = passing


def token_in(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(
            f"DISCORD_TOKEN is not set. Get one at {PORTAL}, under Bot, and put it in .env."
        )
    return settings.token.get_secret_value()


def point_at_api(settings: Settings) -> None:
    """Before any client is made. discord.py keeps these for the whole process."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no voice
    if settings.api_base:
        Route.BASE = settings.api_base


async def find_gateway(client: discord.Client, shards: int | None) -> int:
    """Use the gateway that the API names, for reconnects too. Returns how many shards to run.

    A rate-limit proxy passes the question on, so that only REST calls go through it.
    """
    recommended, address, starts = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = URL(address)
    shards = shards or recommended
    if starts["remaining"] < shards:  # going past this limit resets the token
        minutes = starts["reset_after"] // 60_000 + 1
        raise CannotRun(
            f"The bot has used up today's logins to Discord. Start it again in {minutes} min.",
            passing=True,
        )
    return shards


def invite_link(client: discord.Client) -> str:
    assert client.application_id, "known once logged in"
    return discord.utils.oauth_url(client.application_id, permissions=NEEDED)


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turns what discord.py and aiohttp raise into a CannotRun."""
    host = URL(Route.BASE).origin()  # without any password
    check = "Check OKEYBOT_API_BASE." if settings.api_base else "Check this machine's network."
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(REFUSED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise CannotRun(REFUSED_TOKEN) from None
        if closed.code == _TOO_FEW_SHARDS:
            raise CannotRun(
                "Discord wants more shards. Raise OKEYBOT_SHARDS, or unset it."
            ) from None
        raise CannotRun(
            f"Discord closed the gateway with code {closed.code}.", passing=True
        ) from None
    except discord.GatewayNotFound:
        raise CannotRun(f"{host} named no gateway. Try again later.", passing=True) from None
    except discord.HTTPException as error:
        if error.status == 404 and settings.api_base:
            raise CannotRun(
                f"{host} has no Discord API at that path. "
                "Check OKEYBOT_API_BASE, which usually ends in /api/v10."
            ) from None
        raise CannotRun(f"{host} answered {error.status}. Try again later.", passing=True) from None
    except (OSError, aiohttp.ClientError) as error:
        kind = type(error).__name__
        raise CannotRun(f"Cannot reach Discord at {host} ({kind}). {check}", passing=True) from None
