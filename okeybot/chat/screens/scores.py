"""Names with their scores, and whether a match is rated."""

from collections.abc import Sequence

from okeybot.rules import Rules, Scores
from okeybot.tables import TableInfo
from okeybot.tables.ratings import PROVING_MATCHES, PROVING_RIVALS, Unrated, why_unrated
from okeybot.text import N_, Translator

JOINT = "\u00a0"  # a space at which no line wraps

RATED = {
    None: N_("This match will be rated."),
    Unrated.NO_SERVER: N_("Not rated: ratings belong to a server."),
    Unrated.DAILY: N_("Not rated: the daily deal has its own board."),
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


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def scored(name: str, figure: str) -> str:
    """The colon keeps "Player 3" apart from its score, and the two stay on one line."""
    return f"{name}:{JOINT}{figure.replace(' ', JOINT)}"


def score_line(
    rules: Rules, names: Sequence[str], scores: Scores, changes: Scores = (), *, raw: bool = False
) -> str:
    """Each side's score and any change. `names` are by seat, and `raw` has no Markdown."""

    def one(side: tuple[int, ...]) -> str:
        score, change = signed(scores[side[0]]).removeprefix("+"), changes and changes[side[0]]
        figure = (score if raw else f"**{score}**") + (f" ({signed(change)})" if change else "")
        return scored(" & ".join(names[seat] for seat in side), figure)

    return " · ".join(map(one, dict.fromkeys(map(rules.side, range(len(scores))))))
