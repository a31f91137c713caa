"""The bot's one greeting to a server that has added it."""

from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.messages.calls import notify
from okeybot.core.subscriber import Subscriber
from okeybot.features.board.channels import hello_channel
from okeybot.features.board.screens import hello_screen
from okeybot.features.board.store import BoardStore
from okeybot.text import translator


class Hello(Subscriber):
    def __init__(self, chat: Chat, store: BoardStore) -> None:
        self._chat, self._store = chat, store

    async def joined_server(self, server_id: int) -> None:
        await self._chat.scheduler.run((self, server_id), partial(self._greet, server_id))

    async def _greet(self, server_id: int) -> None:
        api = self._chat.api
        guild = api.client.get_guild(server_id)
        if not (guild and (channel_id := hello_channel(api.client, guild))):
            return
        server = await self._chat.core.preferences.of_server(server_id)
        screen = hello_screen(translator(server.language or guild.preferred_locale.value))
        if await self._store.claim_greeting(server_id):
            await notify(api, channel_id, screen, [], urgent=False)
