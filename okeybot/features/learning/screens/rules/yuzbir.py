"""How to play 101."""

from okeybot.features.learning.screens.rules.pages import (
    LAST_HAND,
    OKEY_PAGE,
    WRONG_FINISH,
    ByHelp,
    Figure,
    RulePage,
    house_rules_page,
    melds_page,
)
from okeybot.text import N_

PAGES = (
    RulePage(
        N_("The aim"),
        (
            N_("Get rid of your 21 tiles by laying them on the table. The lowest score wins."),
            N_("On your turn, **Draw** or **Take**, lay what you can, then throw a tile."),
            N_("First you must **Open**, all at once: melds worth 101 or more, or five pairs. †"),
            ByHelp(
                N_("A tile is worth its number. The bot adds up for you."),
                N_("A tile is worth its number."),
            ),
            N_("When you can lay all but one tile, **Finish** lays them and throws the last."),
            ByHelp("", WRONG_FINISH),
        ),
        (
            Figure(N_("33 + 36 + 34 = 103 points"), "R10 R11 R12 | K12 B12 Y12 | B7 B8 B9 B10"),
            Figure(N_("Five pairs"), "R1 R1 | R8 R8 | K4 K4 | B2 B2 | Y9 Y9"),
        ),
    ),
    melds_page(
        N_("In 101, a run stops at 13."),
        Figure(N_("No 1 after the 13, and no colour twice"), "K12 K13 K1 | R9 B9 B9", False),
    ),
    OKEY_PAGE,
    RulePage(
        N_("After opening"),
        (
            N_("**Lay** new melds, or add tiles to anyone's, even in the turn that you open. †"),
            N_("If you opened with pairs, you lay no new melds."),
            N_("Once anyone has opened with pairs, all who have opened may lay pairs."),
            N_("Hold the tile that an okey on the table stands for? Swap it for the okey."),
            N_("A tile that you **Take** must be laid in that turn, or be put back. †"),
            N_("After **Put back**, you must draw."),
            ByHelp(N_("When you cannot take, the bot draws for you.")),
        ),
        (
            Figure(N_("The red 7 fits this run"), "R4 R5 R6 | R7", good=True),
            Figure(N_("The blue 9 frees this okey"), "B8 Y6 B10 | B9", good=True),
        ),
    ),
    RulePage(
        N_("Scoring"),
        (
            N_("A hand ends when someone throws their last tile, or the pile runs out. †"),
            N_("The finisher gets −101. Whoever never opened gets 202."),
            N_("The others add up their racks, and double that if they opened with pairs."),
            N_("All scores double if the finisher threw an okey last, or opened with pairs."),
            N_("They also double if the finisher laid everything at once, before anyone opened."),
            N_("If all four open with pairs, the hand is void and is dealt again."),
        ),
        (Figure(N_("Left on your rack: 2 + 5 + 13 = 20 points"), "R2 | K5 | B13"),),
    ),
    RulePage(
        N_("Penalties and tips"),
        (
            N_("Throwing an okey, or a tile that fits the table, costs 101."),
            ByHelp(
                N_("The bot marks such tiles, and asks before you throw one."),
                N_("At this table, nothing warns you of it."),
            ),
            N_("Once you have opened, an okey left on your rack at the end costs 101 too."),
            N_("Keep high tiles until you open. After that, throw them first."),
            N_("To sort or arrange your rack, open **My tiles** in the **More…** menu."),
        ),
        (
            Figure(N_("Worth 36 towards your opening"), "K11 K12 K13", good=True),
            Figure(N_("Worth only 6"), "R1 R2 R3", good=False),
        ),
    ),
    RulePage(
        N_("Other ways to play"),
        (
            N_("A match has five hands, unless the host chooses from 1 to 11."),
            LAST_HAND,
            N_("With **rising openings**, you must beat your opponents' best opening. †"),
            N_("**Partners** sit opposite each other and share one score."),
            N_("The finisher's partner pays for no rack, but keeps any penalty for a throw."),
        ),
        (
            Figure(
                N_("Rising: after this opening of 108, you need 109"),
                "R11 R12 R13 | K11 K12 K13 | B11 B12 B13",
            ),
        ),
    ),
    house_rules_page(
        Figure(N_("Side penalty: opened with your 9, so you pay 90"), "B9 | R9 K9 B9")
    ),
)
