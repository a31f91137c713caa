"""What this feature's buttons ask for."""

from okeybot.chat.codec import Action
from okeybot.features.lobby.actions import QuickJoin


class JoinFromBoard(QuickJoin, word="board-join"):
    """Quick join from the board. Its own word tells a board from a channel's other messages."""


class PostBoard(Action, word="board-post"): ...


class RemoveBoard(Action, word="board-remove"): ...
