"""Each game's part of the screens, by the game's name."""

from okeybot.chat.screens.classic import ClassicGame
from okeybot.chat.screens.desk import Game
from okeybot.chat.screens.yuzbir import YuzbirGame

GAME_SCREENS: dict[str, Game] = {"classic": ClassicGame(), "101": YuzbirGame()}
