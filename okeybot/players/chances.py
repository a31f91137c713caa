"""How a seat's chance of finishing first went through a hand, and what moved it."""

from typing import NamedTuple

from babel.numbers import format_percent

from okeybot.text import Translator


class Fortune(NamedTuple):
    """From an even chance, the deal, luck and choice add up to the result."""

    chances: tuple[float, ...]  # at the deal, after each of the seat's turns, and at last 1 or 0
    even: float
    choice: float  # what its moves gave away, so never above 0

    @property
    def deal(self) -> float:
        return self.chances[0] - self.even

    @property
    def luck(self) -> float:
        """The tiles that came after the deal, to this seat and to the others."""
        return self.chances[-1] - self.chances[0] - self.choice

    def say(self, _: Translator) -> str:
        course = _(
            "Your chance to finish first began at {first} and peaked at {best}.",
            first=percent(self.chances[0], _),
            best=percent(max(self.chances[:-1]), _),
        )
        causes = _(
            "Out of 100: the deal {deal}, later luck {luck}, your choices {choice}.",
            deal=_signed(self.deal),
            luck=_signed(self.luck),
            choice=_signed(self.choice),
        )
        return f"{course}\n{causes}"


def percent(chance: float, _: Translator) -> str:
    """Only what is certain is called 100%."""
    return format_percent(chance if chance == 1 else min(chance, 0.99), locale=_.language)


def _signed(share: float) -> str:
    hundredths = round(100 * share)
    return f"{hundredths:+}".replace("-", "−") if hundredths else "0"
