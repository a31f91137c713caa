"""The one list of games."""

from functools import cache
from importlib import import_module
from typing import Any

from okeybot.rules.classic import Classic
from okeybot.rules.hand import Rules
from okeybot.rules.yuzbir import Yuzbir

GAMES: dict[str, type[Rules]] = {rules.game: rules for rules in (Classic, Yuzbir)}


@cache
def part_of(game: str, package: str) -> Any:
    """A game's module in another package, named like its rules: `okeybot.players.yuzbir`."""
    return import_module(f"{package}.{GAMES[game].__name__.lower()}")
