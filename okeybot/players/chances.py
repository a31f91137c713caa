"""How a seat's chance of finishing first went through a hand, and what moved it."""

from typing import NamedTuple

from babel.numbers import format_percent

from okeybot.text import Translator


class Fortune(NamedTuple):
    """From an even chance, the deal, luck and choice add up to the result."""

    chances: tuple[float, ...]  # at the deal, after each of the seat's turns, and at last 1 or 0
    even: float
    choice: float  # what the person's own moves gave away, so never above 0

    def say(self, _: Translator) -> str:
        """In whole points that add up. Luck is what the deal and the choices leave unexplained."""
        even, first, choice, last = (
            round(100 * each)
            for each in (self.even, self.chances[0], self.choice, self.chances[-1])
        )
        course = _(
            "Your chance to finish first began at {first} and peaked at {best}.",
            first=percent(self.chances[0], _),
            best=percent(max(self.chances[:-1]), _),
        )
        causes = _(
            "From an even {even} to {last}: deal {deal}, later luck {luck}, your choices {choice}.",
            even=percent(self.even, _),
            last=percent(self.chances[-1], _),
            deal=_signed(first - even),
            luck=_signed(last - first - choice),
            choice=_signed(choice),
        )
        return f"{course}\n{causes}"


def percent(chance: float, _: Translator) -> str:
    """Only what is certain is called 100%."""
    return format_percent(chance if chance == 1 else min(chance, 0.99), locale=_.language)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"
