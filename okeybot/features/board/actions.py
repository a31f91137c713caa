"""What this feature's buttons ask for."""

from okeybot.chat.codec import Action
from okeybot.features.lobby.actions import QuickJoin


class JoinFromBoard(QuickJoin, word="board-join"):
    """Quick join, under a word by which a board is known among a channel's messages."""


class PostBoard(Action, word="board-post"): ...


class RemoveBoard(Action, word="board-remove"): ...
