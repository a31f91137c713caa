"""How a seat's chance of finishing first went through a hand, and what moved it."""

from typing import NamedTuple

from babel.numbers import format_percent

from okeybot.text import Translator


class Fortune(NamedTuple):
    """A seat's chances through a hand, and how much of the result was its own choice."""

    chances: tuple[float, ...]  # at the deal, after each of the seat's turns, and at last 1 or 0
    even: float
    choice: float  # what the person's own moves gave away, so never above 0


def percent(chance: float, _: Translator) -> str:
    """Write a chance as a percentage, which is 100% only when it is certain."""
    return format_percent(chance if chance == 1 else min(chance, 0.99), locale=_.language)
