"""Each game's part of the screens, by the game's name."""

from okeybot.chat.screens.classic import ClassicGame
from okeybot.chat.screens.desk import Game

GAME_SCREENS: dict[str, Game] = {"classic": ClassicGame()}
