"""What a rulebook is made of, and the pages that the games share. A † marks our own choice."""

from typing import NamedTuple

from okeybot.pictures import Example
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, parse_tiles

OKEY = Tile.Y6  # in every picture


class Figure(NamedTuple):
    caption: str
    groups: str  # tiles, with a bar between groups
    good: bool | None = None

    def example(self, _: Translator) -> Example:
        groups = [parse_tiles(group) for group in self.groups.split("|")]
        return Example(_(self.caption), groups, self.good)


class ByHelp(NamedTuple):
    """A point that reads differently at a table without help, where the bot spots nothing."""

    with_help: str
    without_help: str = ""


class RulePage(NamedTuple):
    title: str
    points: tuple[str | ByHelp, ...]
    figures: tuple[Figure, ...]
    lists_house_rules: bool = False

    def points_for(self, assist: bool) -> list[str]:
        """The points that hold at a table with help, or at one without."""
        points = (
            each if isinstance(each, str) else each.with_help if assist else each.without_help
            for each in self.points
        )
        return [each for each in points if each]


def melds_page(after_13: str, *figures: Figure) -> RulePage:
    return RulePage(
        N_("Melds"),
        (
            N_("A **run** is three or more numbers in a row, in one colour."),
            N_("A **set** is one number in three or four different colours."),
            after_13,
        ),
        (
            Figure(N_("Runs"), "R4 R5 R6 | B8 B9 B10 B11", good=True),
            Figure(N_("Sets"), "R7 K7 B7 | R2 K2 B2 Y2", good=True),
            *figures,
        ),
    )


OKEY_PAGE = RulePage(
    N_("The okey"),
    (
        N_("One tile is turned up at the deal: the **indicator**."),
        N_("The next number in its colour is the **okey**, which stands for any tile."),
        N_("A **false joker** is not wild. It plays as the okey's own colour and number."),
    ),
    (
        Figure(N_("Indicator yellow 5, so the okey is yellow 6"), "Y5 | Y6"),
        Figure(N_("The okey stands for any tile"), "R8 Y6 R10 | K3 B3 Y6", good=True),
        Figure(N_("The false joker is a plain yellow 6"), "F Y7 Y8 | R6 K6 F", good=True),
    ),
)


LAST_HAND = N_(
    "If all agree to **Last hand**, the match ends once this hand is played out. "
    "Between hands, one more is dealt. †"
)
WRONG_FINISH = N_("You spot your own finish. A wrong **Finish** is refused, and costs nothing.")


def house_rules_page(figure: Figure) -> RulePage:
    return RulePage(
        N_("House rules"),
        (N_("Under **Options**, the host can choose two or three seats, and these rules."),),
        (figure,),
        lists_house_rules=True,
    )
