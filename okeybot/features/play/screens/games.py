"""Each game's part of the screens, by the game's name."""

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.play.screens.classic import ClassicGame
from okeybot.features.play.screens.rack_context import GameScreens, RackContext, Viewing
from okeybot.features.play.screens.yuzbir.game import YuzbirGame
from okeybot.rules import SeatView
from okeybot.tables import Scene
from okeybot.text import Translator

SCREENS: dict[str, GameScreens] = {"classic": ClassicGame(), "101": YuzbirGame()}


def rack_context(
    scene: Scene[SeatView], emojis: TileEmojis, _: Translator, viewing: Viewing | None = None
) -> RackContext:
    return RackContext(SCREENS[scene.view.rules.game], scene, emojis, _, viewing or Viewing())
