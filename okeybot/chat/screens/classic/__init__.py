"""The part of the screens that is particular to classic Okey."""

from okeybot.chat.screens.classic.game import ClassicGame

SCREENS = ClassicGame()
