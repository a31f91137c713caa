"""The guided hand of 101."""

from okeybot.features.learning.actions import Practise101
from okeybot.features.learning.screens.tutorial.script import (
    NUMBER,
    TABLE,
    Script,
    TutorialStep,
    plays,
)
from okeybot.features.play.screens.yuzbir.actions import GoOut, LayAll, OpenWith, Panel
from okeybot.features.play.screens.yuzbir.moves import pack
from okeybot.solver.yuzbir import Meld
from okeybot.tables import Options
from okeybot.text import N_
from okeybot.tiles import Tile, parse_tiles

OPENING = ("R11 R12 R13", "K10 K11 K12", "R9 B9 Y9", "B1 B2 B3 B4", "R3 K3 Y3")
_MELDS = tuple(Meld(tiles, tiles) for tiles in map(parse_tiles, OPENING))

STEPS = (
    TutorialStep(
        N_(
            "In 101 you lay **melds** on the table: runs like your red 11-12-13, and sets like "
            "your three 3s. Your first lot, the **opening**, must add up to 101, and yours make "
            "88. Whoever starts only throws."
        ),
        plays("throw Y1"),
    ),
    TutorialStep(
        N_(
            "The yellow 5 on the table is the **indicator**. The next number, yellow 6, is the "
            "**okey**, which stands for any tile. Your clover is a **false joker**: it is not "
            "wild, and plays as a plain yellow 6."
        ),
        plays("draw"),
    ),
    TutorialStep(
        N_(
            "Zeytin has opened, and your black 4 and 8 fit that black run. Throwing a tile that "
            "fits the table, or an okey, is a **penalty** of 101, so their buttons are red."
        ),
        plays("throw B7"),
    ),
    TutorialStep(
        N_(
            "You may **Take** the tile on your left only to lay it at once. This red 9 makes a set "
            "with your two 9s: 27 more, and enough to open."
        ),
        plays("take"),
    ),
    TutorialStep(
        N_(
            "Your melds make 115; five pairs would do too. Open as soon as you can: the lowest "
            "score wins, and whoever never opens gets 202."
        ),
        Panel(TABLE, NUMBER, "open"),
    ),
    TutorialStep(
        N_("The bot proposes your best opening. You may change it in the menus first."),
        OpenWith(TABLE, NUMBER, pack(_MELDS, Tile.Y6)),
    ),
    TutorialStep(
        N_(
            "Now that you have opened, you may lay new melds of any worth, and add tiles to "
            "anyone's melds. That is **laying off**."
        ),
        Panel(TABLE, NUMBER, "lay"),
    ),
    TutorialStep(
        N_("Your black tiles go on Zeytin's run: all at once, or one at a time from the menu."),
        LayAll(TABLE, NUMBER),
    ),
    TutorialStep(
        N_(
            "What is left on your rack at the end counts against you: each tile its number, and "
            "an okey 101. So throw the high tiles first from now on."
        ),
        plays("throw Y13"),
    ),
    TutorialStep(
        N_("You cannot lay the left tile. In a real match, such a draw is made for you."),
        plays("draw"),
    ),
    TutorialStep(
        N_(
            "You drew the okey! Held, it counts 101, so your rack counts 118 instead of 17. But it "
            "also completes a meld. **Finishing** is laying all but one tile and throwing that, "
            "and it earns −101."
        ),
        GoOut(TABLE, NUMBER),
    ),
)

SCRIPT = Script(
    Practise101,
    Options.of(game="101", hands=1, bots="easy", hints=False),
    rack="R11 R12 R13  K10 K11 K12  B1 B2 B3 B4  R3 K3 Y3  B9 Y9  R5 R6  K4 F Y13 B7 Y1",
    pile="R1 Y2 Y10  K8  K1 Y4 R9  R2 B8 K2  Y6",
    steps=STEPS,
    openings={2: "K5 K6 K7, R13 K13 B13 Y13, R12 K12 B12 Y12"},
)
