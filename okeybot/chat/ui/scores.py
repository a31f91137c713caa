"""Names with their scores, and whether a match is rated."""

from collections.abc import Sequence

from babel.numbers import format_percent

from okeybot.rules import Rules, Scores
from okeybot.text import Translator

JOINT = "\u00a0"  # a space at which no line wraps


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def scored(name: str, figure: str) -> str:
    """A name and its figure, on one line. The colon keeps "Player 3" apart from a score."""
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


def percent(part: int, whole: int, _: Translator) -> str:
    return format_percent(part / whole, locale=_.language.replace("-", "_")) if whole else "–"
