"""How to play: a few illustrated pages for each game."""

from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.parts import Item, Picture, Screen, button, lines, row
from okeybot.chat.screens.context import screens_of
from okeybot.chat.screens.pages import OKEY, Page
from okeybot.chat.screens.words import name_tiles
from okeybot.pictures import examples_picture
from okeybot.rules import GAMES
from okeybot.tables import OPTIONS
from okeybot.text import Translator


def rules_screen(game: str, number: int, _: Translator) -> Screen:
    book = screens_of(game).rulebook
    number = max(0, min(number, len(book) - 1))
    page = book[number]
    footer = _("Page {number} of {pages}", number=number + 1, pages=len(book))
    if any("†" in point for point in page.points):
        footer += " · " + _("† Rules differ on this point, and this is okeybot's choice.")

    def turn(label: str, to: int, style: ButtonStyle) -> Item:
        return button(label, actions.TurnRules(game, to), style, enabled=0 <= to < len(book))

    return Screen(
        lines(
            f"### {_(OPTIONS['game'].choices[game])} · {_(page.title)}",
            *(f"- {_(point)}" for point in page.points),
        ),
        _picture(page, _),
        f"-# {footer}",
        row(
            turn(_("Back"), number - 1, ButtonStyle.secondary),
            turn(_("Next"), number + 1, ButtonStyle.primary),
        ),
        row(
            button(_("Tutorial"), actions.Tutorial(), ButtonStyle.success),
            *(
                button(_(OPTIONS["game"].choices[other]), actions.TurnRules(other, 0))
                for other in GAMES
                if other != game
            ),
        ),
    )


def _picture(page: Page, _: Translator) -> Picture:
    examples = [figure.example(_) for figure in page.figures]
    alt = " ".join(
        f"{each.caption}: {'; '.join(name_tiles(group, OKEY, _) for group in each.groups)}."
        for each in examples
    )
    return Picture("rules.png", examples_picture(examples, OKEY), alt)
