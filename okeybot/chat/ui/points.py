"""Why each point of a hand was scored."""

from collections.abc import Iterable, Sequence

from okeybot.chat.ui.scores import signed
from okeybot.rules import Points
from okeybot.text import Translator


def tell_points(
    points: Iterable[Points], names: Sequence[str], _: Translator, viewer: int | None = None
) -> list[str]:
    """Return a line for each score, such as "Bora never opened: +202". `names` are by seat."""
    return [_tell(line, names, _, viewer) for line in points]


def describe_points(points: Iterable[Points], names: Sequence[str], _: Translator) -> str:
    """Return the lines of `tell_points` as alt text, which has no Markdown."""
    return " ".join(f"{line}." for line in tell_points(points, names, _)).replace("**", "")


def _tell(line: Points, names: Sequence[str], _: Translator, viewer: int | None) -> str:
    text = line.say(names, _, viewer)
    if not line.total:
        return text
    if line.doublings:
        text += f" ({signed(line.base)}, {', '.join(each.say(_) for each in line.doublings)})"
    total = f"**{signed(line.total)}**"
    if line.seat not in line.scorers:
        total = _("{points} for each opponent", points=total)
    return f"{text}: {total}"
