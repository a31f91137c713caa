"""How to play classic Okey."""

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
            N_("Be the first to have all 14 tiles in **melds**: runs and sets."),
            N_("On your turn, **Draw** from the pile or **Take** the tile thrown on your left."),
            N_("Then tap a tile to throw it. Whoever starts has 15 tiles, and only throws."),
            ByHelp(N_("When your rack is complete, **Finish** lights up."), WRONG_FINISH),
        ),
        (Figure(N_("A complete rack"), "R1 R2 R3 | K7 K8 K9 K10 | R5 K5 B5 | R12 K12 B12 Y12"),),
    ),
    melds_page(
        N_("A run may end in a 1 after the 13, but it stops there."),
        Figure(N_("A 1 after the 13"), "K12 K13 K1", good=True),
        Figure(N_("No 2 after that, and no colour twice in a set"), "K13 K1 K2 | R9 B9 B9", False),
    ),
    OKEY_PAGE,
    RulePage(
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
    RulePage(
        N_("Other ways to play"),
        (
            N_("**Countdown:** all start at 10, 20 or 30. A finish takes 2 from each opponent."),
            N_("When someone reaches 0, the highest score wins. A tie is shared. †"),
            N_("In a countdown, **Show indicator** on your first turn takes 1 from each opponent."),
            N_("**Partners** sit opposite each other and share one score."),
            N_("The host picks these, or a shorter match, in the menu **Game**."),
            LAST_HAND,
        ),
        (Figure(N_("To show, you must hold the indicator's twin"), "Y5 | Y5"),),
    ),
    house_rules_page(Figure(N_("Coloured: red and black indicators double a finish"), "R5 | K9")),
    RulePage(
        N_("Tips"),
        (
            N_("Throw lone tiles first, and keep the okey."),
            N_("Take the left tile when it completes a meld. Otherwise draw."),
            N_("Each tile exists twice. **Discards** shows all that were thrown. †"),
            ByHelp(
                N_("With five pairs or more, try **Sort pairs**."),
                N_("With five pairs or more, try for seven."),
            ),
            ByHelp(N_("**Quick draw** draws for you when the left tile is of no use.")),
            ByHelp(N_("Off turn, tap a tile to have it thrown next, unless the draw helps you.")),
            N_("After a hand, **Review** shows what you could have done better."),
        ),
        (
            Figure(N_("Better: a 4 or a 7 completes it"), "R5 R6", good=True),
            Figure(N_("Worse: only a 6 completes it"), "B5 B7", good=False),
        ),
    ),
)
