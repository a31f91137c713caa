"""Samples of the rule pages, the tutorials and the review."""

from dataclasses import replace

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.learning.screens.review import review_screen
from okeybot.features.learning.screens.rules.screen import RULEBOOKS, rules_screen
from okeybot.features.learning.screens.tutorial.screen import SCRIPTS, tutorial_screen
from okeybot.features.learning.service import Findings, HandReview
from okeybot.players import Fortune, review
from okeybot.rules import parse_move
from testkit.scenes import ADA, BORA, CAN, DENIZ, new_lobby

EMOJIS = TileEmojis()
CHANCES = 0.34, 0.38, 0.21, 0.3, 0.46, 0.41, 0.58, 0.0


def reviewed(game, throws, _, fortune=None):
    """A review of throws, each made instead of what that step of the tutorial asks."""
    script = SCRIPTS[game]
    made = [(script.view(step), parse_move(f"throw {tile}")) for step, tile in throws.items()]
    info = new_lobby(ADA, BORA, CAN, DENIZ, game=game).info
    return HandReview(info, 3, Findings(review(made, _), fortune))


def samples(_):
    screens = {}
    for game, pages in RULEBOOKS.items():
        for number in range(len(pages)):
            screens[f"scrolls: {game} rules {number + 1}"] = rules_screen(game, number, None, _)
        info = new_lobby(ADA, game=game, assist=False, side_penalty=True, coloured=True).info
        screens[f"scrolls: {game} rules at a table"] = rules_screen(game, 0, info, _)
    for game, script in SCRIPTS.items():
        for step in range(len(script.steps)):
            name = f"{'scrolls: list ' * (game == '101')}{game} tutorial {step + 1}"
            screens[name] = tutorial_screen(script.tap(step), ADA.name, EMOJIS, _)
        last = script.tap(step, action=script.steps[step].task)
        screens[f"{game} tutorial won"] = tutorial_screen(last, ADA.name, EMOJIS, _)
    slips = reviewed("classic", {2: "Y8", 4: "Y6"}, _, Fortune(CHANCES, 0.25, -0.19))
    for name, shown, page in (
        ("review of the costliest decision", replace(slips, earlier=True), 0),
        ("review of another decision", slips, 1),
        ("review of the chances", slips, 2),
        ("review without a slip", reviewed("classic", {}, _, Fortune(CHANCES, 0.25, 0)), 0),
        ("review of 101", reviewed("101", {0: "R12", 2: "K8"}, _), 0),
        ("review of 101 without a slip", reviewed("101", {}, _), 0),
    ):
        screens[name] = review_screen(shown, page, EMOJIS, _)
    return screens
