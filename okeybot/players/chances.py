"""How a seat's chance of finishing first went through a hand, and what moved it."""

from typing import NamedTuple

from babel.numbers import format_percent

from okeybot.text import Translator


class Fortune(NamedTuple):
    """A seat's chances through a hand, and how much of the result was its own choice."""

    chances: tuple[float, ...]  # at the deal, after each of the seat's turns, and at last 1 or 0
    even: float
    choice: float  # what the person's own moves gave away, so never above 0

    def in_points(self) -> tuple[int, int, int]:
        """Luck, the deal's part of it, and choice. Luck is what choice leaves unexplained."""
        even, first, choice, last = (
            round(100 * each)
            for each in (self.even, self.chances[0], self.choice, self.chances[-1])
        )
        return last - even - choice, first - even, choice


def percent(chance: float, _: Translator) -> str:
    """Write a chance as a percentage, which is 100% only when it is certain."""
    return format_percent(chance if chance == 1 else min(chance, 0.99), locale=_.language)
