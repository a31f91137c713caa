"""The one list of games."""

from okeybot.rules.classic import Classic
from okeybot.rules.hand import Rules
from okeybot.rules.yuzbir import Yuzbir

GAMES: dict[str, type[Rules]] = {rules.game: rules for rules in (Classic, Yuzbir)}
