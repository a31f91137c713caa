"""Whether a match is rated, and when a rating is settled."""

from okeybot.features.scores.model.ratings import (
    PROVING_MATCHES,
    PROVING_RIVALS,
    Unrated,
    why_unrated,
)
from okeybot.tables import TableInfo
from okeybot.text import N_, Translator

RATED = {
    None: N_("This match will be rated."),
    Unrated.NO_SERVER: N_("Not rated: ratings belong to a server."),
    Unrated.OWN_BOARD: N_("Not rated: it has a board of its own."),
    Unrated.SINGLE: N_("Not rated: a single hand is not a match."),
    Unrated.ALONE: N_("Not rated: that takes two people."),
    Unrated.ONE_SIDE: N_("Not rated: all the people are on one side."),
    Unrated.HINTS: N_("Not rated: hints are on."),
}


def tell_rated(info: TableInfo, _: Translator) -> str:
    return _(RATED[why_unrated(info)])


def tell_provisional(_: Translator) -> str:
    return _(
        "Provisional, and off the board, until {matches} rated matches against at least "
        "{people} different people.",
        matches=PROVING_MATCHES,
        people=PROVING_RIVALS,
    )
