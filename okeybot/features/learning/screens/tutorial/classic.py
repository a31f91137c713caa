"""The guided hand of classic Okey."""

from okeybot.features.learning.actions import Practise
from okeybot.features.learning.screens.tutorial.script import TABLE, Script, TutorialStep, plays
from okeybot.features.play.actions import Sort
from okeybot.tables import Options
from okeybot.tables.person import Sorting
from okeybot.text import N_

STEPS = (
    TutorialStep(
        N_(
            "Be the first with 14 tiles in melds. One kind is the **run**: three or more in a "
            "row of one colour, like your yellow 7, 8 and 9. Whoever starts has a tile to spare."
        ),
        plays("throw Y1"),
    ),
    TutorialStep(
        N_(
            "The yellow 5 in the middle of the table is the **indicator**. The next number, "
            "yellow 6, is this hand's **okey**. Each turn begins with picking up a tile."
        ),
        plays("draw"),
    ),
    TutorialStep(
        N_(
            "You drew the okey! It stands for any tile, such as the red 4 that your red 2, 3 "
            "and 5 lack. Each turn ends with a throw."
        ),
        plays("throw K6"),
    ),
    TutorialStep(
        N_(
            "Instead of drawing, you may take the tile just thrown on your left. This yellow 11 "
            "goes well with your red 11 and blue 11."
        ),
        plays("take"),
    ),
    TutorialStep(
        N_(
            "One number in three or four different colours is a **set**, the other kind of meld. "
            "A new tile's button is green when the tile fits a meld."
        ),
        plays("throw B4"),
    ),
    TutorialStep(
        N_(
            "Your two blue 7s are a **pair**. Seven pairs finish a hand too, for double points, "
            "but pairs and melds never mix. See how many you have."
        ),
        Sort(TABLE, Sorting.PAIRS),
    ),
    TutorialStep(
        N_("Only two, even with the okey. Pairs are worth trying from about five."),
        Sort(TABLE, Sorting.RUNS),
    ),
    TutorialStep(N_("The tile on your left is no use to you this time."), plays("draw")),
    TutorialStep(
        N_(
            "The clover is a **false joker**. It is not wild: it plays as a plain yellow 6, the "
            "okey's own face. That makes your yellow run longer."
        ),
        plays("throw B7"),
    ),
    TutorialStep(
        N_(
            "A run may end in a 1 after the 13, so **12-13-1** is a meld, though 13-1-2 is not. "
            "You hold the black 12 and 13, and look what was thrown."
        ),
        plays("take"),
    ),
    TutorialStep(
        N_("Fourteen tiles are in melds, with one to spare. The bot always spots that for you."),
        plays("finish"),
    ),
)

SCRIPT = Script(
    Practise,
    Options.of(scoring="single", bots="easy", hints=False),
    rack="Y7 Y8 Y9  R2 R3 R5  R11 B11  K12 K13  B7 B7  B4 K6 Y1",
    pile="B1 K9 R8  Y6  Y13 R9 Y11  K8 B5 Y3  F  B2 R7 K1",
    steps=STEPS,
)
