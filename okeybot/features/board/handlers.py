"""A manager's say over the board."""

import discord

from okeybot.chat.actions import SetUpBoard
from okeybot.chat.codec import Action
from okeybot.chat.context import Chat
from okeybot.chat.feature import Proceed, handles, wraps
from okeybot.chat.tap import Tap
from okeybot.features.board.actions import PostBoard, RemoveBoard
from okeybot.features.board.boards import Boards
from okeybot.features.board.channels import board_channel
from okeybot.features.board.screens import set_up_screen
from okeybot.features.board.store import BoardStore
from okeybot.rules import Refusal
from okeybot.text import N_

NOT_IN_A_THREAD = N_("The board cannot live in a thread: post it from a channel.")


class BoardHandlers:
    def __init__(self, chat: Chat, store: BoardStore, boards: Boards) -> None:
        self._client, self._preferences = chat.api.client, chat.core.preferences
        self._store, self._boards = store, boards

    @wraps
    async def look_after(self, action: Action, tap: Tap, proceed: Proceed) -> None:
        """Look at a server's board after any tap there, so that no feature need report to it."""
        await proceed()
        self._boards.look_soon(tap.server_id)

    @handles
    async def set_up(self, action: SetUpBoard, tap: Tap) -> None:
        board = await self._store.get(tap.managed_server())
        await tap.edit_screen(set_up_screen, board, await self._channel(tap))

    @handles
    async def post(self, action: PostBoard, tap: Tap) -> None:
        server_id, channel_id = tap.managed_server(), await self._channel(tap)
        if channel_id == tap.channel_id and isinstance(tap.interaction.channel, discord.Thread):
            raise Refusal(NOT_IN_A_THREAD)
        await tap.allow_post(server_id, channel_id)
        await self._boards.turn_on(server_id, channel_id, tap.translator.language)
        await self.set_up(SetUpBoard(), tap)

    @handles
    async def remove(self, action: RemoveBoard, tap: Tap) -> None:
        await self._boards.turn_off(tap.managed_server())
        await self.set_up(SetUpBoard(), tap)

    async def _channel(self, tap: Tap) -> int:
        server = await self._preferences.of_server(tap.server_id)
        return board_channel(self._client, server, tap.channel_id)
