"""A tap that another process has acknowledged and passed on as plain values."""

from types import SimpleNamespace
from typing import Any, cast

import discord

from okeybot.chat.codec import Action
from okeybot.chat.transport.client import Client

_ORIGINAL = cast(int, "@original")  # Discord takes this in place of a message's id


def pack(interaction: discord.Interaction[Client], action: Action) -> dict[str, Any]:
    message, data = interaction.message, dict(interaction.data or {})
    return {
        "action": str(action),
        "id": interaction.id,
        "token": interaction.token,
        "data": {name: value for name, value in data.items() if name != "resolved"},
        "user": {"id": interaction.user.id, "display_name": interaction.user.display_name},
        "place": [interaction.guild_id, interaction.channel_id],
        "locale": str(interaction.locale),
        "message": message and [message.id, message.flags.ephemeral],
        "permissions": [interaction.permissions.value, interaction.app_permissions.value],
    }


class ForwardedInteraction:
    """The part of an Interaction that a Tap uses. discord.py makes real ones only from a gateway.

    What is left to do after an acknowledgement, the token's webhook can do.
    """

    guild = channel = None  # they are in the other process's cache

    def __init__(self, client: Client, packed: dict[str, Any]) -> None:
        assert client.application_id, "known once logged in"
        self.client, self.id, self.data = client, packed["id"], packed["data"]
        self.custom_id = self.data.get("custom_id")
        self.user, self.locale = SimpleNamespace(**packed["user"]), packed["locale"]
        self.guild_id, self.channel_id = packed["place"]
        self.permissions, self.app_permissions = map(discord.Permissions, packed["permissions"])
        self.message = None
        if packed["message"]:
            message_id, ephemeral = packed["message"]
            flags = SimpleNamespace(ephemeral=ephemeral)
            self.message = SimpleNamespace(id=message_id, flags=flags)
        # The first answer has been given, so only `defer` can be asked for.
        self.response = SimpleNamespace(
            is_done=lambda: True, defer=self._done_already, edit_message=None, send_message=None
        )
        hook = discord.Webhook.partial(client.application_id, packed["token"], client=client)
        hook.type, hook.proxy = discord.WebhookType.application, client.http.proxy
        self.followup = hook

    async def edit_original_response(self, **message: Any) -> discord.WebhookMessage:
        return await self.followup.edit_message(_ORIGINAL, **message)

    async def delete_original_response(self) -> None:
        await self.followup.delete_message(_ORIGINAL)

    async def _done_already(self, **_how: bool) -> None: ...
