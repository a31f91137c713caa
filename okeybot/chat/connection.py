"""Reaching Discord, and saying in one line why that failed."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from okeybot.chat.transport.faults import Fault, fault_of
from okeybot.settings import Settings

PORTAL = "https://discord.com/developers/applications"
REFUSED_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Get a new one at {PORTAL}, under Bot, with Reset Token."
)
_BAD_TOKEN, _TOO_FEW_SHARDS = 4004, 4011  # the gateway's close codes
_OUR_BUG = "This is a fault in okeybot: please report this line."
_NO_ACCESS = (
    "The bot must be in that server, with View Channel there, and Connect in a voice channel: "
    "open the invite link, and in a private thread mention the bot."
)
_MENDS = {
    10003: "Turn on Developer Mode in Discord, and choose Copy Channel ID on the channel.",
    10004: _NO_ACCESS,
    10014: "Restart `okeybot run`, which uploads the emojis.",
    50001: _NO_ACCESS,
    50013: "Give the bot the invite link's permissions in that channel.",
    50035: _OUR_BUG,
    50083: "Reopen the thread.",
    50240: f"Turn off Activities at {PORTAL}, and delete the app's Entry Point command; "
    "or give okeybot an application of its own.",
    160005: "Unlock the thread.",
}


class CannotRun(Exception):
    """The bot cannot run, and the message gives the mend. A `passing` fault may mend itself."""

    def __init__(self, line: str, *, passing: bool = False) -> None:
        super().__init__(line)
        self.passing = passing


def token_in(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(
            f"DISCORD_TOKEN is not set. Get one at {PORTAL}, under Bot, and put it in .env."
        )
    return settings.token.get_secret_value()


async def find_gateway(client: discord.Client, shards: int | None) -> int:
    """Use the gateway that the API names, for reconnects too. Returns how many shards to run.

    A rate-limit proxy passes the question on, so that only REST calls go through it.
    """
    recommended, address, starts = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = URL(address)
    shards = shards or recommended
    needed = len(getattr(client, "shard_ids", None) or ()) or shards
    if starts["remaining"] < needed:  # going past this limit resets the token
        minutes = starts["reset_after"] // 60_000 + 1
        raise CannotRun(
            f"The bot has used up today's logins to Discord. Start it again in {minutes} min.",
            passing=True,
        )
    return shards


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turn what discord.py and aiohttp raise into a CannotRun."""
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(REFUSED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        raise _closed(closed.code) from None
    except discord.GatewayNotFound:
        raise CannotRun(f"{_host()} named no gateway. Try again later.", passing=True) from None
    except discord.HTTPException as error:
        raise _answered(error, settings) from None
    except (OSError, aiohttp.ClientError) as error:
        raise _unreachable(error, settings) from None


def _host() -> URL:
    return URL(Route.BASE).origin()  # without any password


def _closed(code: int) -> CannotRun:
    if code == _BAD_TOKEN:
        return CannotRun(REFUSED_TOKEN)
    if code == _TOO_FEW_SHARDS:
        return CannotRun("Discord wants more shards. Raise OKEYBOT_SHARDS, or unset it.")
    return CannotRun(f"Discord closed the gateway with code {code}.", passing=True)


def _answered(error: discord.HTTPException, settings: Settings) -> CannotRun:
    status = error.status
    if status == 401:
        return CannotRun(REFUSED_TOKEN)
    if fault_of(error) is Fault.PASSING:
        return CannotRun(f"{_host()} answered {status}. Try again later.", passing=True)
    if error.code:
        return refusal(error, "it")
    # No code, so it was not Discord's API that answered.
    if status == 407:
        return _proxy_refuses(status, settings)
    if status == 404 and settings.api_base:
        return CannotRun(
            f"{_host()} has no Discord API at that path. "
            "Check OKEYBOT_API_BASE, which usually ends in /api/v10."
        )
    return CannotRun(
        f"The way to {_host()} is blocked: something answered {status} in Discord's place. "
        + _about_the_network(settings),
        passing=True,
    )


def refusal(error: discord.HTTPException, what: str) -> CannotRun:
    """Put Discord's refusal of `what` in one line, with its code and the mend."""
    said = " ".join(error.text.split()).rstrip(".")
    line = f"Discord refused {what} with code {error.code}: {said}. {_MENDS.get(error.code, '')}"
    return CannotRun(line.strip())


def _unreachable(error: Exception, settings: Settings) -> CannotRun:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return CannotRun(
                f"This Python does not trust the TLS certificate of {_host()}. With python.org's "
                "macOS build, run Install Certificates.command in its Applications folder. "
                "Elsewhere, check the clock, and install ca-certificates or name your network's "
                "own authority in SSL_CERT_FILE.",
                passing=True,  # a machine may start before its clock is set
            )
        case aiohttp.ClientHttpProxyError(status=status):
            return _proxy_refuses(status, settings)
        case aiohttp.ClientConnectorError(host=host) if host == URL(settings.proxy or "").host:
            return CannotRun(
                f"Cannot reach Discord through the proxy ({type(error).__name__}). "
                "Check OKEYBOT_PROXY.",
                passing=True,
            )
    return CannotRun(
        f"Cannot reach Discord at {_host()} ({type(error).__name__}). "
        + _about_the_network(settings),
        passing=True,
    )


def _proxy_refuses(status: int, settings: Settings) -> CannotRun:
    if status == 407:
        return CannotRun("The proxy wants another name or password. Check OKEYBOT_PROXY.")
    return CannotRun(
        f"The proxy answered {status} for {_host()}. {_about_the_network(settings)}", passing=True
    )


def _about_the_network(settings: Settings) -> str:
    if settings.proxy:
        return "Check that OKEYBOT_PROXY lets this machine through to Discord."
    if settings.api_base:
        return "Check OKEYBOT_API_BASE, and set OKEYBOT_PROXY if this network needs a proxy."
    return "The network is down or blocks Discord. If it has an HTTP proxy, set OKEYBOT_PROXY."
