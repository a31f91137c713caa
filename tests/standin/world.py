"""What Discord knows: users, servers and channels, and how it writes them."""

import itertools
import time
from dataclasses import dataclass, field

DISCORD_EPOCH_MS = 1_420_070_400_000
TIMESTAMP = "2026-01-01T00:00:00+00:00"
BOT_PERMISSIONS = 274877959168  # what the invite link asks for

_serial = itertools.count()
_last = 0


def snowflake():
    """A new id. It holds the time, by which discord.py tells a token's age."""
    global _last
    _last = max(_last + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
    return _last


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    id: int = field(default_factory=snowflake)
    dms_closed: bool = False

    def json(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_json(self):
        return {
            "user": self.json(),
            "roles": [],
            "joined_at": TIMESTAMP,
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str(BOT_PERMISSIONS),
        }


@dataclass(eq=False)
class Guild:
    # Servers made one after another are a millisecond apart, and so on neighbouring shards.
    id: int = field(default_factory=lambda: (10**11 + next(_serial)) << 22)
    channels: list = field(default_factory=list)

    def shard(self, count):
        return (self.id >> 22) % count

    def json(self, bot):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(BOT_PERMISSIONS)}
        return {
            "id": str(self.id),
            "name": "Kahvehane",
            "unavailable": False,
            "preferred_locale": "en-US",
            "member_count": 1,
            "roles": [everyone],
            "members": [bot.member_json()],
            "channels": [channel.json() for channel in self.channels],
        }


@dataclass(eq=False)
class Channel:
    """A server's text channel, or the bot's DM with `recipient`."""

    guild: Guild | None = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    forbidden: bool = False  # the bot's permissions were taken away
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    watchers: list = field(default_factory=list)  # called with each message that changes

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild.id),
            "name": "okey",
            "position": 0,
            "permission_overwrites": [],
        }
