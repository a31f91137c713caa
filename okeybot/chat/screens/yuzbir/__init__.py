"""The part of the screens that is particular to 101."""

from okeybot.chat.screens.yuzbir.game import YuzbirGame

SCREENS = YuzbirGame()
