"""A table's options: their one-line summary, and menus to change them."""

from collections.abc import Callable
from typing import Any

from okeybot.chat.codec import Action
from okeybot.chat.parts import Item, choice, menu
from okeybot.rules import Refusal
from okeybot.rules.options import options_of
from okeybot.tables import OPTIONS, Options
from okeybot.tables.options import games_with
from okeybot.text import N_, Translator


def value_of(name: str, word: str) -> Any:
    """An option's value, from the word that a menu carried."""
    for value in OPTIONS[name].choices if name in OPTIONS else ():
        if str(value) == word:
            return value
    raise Refusal(N_("That choice is not on offer any more."))


def _labels(options: Options, _: Translator) -> dict[str, tuple[Any, str]]:
    """Each option that applies, with its value and that value's label."""
    values = options.values | {"timer": options.turn_seconds}
    return {
        name: (value, _(OPTIONS[name].choices[value]))
        for name, value in values.items()
        if options.game in games_with(name) and not OPTIONS[name].house_rule
    }


def summary(
    options: Options, _: Translator, *, rules_only: bool = False, clocks: bool = True
) -> str:
    """The table's rules in one line, leaving out what is switched off."""
    shown = {"game", *options_of(options.rules)} if rules_only else set(OPTIONS)
    if not clocks:
        shown.discard("timer")
    labels = _labels(options, _).items()
    return " · ".join(
        label for name, (value, label) in labels if value and name in shown - {"seats"}
    )


def option_menus(options: Options, does: Callable[[str, str], Action], _: Translator) -> list[Item]:
    return [
        menu(
            name,
            present,
            (
                choice(_(label), does(name, str(each)), chosen=each == value)
                for each, label in OPTIONS[name].choices.items()
            ),
        )
        for name, (value, present) in _labels(options, _).items()
    ]
