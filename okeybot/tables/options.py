"""What a host chooses: the table's own options, and those of each game's rules."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self

from okeybot.rules import GAMES, Refusal, Rules, reconciled
from okeybot.rules.options import Option, option, options_of
from okeybot.text import N_

PARTNERS_NEED_FOUR = N_("Partners need four seats: leave out `partners` or `seats`.")
MIXED_GAMES = N_("`scoring` is for classic Okey, and `hands` and `rising` are for 101.")


@dataclass(frozen=True)
class Options:
    """A table's options. Every game's choices are kept, so that trying another loses none."""

    game: str = option(
        N_("game"),
        N_("Classic Okey or 101"),
        {name: rules.title for name, rules in GAMES.items()},
        default="classic",
    )
    bots: str = option(
        N_("bots"),
        N_("How well the computers play"),
        {
            "easy": N_("Easy computers"),
            "normal": N_("Normal computers"),
            "hard": N_("Hard computers"),
            "expert": N_("Expert computers"),
        },
        default="normal",
    )
    timer: int | None = option(
        N_("timer"),
        N_("Time for a turn, with two or more people"),
        {
            15: N_("15 s a turn"),
            30: N_("30 s a turn"),
            60: N_("60 s a turn"),
            120: N_("2 min a turn"),
            43200: N_("12 h a turn"),
            86400: N_("24 h a turn"),
        },
        default=None,  # the game's own
    )
    hints: bool | None = option(
        N_("hints"),
        N_("Offer a Hint button; such a match is not rated"),
        {None: N_("Hints when alone"), True: N_("Hints on"), False: N_("No hints")},
        default=None,
    )
    assist: bool = option(
        N_("assist"),
        N_("Sorting, marks and warnings that spot things for the players"),
        {True: N_("With help"), False: N_("Without help")},
        default=True,
    )
    of_rules: frozenset[tuple[str, Any]] = frozenset()  # those that are not at their default

    @classmethod
    def of(cls, **values: Any) -> Self:
        return cls().changed(**values)

    def changed(self, **values: Any) -> Self:
        values = self.values | values
        own = {name: values.pop(name) for name in options_of(self)}
        rest = (each for each in values.items() if each[1] != OPTIONS[each[0]].default)
        return replace(self, **own, of_rules=frozenset(rest))

    def choosing(self, **chosen: Any) -> Self:
        """These options with some changed, and any others that must change to go with them."""
        values = self.values
        for name, value in chosen.items():
            values = reconciled(values | {name: value}, name)
        return self.changed(**values)

    def asking(self, **given: Any) -> Self:
        """These options with those typed in a command. One that only one game has names it."""
        for game in [given["game"]] if "game" in given else [self.game, *GAMES]:
            if all(game in games_with(name) for name in given):
                asked = self.choosing(**given | {"game": game})
                if not given.items() <= asked.values.items():
                    raise Refusal(PARTNERS_NEED_FOUR)
                return asked
        raise Refusal(MIXED_GAMES)

    @cached_property
    def values(self) -> dict[str, Any]:
        chosen = dict(self.of_rules) | vars(self)
        return {name: chosen.get(name, each.default) for name, each in OPTIONS.items()}

    @cached_property
    def rules(self) -> Rules:
        game = GAMES[self.game]
        return game(**{name: self.values[name] for name in options_of(game)})

    @property
    def unusual(self) -> dict[str, Any]:
        """The options that are not at their default."""
        return {name: each for name, each in self.values.items() if each != OPTIONS[name].default}

    @property
    def slow(self) -> bool:
        """Whether the game is played by the day, with over an hour for a turn."""
        return self.turn_seconds > 3600

    @property
    def turn_seconds(self) -> int:
        return self.timer or GAMES[self.game].turn_seconds


@cache
def games_with(name: str) -> tuple[str, ...]:
    """The games that an option applies to. The table's own apply to all."""
    return tuple([game for game, rules in GAMES.items() if name in options_of(rules)] or GAMES)


def _in_order() -> dict[str, Option]:
    """All options: the game, one game's rules, the rules that games share, the table's own."""
    own = options_of(Options)
    of_rules = [each for rules in GAMES.values() for each in options_of(rules).items()]
    of_rules.sort(key=lambda each: len(games_with(each[0])))
    return {"game": own["game"], **dict(of_rules), **own}


OPTIONS = _in_order()
