"""The floor for load.py: a bare discord.py bot with no game behind it.

It answers each click with one ready-made rack, a copy of the first that was clicked, and then
sends it again until it has sent as many messages a click as its argument says.
"""

import asyncio
import gc
import io
import os
import random
import sys

import discord
from yarl import URL


class Floor(discord.AutoShardedClient):
    def __init__(self, messages_per_click):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.messages_per_click = messages_per_click
        self.owed = 0
        self.view = None

    async def setup_hook(self):
        _, address, _ = await self.http.get_bot_gateway()
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(address)  # for reconnects

    def copy(self, message):
        self.view = discord.ui.LayoutView.from_message(message, timeout=None)
        self.view.stop()
        self.picture = random.randbytes(message.attachments[0].size)
        for item in self.view.walk_children():
            if isinstance(item, discord.ui.MediaGallery):
                item.items[0].media = "attachment://rack.png"

    def rack(self):
        picture = discord.File(io.BytesIO(self.picture), "rack.png")
        return {"view": self.view, "attachments": [picture]}

    async def on_interaction(self, interaction):
        if not self.view:
            self.copy(interaction.message)
        more, self.owed = divmod(self.owed + self.messages_per_click - 1, 1)
        await interaction.response.edit_message(**self.rack())
        for _ in range(int(more)):
            await asyncio.sleep(1)
            await interaction.edit_original_response(**self.rack())


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["OKEYBOT_API_BASE"]
    gc.freeze()
    Floor(float(sys.argv[1])).run(os.environ["DISCORD_TOKEN"])
