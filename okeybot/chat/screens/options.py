"""A table's options: their names, their one-line summary, and menus to change them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from okeybot.chat.screens.parts import Item, action, choice, menu
from okeybot.rules import GAMES, Refusal
from okeybot.store.values import Options
from okeybot.tables.clock import turn_seconds
from okeybot.text import N_, Translator

CHOICES: Mapping[str, Mapping[Any, str]] = {
    "game": {"classic": N_("Classic Okey"), "101": N_("101 Okey")},
    "scoring": {
        "race": N_("Race to 5"),
        "countdown-10": N_("Countdown from 10"),
        "countdown-20": N_("Countdown from 20"),
        "countdown-30": N_("Countdown from 30"),
        "single": N_("Single hand"),
    },
    "hands": {
        1: N_("1 hand"),
        3: N_("3 hands"),
        5: N_("5 hands"),
        7: N_("7 hands"),
        9: N_("9 hands"),
        11: N_("11 hands"),
    },
    "rising": {False: N_("Fixed opening"), True: N_("Rising opening")},
    "partners": {False: N_("No partners"), True: N_("Partners")},
    "bots": {
        "easy": N_("Easy computers"),
        "normal": N_("Normal computers"),
        "hard": N_("Hard computers"),
    },
    "timer": {
        30: N_("30 s a turn"),
        60: N_("60 s a turn"),
        120: N_("2 min a turn"),
        43200: N_("12 h a turn"),
    },
    "hints": {None: N_("Hints when alone"), True: N_("Hints on"), False: N_("No hints")},
}

_OWN = {game: {field.name for field in fields(rules)} for game, rules in GAMES.items()}


def applies(name: str, game: str) -> bool:
    """An option of some game's rules is for the games that have it; the rest are for all."""
    return name in _OWN[game] or not any(name in own for own in _OWN.values())


def value_of(name: str, word: str) -> Any:
    """An option's value, from the word that a button or menu carried."""
    for value in CHOICES.get(name, ()):
        if str(value) == word:
            return value
    raise Refusal(N_("That choice is not on offer any more."))


def pack(options: Options) -> str:
    """Short enough to ride in a button."""
    return ",".join(str(getattr(options, name)) for name in CHOICES)


def unpack(words: str) -> Options:
    pairs = zip(CHOICES, words.split(","), strict=True)
    return Options(**{name: value_of(name, word) for name, word in pairs if word != "None"})


@dataclass(frozen=True)
class Setting:
    name: str
    value: Any

    def say(self, _: Translator) -> str:
        return _(CHOICES[self.name][self.value])


def settings(options: Options) -> list[Setting]:
    return [
        Setting(name, turn_seconds(options) if name == "timer" else getattr(options, name))
        for name in CHOICES
        if applies(name, options.game)
    ]


@lru_cache(maxsize=256)
def summary(
    options: Options, _: Translator, *, rules_only: bool = False, clocks: bool = True
) -> str:
    """The table's rules in one line, leaving out what is switched off."""
    shown = {"game", *_OWN[options.game]} if rules_only else set(CHOICES)
    if not clocks:
        shown.discard("timer")
    return " · ".join(
        each.say(_) for each in settings(options) if each.value and each.name in shown
    )


def option_menus(options: Options, does: Callable[[str, Any], str], _: Translator) -> list[Item]:
    return [
        menu(
            action("menu", each.name),
            each.say(_),
            (
                choice(_(label), does(each.name, value), chosen=value == each.value)
                for value, label in CHOICES[each.name].items()
            ),
        )
        for each in settings(options)
    ]
