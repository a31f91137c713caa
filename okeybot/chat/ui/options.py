"""A table's options: their one-line summary, and menus to change them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Part, choice, lines, menu
from okeybot.rules import Refusal
from okeybot.rules.options import Option, options_of
from okeybot.tables import OPTIONS, Options
from okeybot.tables.options import games_with
from okeybot.text import N_, Translator
from okeybot.text.typed import as_typed

Sets = Callable[[str, str], Action]  # from an option's name and its value's word
LENGTHS = ("scoring", "hands")


def value_of(name: str, word: str) -> Any:
    """An option's value, from the word that a menu carried."""
    for value in OPTIONS[name].choices if name in OPTIONS else ():
        if str(value) == word:
            return value
    raise Refusal(N_("That choice is not on offer any more."))


def _values(options: Options) -> dict[str, Any]:
    """Those that apply to the chosen game."""
    values = options.values | {"timer": options.turn_seconds}
    return {name: value for name, value in values.items() if options.game in games_with(name)}


def label_of(options: Options, name: str, _: Translator) -> str:
    if label := OPTIONS[name].choices.get(value := _values(options)[name]):
        return _(label)
    # A contest's table may have what no menu offers.
    count = options.rules.fixed_hands if name in LENGTHS else None
    return _.ngettext("{count} hand", "{count} hands", count) if count else str(value)


@lru_cache(maxsize=512)  # every rack has it as its footer
def summary(
    options: Options, _: Translator, *, rules_only: bool = False, clocks: bool = True
) -> str:
    """The game and its length, and then only what differs from the standard game."""
    rules, standard = options.rules, _values(Options(game=options.game))

    def named(name: str, value: Any) -> bool:
        if OPTIONS[name].house_rule:
            return name in rules.house_rules
        if rules_only and name not in ("game", "assist", *options_of(rules)):
            return False
        return name in ("game", *LENGTHS) or (
            value != standard[name] and (clocks or name != "timer")
        )

    return " · ".join(
        label_of(options, name, _) for name, value in _values(options).items() if named(name, value)
    )


def option_menus(options: Options, does: Sets, _: Translator) -> list[Item]:
    return [_menu(options, name, does, _) for name in _values(options) if not is_house_rule(name)]


def house_rule_menus(options: Options, does: Sets, _: Translator) -> list[Part]:
    return [
        part
        for name in filter(is_house_rule, _values(options))
        for part in (_explained(name, _), _menu(options, name, does, _))
    ]


def is_house_rule(name: str) -> bool:
    return OPTIONS[name].house_rule


def _explained(name: str, _: Translator) -> str:
    rule = OPTIONS[name]
    return lines(house_rule_title(rule, True, _), f"-# {_(rule.about)}.")


def house_rule_title(rule: Option, on: bool, _: Translator) -> str:
    """With its name in the coffee house, unless the label says just that."""
    label = _(rule.choices[on])
    return f"**{label}**" + (
        "" if as_typed(rule.turkish) in as_typed(label) else f" ({rule.turkish})"
    )


def _menu(options: Options, name: str, does: Sets, _: Translator) -> Item:
    choices = (
        choice(_(label), does(name, str(each)), chosen=each == _values(options)[name])
        for each, label in OPTIONS[name].choices.items()
    )
    return menu(name, label_of(options, name, _), choices)
