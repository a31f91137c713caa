"""Discord's errors, sorted by what can be done about them."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

import aiohttp
import discord

from okeybot.db.errors import StoreError
from okeybot.text import N_

log = logging.getLogger(__name__)

WENT_WRONG = N_("Something went wrong on my side: try again, or use `/okey rack`.")


class Fault(Enum):
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    THREAD_SHUT = auto()  # sending unarchives a thread, editing does not
    EMOJI_GONE = auto()
    MALFORMED = auto()  # Discord will never take this screen
    BLOCKED = auto()  # by a limit or a filter, which may let a plainer screen through
    DMS_TOO_FAST = auto()
    TOKEN_DEAD = auto()
    ANSWERED = auto()
    FORBIDDEN = auto()  # never repeated: too many of these ban the address
    LOGGED_OUT = auto()
    PASSING = auto()
    BUG = auto()


SPOILS_TOKEN = (
    Fault.TOKEN_DEAD, Fault.ANSWERED, Fault.FORBIDDEN, Fault.CHANNEL_GONE, Fault.THREAD_SHUT,
)  # fmt: skip


class TokenDead(Exception):
    """An interaction's token has expired, or Discord has refused it."""


class LoggedOut(Exception):
    """Discord has refused the bot's own token."""


BLOCKS = {
    400001: N_("Discord has limited uploads in this server, so there are no pictures or files."),
    20009: N_("Discord's filter for explicit content blocked this, so here is a plainer version."),
    200000: N_("This server's AutoMod blocked this, so here is a plainer version."),
    240000: N_("Discord's filter for harmful links blocked this, so here is a plainer version."),
}
_BY_CODE = {
    **dict.fromkeys(BLOCKS, Fault.BLOCKED),
    10003: Fault.CHANNEL_GONE,
    10008: Fault.MESSAGE_GONE,
    50083: Fault.THREAD_SHUT,
    160005: Fault.THREAD_SHUT,
    10014: Fault.EMOJI_GONE,
    10015: Fault.TOKEN_DEAD,
    50027: Fault.TOKEN_DEAD,
    10062: Fault.TOKEN_DEAD,
    40060: Fault.ANSWERED,
    40003: Fault.DMS_TOO_FAST,
    50007: Fault.FORBIDDEN,
    50278: Fault.FORBIDDEN,
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
}


def fault_of(error: Exception) -> Fault:
    match error:
        case discord.HTTPException(code=code) if code in _BY_CODE:
            return _BY_CODE[code]
        case discord.HTTPException(code=50035) if any("emoji" in each for each in fields_of(error)):
            return Fault.EMOJI_GONE
        case discord.HTTPException(code=50035):
            return Fault.MALFORMED
        case discord.HTTPException(status=403):
            return Fault.FORBIDDEN
        case discord.HTTPException(status=401) | TokenDead():
            return Fault.TOKEN_DEAD
        case discord.HTTPException(status=status) if status in (408, 429) or status >= 500:
            return Fault.PASSING
        case OSError() | aiohttp.ClientError() | discord.RateLimited() | StoreError():
            return Fault.PASSING
        case LoggedOut():
            return Fault.LOGGED_OUT
    return Fault.BUG


def why_blocked(error: Exception) -> str | None:
    """The sentence that names the limit or filter which blocked a message, if one did."""
    return BLOCKS.get(error.code) if isinstance(error, discord.HTTPException) else None


def fields_of(error: discord.HTTPException) -> list[str]:
    """The fields that Discord refused. discord.py gives them only as "In a.0.b: reason" lines."""
    return re.findall(r"^In (\S+):", error.text, re.MULTILINE)


def describe(error: Exception) -> str:
    """An error in words for a log. Its own text may hold a token, or a piece of a screen."""
    if isinstance(error, discord.HTTPException):
        fields = "".join(f", in {field}" for field in fields_of(error))
        return f"HTTP {error.status}, code {error.code}{fields}"
    return type(error).__name__


@contextmanager
def best_effort(otherwise: str, level: int = logging.INFO) -> Iterator[None]:
    """Log a failed call to Discord and go on. A bug of ours is still raised."""
    try:
        yield
    except Exception as error:
        if fault_of(error) is Fault.BUG and not isinstance(error, discord.HTTPException):
            raise
        log.log(level, "%s: %s", otherwise, describe(error))
