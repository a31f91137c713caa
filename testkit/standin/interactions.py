"""A command or a click, and the token that comes with it."""

import asyncio
import base64
import math
import secrets
import time

from testkit.standin import errors
from testkit.standin.messages import EPHEMERAL, LOADING, Message
from testkit.standin.world import snowflake

COMMAND, CLICK = 2, 3
REPLY, THINK, ACKNOWLEDGE, UPDATE = 4, 5, 6, 7
ANSWER_WITHIN, TOKEN_LIFE = 3, 15 * 60


class Interaction:
    def __init__(self, discord, user, channel, data, clicked=None):
        self.discord, self.user, self.channel = discord, user, channel
        self.data, self.clicked = data, clicked
        self.id = snowflake()
        self.type = CLICK if clicked else COMMAND
        secret = f"interaction:{self.id}:{secrets.token_hex(64)}"
        self.token = base64.urlsafe_b64encode(secret.encode()).decode().rstrip("=")
        self.at = time.monotonic()
        self.expires_at = self.at + TOKEN_LIFE
        self.answered_at = None
        self.works_from = math.inf  # the token, which waits for an answer
        self.original = None
        self.followups = {}
        self._answered = asyncio.Event()

    @property
    def missed(self):
        """Whether the person saw "This interaction failed"."""
        return self.answered_at is None and time.monotonic() > self.at + ANSWER_WITHIN

    async def answered(self):
        """Waits as long as Discord does, and says whether an answer came."""
        try:
            async with asyncio.timeout(self.at + ANSWER_WITHIN - time.monotonic()):
                await self._answered.wait()
        except TimeoutError:
            pass
        return self.answered_at is not None

    def answer(self, body, files):
        if self.answered_at:
            raise errors.answered_already()
        if self.missed:
            raise errors.unknown_interaction()
        kind = body["type"]
        if kind not in (REPLY, THINK, *((ACKNOWLEDGE, UPDATE) if self.clicked else ())):
            raise errors.invalid("type", "BASE_TYPE_CHOICES", "Value is not one of the choices.")
        try:
            self.original = self._first_message(kind, body.get("data") or {}, files)
        except errors.ApiError as error:
            raise error.within("data") from None
        self.answered_at = time.monotonic()
        self.works_from = self.answered_at + (self.discord.weather.settling if files else 0)
        self._answered.set()
        return {
            "interaction": {
                "id": str(self.id),
                "type": self.type,
                "response_message_id": str(self.original.id),
                "response_message_loading": kind == THINK,
                "response_message_ephemeral": bool(self.original.flags & EPHEMERAL),
            },
            "resource": {"type": kind}
            | ({"message": self.original.json()} if kind in (REPLY, UPDATE) else {}),
        }

    def _first_message(self, kind, data, files):
        if kind == ACKNOWLEDGE:
            return self.clicked
        if kind == UPDATE:
            return self.discord.edit(self.clicked, data, files)
        if kind == THINK:
            return self.discord.post(self._message(data, LOADING))
        return self.discord.post(self._message(data), data, files)

    def follow_up(self, body, files):
        self._check_token()
        if self.original.flags & LOADING:  # the first one replaces "thinking", and is as private
            return self.discord.edit(self.original, body, files)
        message = self.discord.post(self._message(body), body, files)
        self.followups[str(message.id)] = message
        return message

    def message(self, name):
        """A token reaches its own messages and no others."""
        self._check_token()
        if name in ("@original", str(self.original.id)):
            return self.original
        if name not in self.followups:
            raise errors.unknown_message()
        return self.followups[name]

    def _check_token(self):
        if time.monotonic() > self.expires_at:
            raise errors.invalid_token()
        if time.monotonic() < self.works_from:
            raise errors.unknown_webhook()

    def _message(self, body, flags=0):
        """A client shows it as a reply to the first answer, and that to the clicked message."""
        flags |= (body.get("flags") or 0) & EPHEMERAL
        return Message(self.discord, self.channel, flags, self, self.original or self.clicked)

    def metadata(self):
        guild = self.channel.guild
        return {
            "id": str(self.id),
            "type": self.type,
            "user": self.user.json(),
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
        }

    def json(self):
        json = self.metadata() | {
            "application_id": str(self.discord.bot.id),
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel": self.channel.json(),
            "channel_id": str(self.channel.id),
            "locale": self.user.locale,
            "context": 0 if self.channel.guild else 1,
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
        }
        if self.clicked:
            json["message"] = self.clicked.json()
        if guild := self.channel.guild:
            del json["user"]
            json |= {
                "guild_id": str(guild.id),
                "guild_locale": "en-US",
                "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
                "member": self.user.member_json() | {"permissions": str(self.user.permissions)},
            }
        return json
