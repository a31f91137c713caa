"""How to play: a few illustrated pages for each game. A † marks a choice of our own."""

from typing import NamedTuple

from discord import ButtonStyle

from okeybot.chat.screens.options import CHOICES
from okeybot.chat.screens.parts import Item, Picture, Screen, action, button, lines, row
from okeybot.chat.screens.words import name_tiles
from okeybot.pictures import Example, examples_picture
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


class Page(NamedTuple):
    title: str
    points: tuple[str, ...]
    figures: tuple[Figure, ...]


def _melds(after_13: str, *figures: Figure) -> Page:
    return Page(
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


_THE_OKEY = Page(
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

_CLASSIC = (
    Page(
        N_("The aim"),
        (
            N_("Be the first to have all 14 tiles in **melds**: runs and sets."),
            N_("On your turn, **Draw** from the pile or **Take** the tile thrown on your left."),
            N_("Then tap a tile to throw it. Whoever starts has 15 tiles, and only throws."),
            N_("When your rack is complete, **Finish** lights up."),
        ),
        (Figure(N_("A complete rack"), "R1 R2 R3 | K7 K8 K9 K10 | R5 K5 B5 | R12 K12 B12 Y12"),),
    ),
    _melds(
        N_("A run may end in a 1 after the 13, but it stops there."),
        Figure(N_("A 1 after the 13"), "K12 K13 K1", good=True),
        Figure(N_("No 2 after that, and no colour twice in a set"), "K13 K1 K2 | R9 B9 B9", False),
    ),
    _THE_OKEY,
    Page(
        N_("Winning"),
        (
            N_("A finish earns 1 point, and the first to 5 wins the race."),
            N_("**Seven pairs** finish too, for double. Pairs and melds never mix."),
            N_("Finishing with an okey as your spare tile doubles it again."),
            N_("If the pile runs out, nobody scores."),
            N_("After 12 takes in a row, the next player must draw. †"),
        ),
        (Figure(N_("Seven pairs"), "R1 R1 | R8 R8 | K4 K4 | K11 K11 | B2 B2 | B9 B9 | Y13 Y6"),),
    ),
    Page(
        N_("Other ways to play"),
        (
            N_("**Countdown:** all start at 10, 20 or 30. A finish takes 2 from each opponent."),
            N_("When someone reaches 0, the highest score wins. A tie is shared. †"),
            N_("In a countdown, **Show indicator** on your first turn takes 1 from each opponent."),
            N_("**Partners** sit opposite each other and share one score."),
        ),
        (Figure(N_("To show, you must hold the indicator's twin"), "Y5 | Y5"),),
    ),
    Page(
        N_("Tips"),
        (
            N_("Throw lone tiles first, and keep the okey."),
            N_("Take the left tile when it completes a meld. Otherwise draw."),
            N_("Each tile exists twice. **Discards** shows all that were thrown. †"),
            N_("With five pairs or more, try **Sort pairs**."),
            N_("After a hand, **Review** shows what you could have done better."),
        ),
        (
            Figure(N_("Better: a 4 or a 7 completes it"), "R5 R6", good=True),
            Figure(N_("Worse: only a 6 completes it"), "B5 B7", good=False),
        ),
    ),
)

_YUZBIR = (
    Page(
        N_("The aim"),
        (
            N_("Get rid of your 21 tiles by laying them on the table. The lowest score wins."),
            N_("On your turn, **Draw** or **Take**, lay what you can, then throw a tile."),
            N_("First you must **Open**, all at once: melds worth 101 or more, or five pairs. †"),
            N_("A tile is worth its number. The bot adds up for you."),
        ),
        (
            Figure(N_("33 + 36 + 34 = 103 points"), "R10 R11 R12 | K12 B12 Y12 | B7 B8 B9 B10"),
            Figure(N_("Five pairs"), "R1 R1 | R8 R8 | K4 K4 | B2 B2 | Y9 Y9"),
        ),
    ),
    _melds(
        N_("In 101, a run stops at 13."),
        Figure(N_("No 1 after the 13, and no colour twice"), "K12 K13 K1 | R9 B9 B9", False),
    ),
    _THE_OKEY,
    Page(
        N_("After opening"),
        (
            N_("**Lay** new melds, or add tiles to anyone's, even in the turn that you open. †"),
            N_("If you opened with pairs, you lay no new melds."),
            N_("Once anyone has opened with pairs, all who have opened may lay pairs."),
            N_("Hold the tile that an okey on the table stands for? Swap it for the okey."),
            N_("A tile that you **Take** must be laid in that turn, or be put back. †"),
        ),
        (
            Figure(N_("The red 7 fits this run"), "R4 R5 R6 | R7", good=True),
            Figure(N_("The blue 9 frees this okey"), "B8 Y6 B10 | B9", good=True),
        ),
    ),
    Page(
        N_("Scoring"),
        (
            N_("A hand ends when someone throws their last tile, or the pile runs out. †"),
            N_("The finisher gets −101. Whoever never opened gets 202."),
            N_("The others add up their racks, and double that if they opened with pairs."),
            N_("All scores double if the finisher threw an okey last, or opened with pairs."),
            N_("They also double if the finisher laid everything at once, before anyone opened."),
        ),
        (Figure(N_("Left on your rack: 2 + 5 + 13 = 20 points"), "R2 | K5 | B13"),),
    ),
    Page(
        N_("Penalties and tips"),
        (
            N_("Throwing an okey, or a tile that fits the table, costs 101. The bot asks first."),
            N_("Once you have opened, an okey left on your rack at the end costs 101 too."),
            N_("Keep high tiles until you open. After that, throw them first."),
            N_("With **rising openings**, you must beat your opponents' best opening. †"),
            N_("**Partners** sit opposite each other and share one score."),
        ),
        (
            Figure(N_("Worth 36 towards your opening"), "K11 K12 K13", good=True),
            Figure(N_("Worth only 6"), "R1 R2 R3", good=False),
        ),
    ),
)

BOOKS = {"classic": _CLASSIC, "101": _YUZBIR}


def rules_screen(game: str, number: int, _: Translator) -> Screen:
    book = BOOKS[game]
    number = max(0, min(number, len(book) - 1))
    page = book[number]
    footer = _("Page {number} of {pages}", number=number + 1, pages=len(book))
    if any("†" in point for point in page.points):
        footer += " · " + _("† Rules differ on this point, and this is okeybot's choice.")

    def turn(label: str, to: int, style: ButtonStyle) -> Item:
        return button(label, action("rules-page", game, to), style, enabled=0 <= to < len(book))

    return Screen(
        lines(
            f"### {_(CHOICES['game'][game])} · {_(page.title)}",
            *(f"- {_(point)}" for point in page.points),
        ),
        _picture(page, _),
        f"-# {footer}",
        row(
            turn(_("Back"), number - 1, ButtonStyle.secondary),
            turn(_("Next"), number + 1, ButtonStyle.primary),
        ),
        row(
            button(_("Tutorial"), action("tutorial"), ButtonStyle.success),
            *(
                button(_(CHOICES["game"][other]), action("rules-page", other, 0))
                for other in BOOKS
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
