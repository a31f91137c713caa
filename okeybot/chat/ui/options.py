"""A table's options: their one-line summary, and menus to change them."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, button, choice, menu
from okeybot.chat.ui.words import LEVELS
from okeybot.rules import Refusal
from okeybot.rules.options import Option, options_of
from okeybot.tables import OPTIONS, Options
from okeybot.tables.options import games_with
from okeybot.text import N_, Translator
from okeybot.text.typed import as_typed

Sets = Callable[[str, str], Action]  # from an option's name and its value's word
LENGTHS = ("scoring", "hands")
OFTEN_CHANGED = ("game", *LENGTHS, "partners", "bots", "timer")

# What each menu sets. A rule that is not here goes by its own label.
TITLES = {
    "game": N_("Game"),
    "scoring": N_("Length"),
    "hands": N_("Length"),
    "wait_to_lay_off": N_("Wait a turn to lay off"),
    "seats": N_("Seats"),
    "bots": N_("Computers"),
    "timer": N_("Time for a turn"),
    "hints": N_("Hints"),
    "assist": N_("Sorting and warnings"),
}
# Words for the values whose own labels would repeat that title.
YES_NO: dict[Any, str] = {True: N_("yes"), False: N_("no")}
WORDS: dict[str, dict[Any, str]] = {
    "showing": {None: N_("in a countdown"), **YES_NO},
    "hints": {None: N_("when alone"), **YES_NO},
    "seats": {2: N_("two"), 3: N_("three"), 4: N_("four")},
    "bots": LEVELS,
    "timer": {
        15: N_("15 s"),
        30: N_("30 s"),
        60: N_("60 s"),
        120: N_("2 min"),
        43200: N_("12 h"),
        86400: N_("24 h"),
    },
}


class OptionsPage(StrEnum):
    MAIN = "main"
    HOUSE_RULES = "house"
    ADVANCED = "advanced"


PAGE_TITLES = {
    OptionsPage.MAIN: N_("Options"),
    OptionsPage.HOUSE_RULES: N_("House rules"),
    OptionsPage.ADVANCED: N_("Advanced"),
}


def value_of(name: str, word: str) -> Any:
    """An option's value, from the word that a menu carried."""
    for value in OPTIONS[name].choices if name in OPTIONS else ():
        if str(value) == word:
            return value
    raise Refusal(N_("That choice is not on offer any more."))


def _values(options: Options) -> dict[str, Any]:
    """The values of the options that apply to the chosen game."""
    values = options.values | {"timer": options.turn_seconds}
    return {name: value for name, value in values.items() if options.game in games_with(name)}


def label_of(options: Options, name: str, _: Translator) -> str:
    """The label of an option's present value."""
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


def page_with(name: str) -> OptionsPage:
    """The page that has an option's menu."""
    if OPTIONS[name].house_rule or name == "rising":
        return OptionsPage.HOUSE_RULES
    return OptionsPage.MAIN if name in OFTEN_CHANGED else OptionsPage.ADVANCED


def option_menus(
    options: Options, does: Sets, _: Translator, page: OptionsPage = OptionsPage.MAIN
) -> list[Item]:
    """A page's menus, for the options that apply to the chosen game."""
    names = (name for name in _values(options) if page_with(name) is page)
    return [option_menu(options, name, does, _) for name in names]


def option_pages(
    page: OptionsPage, turn: Callable[[OptionsPage], Action], _: Translator
) -> list[Item]:
    """The buttons that lead from the main page to the others, or from those back to it."""
    if page is not OptionsPage.MAIN:
        return [button(_("Back"), turn(OptionsPage.MAIN))]
    return [button(_(PAGE_TITLES[each]), turn(each)) for each in OptionsPage if each is not page]


def option_menu(options: Options, name: str, does: Sets, _: Translator) -> Item:
    """One option's menu. Each choice names what it sets, since a closed menu shows only that."""
    option, chosen = OPTIONS[name], _values(options)[name]
    title = _(TITLES.get(name) or option.choices[True])
    words = WORDS.get(name) or (YES_NO if option.choices.keys() == YES_NO.keys() else {})
    choices = (
        choice(
            f"{title}: {_(words.get(value, label))}",
            does(name, str(value)),
            chosen=value == chosen,
            more=_(option.about) + _coffee_house_name(option, title) if value is True else "",
        )
        for value, label in option.choices.items()
    )
    return menu(name, f"{title}: {label_of(options, name, _)}", choices)


def house_rule_title(rule: Option, on: bool, _: Translator) -> str:
    """A house rule's label in bold, with its name in the coffee house."""
    label = _(rule.choices[on])
    return f"**{label}**" + _coffee_house_name(rule, label)


def _coffee_house_name(rule: Option, label: str) -> str:
    """A house rule's Turkish name in brackets, unless its label says just that."""
    return "" if as_typed(rule.turkish) in as_typed(label) else f" ({rule.turkish})"
