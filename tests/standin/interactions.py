"""A command or a click, and the token that comes with it."""

import asyncio
import base64
import secrets
import time

from tests.standin.messages import EPHEMERAL, LOADING, Message, require
from tests.standin.world import BOT_PERMISSIONS, ApiError, snowflake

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
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if self.missed:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if kind in (ACKNOWLEDGE, UPDATE):
            require(self.clicked, "only a click has a message to update")
            if kind == UPDATE:
                self.discord.edit(self.clicked, data, files)
            self.original = self.clicked
        elif kind == THINK:
            self.original = self.discord.post(self._message(data, LOADING))
        else:
            require(kind == REPLY, "unknown callback type")
            self.original = self.discord.post(self._message(data), data, files)
        self.answered_at = time.monotonic()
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
            raise ApiError(404, 10008, "Unknown Message")
        return self.followups[name]

    def _check_token(self):
        if time.monotonic() > self.expires_at:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if not self.answered_at:
            raise ApiError(404, 10015, "Unknown Webhook")

    def _message(self, body, flags=0):
        flags |= (body.get("flags") or 0) & EPHEMERAL
        return Message(self.channel, self.discord.bot, flags, self)

    def metadata(self):
        return {
            "id": str(self.id),
            "type": self.type,
            "user": self.user.json(),
            "authorizing_integration_owners": {},
        }

    def json(self):
        json = self.metadata() | {
            "application_id": str(self.discord.bot.id),
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel": self.channel.json(),
            "channel_id": str(self.channel.id),
            "locale": "en-US",
            "context": 0 if self.channel.guild else 1,
            "app_permissions": str(0 if self.channel.forbidden else BOT_PERMISSIONS),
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
                "member": self.user.member_json(),
            }
        return json
