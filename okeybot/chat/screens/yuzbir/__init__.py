"""101 Okey's part of the screens."""

from okeybot.chat.screens.yuzbir.game import YuzbirGame

__all__ = ["YuzbirGame"]
