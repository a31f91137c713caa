"""What Discord knows: users, servers and channels, and what the bot may do in them."""

import itertools
import time
from dataclasses import dataclass, field
from zlib import crc32

from testkit.standin import errors

DISCORD_EPOCH_MS = 1_420_070_400_000
TIMESTAMP = "2026-01-01T00:00:00+00:00"

VIEW_CHANNEL, SEND_MESSAGES, EMBED_LINKS, ATTACH_FILES = 1 << 10, 1 << 11, 1 << 14, 1 << 15
READ_HISTORY, CONNECT, MANAGE_THREADS, SEND_IN_THREADS = 1 << 16, 1 << 20, 1 << 34, 1 << 38
MANAGE_SERVER, CREATE_THREADS, CREATE_EVENTS = 1 << 5, 1 << 35, 1 << 44
# What the invite link asks for
BOT_PERMISSIONS = (
    VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | SEND_IN_THREADS | CONNECT
    | READ_HISTORY | CREATE_THREADS | CREATE_EVENTS
)  # fmt: skip

TEXT_CHANNEL, DM, VOICE, THREAD, PRIVATE_THREAD = 0, 1, 2, 11, 12

_serial = itertools.count()
_last = 0


def snowflake(seconds_ago=0):
    """A new id. It holds the time, by which the bot tells a token's or a message's age."""
    global _last
    _last = max(_last + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
    return _last - (int(seconds_ago * 1000) << 22)


def age_of(number):
    """In seconds."""
    return time.time() - ((number >> 22) + DISCORD_EPOCH_MS) / 1000


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    id: int = field(default_factory=snowflake)
    dms_closed: bool = False
    locale: str = "en-US"
    permissions: int = BOT_PERMISSIONS  # in any channel
    picture: bytes | None = None  # only for a bot that `hurried` runs, whose CDN is ours
    notifications: list = field(default_factory=list)  # the texts on their phone's lock screen

    def json(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": self.picture and f"{crc32(self.picture):032x}",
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
        }


@dataclass(eq=False)
class Guild:
    has_bot: bool = True  # else the app was added for its commands alone
    permissions: int = BOT_PERMISSIONS
    # Servers made one after another are a millisecond apart, and so on neighbouring shards.
    id: int = field(default_factory=lambda: (10**11 + next(_serial)) << 22)
    channels: list = field(default_factory=list)
    members: dict = field(default_factory=dict)  # people, by id
    uploads_limited: bool = False  # by Discord, which then refuses every file

    def shard(self, count):
        return (self.id >> 22) % count

    def brief_json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(self.permissions)}
        return {
            "id": str(self.id),
            "name": "Kahvehane",
            "preferred_locale": "en-US",
            "roles": [everyone],
        }

    def json(self, bot):
        threads = (each for each in self.channels if each.parent and each.joined)
        return self.brief_json() | {
            "unavailable": False,
            "member_count": 1 + len(self.members),
            "members": [bot.member_json()],
            "channels": [each.json() for each in self.channels if not each.parent],
            "threads": [each.json() for each in threads if not each.archived],
        }


@dataclass(eq=False)
class Channel:
    """A server's channel, a thread below `parent`, or the bot's DM with `recipient`."""

    guild: Guild | None = None
    recipient: User | None = None
    kind: int = TEXT_CHANNEL
    parent: "Channel | None" = None
    name: str = "okey"
    id: int = field(default_factory=snowflake)
    owner: User | None = None  # who opened a thread
    allowed: int = 0  # on top of the server's permissions
    denied: int = 0
    forbidden: bool = False  # the bot's permissions were all taken away, with no word to it
    hidden: bool = False  # from the bot alone, which is told that nobody may see it
    joined: bool = True  # False in a private thread that nobody has added the bot to
    archived: bool = False
    locked: bool = False
    awake_for: int = 1440  # minutes, for a thread
    members: set = field(default_factory=set)  # the ids of those who have a thread in their sidebar
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    watchers: list = field(default_factory=list)  # called with each message that changes

    @property
    def permissions(self):
        """The bot's."""
        if self.forbidden or self.hidden:
            return 0
        if self.parent:
            return self.parent.permissions
        usual = self.guild.permissions if self.guild else BOT_PERMISSIONS
        granted = usual & ~self.denied | self.allowed
        return granted if granted & VIEW_CHANNEL else 0

    def require(self, permission, refusal=errors.missing_permissions):
        if not self.permissions & permission:
            raise refusal()

    def check_access(self):
        """For the bot's own token. An interaction's needs no permission."""
        if not self.joined or (self.guild and not self.guild.has_bot):
            raise errors.missing_access()
        self.require(VIEW_CHANNEL, errors.missing_access)
        if self.kind == VOICE:
            self.require(CONNECT, errors.missing_access)

    @property
    def shut(self):
        return self.locked and not self.permissions & MANAGE_THREADS

    def check_thread(self, *, editing, ephemeral):
        """Sending wakes an archived thread, and editing does not."""
        if self.shut and self.archived:
            raise errors.thread_archived(403)
        if self.shut and not ephemeral:
            raise errors.thread_locked()
        if self.archived and editing and not ephemeral:
            raise errors.thread_archived(400)

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.json()]}
        json = {"id": str(self.id), "type": self.kind, "guild_id": str(self.guild.id)}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            return json | {
                "name": self.name,
                "parent_id": str(self.parent.id),
                "owner_id": str((self.owner or self.guild).id),
                "message_count": len(self.messages),
                "member_count": 1,
                "thread_metadata": state
                | {"auto_archive_duration": self.awake_for, "archive_timestamp": TIMESTAMP},
            }
        name, allowed, denied = self.name, self.allowed, self.denied
        if self.hidden:
            name, allowed, denied = "___hidden___", 0, VIEW_CHANNEL
        rights = {"allow": str(allowed), "deny": str(denied)}
        overwrites = [{"id": str(self.guild.id), "type": 0} | rights]
        sound = {"bitrate": 64_000, "user_limit": 0} if self.kind == VOICE else {}
        return json | sound | {"name": name, "position": 0, "permission_overwrites": overwrites}
