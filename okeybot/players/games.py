"""Each game's computer players and coach, found by the game's name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from okeybot.players import classic, yuzbir
from okeybot.players.chances import Fortune
from okeybot.rules import GAMES, Ending, Move, Play, SeatView
from okeybot.text import Translator

Player = Callable[[SeatView], Move]
"""Called once for each move of its seat. The same view always gets the same move."""

LEVELS = ("easy", "normal", "hard", "expert")
MOST_LESSONS = 3


class Lesson(NamedTuple):
    """A decision that could have been better.

    The cost is in points in 101; in classic, 1 is a sure plain finish.
    """

    view: SeatView
    played: Move
    better: Move
    cost: float
    reason: str


class Game(Protocol):
    """What each game's module provides."""

    @property
    def PLAYERS(self) -> Mapping[str, Player]: ...

    def hint(self, view: SeatView, _: Translator, /) -> str: ...

    def judge(
        self, view: SeatView, move: Move, _: Translator, /
    ) -> tuple[Move, float, str] | None: ...


@runtime_checkable
class GameWithOdds(Protocol):
    def fortune(self, plays: Sequence[tuple[SeatView, Play]], ending: Ending, /) -> Fortune: ...


_GAMES: dict[str, Game] = {"classic": classic, "101": yuzbir}


def _game(name: str) -> Game:
    return _GAMES[name]


def computer(game: str, level: str) -> Player:
    """The computer player of this level; ValueError for an unknown game or level."""
    if game not in GAMES:
        raise ValueError(f"unknown game {game!r}: choose from {', '.join(GAMES)}")
    players = _game(game).PLAYERS
    if level not in players:
        raise ValueError(f"unknown player {level!r}: choose from {', '.join(players)}")
    return players[level]


def hint(view: SeatView, _: Translator) -> str:
    """One line of advice, on turn or off it."""
    if view.ending:
        return _("This hand is over.")
    return _game(view.rules.game).hint(view, _)


def review(decisions: Iterable[tuple[SeatView, Move]], _: Translator) -> list[Lesson]:
    """The costliest decisions first, each judged only on what its view showed."""
    lessons = [
        Lesson(view, move, *verdict)
        for view, move in decisions
        if (verdict := _game(view.rules.game).judge(view, move, _))
    ]
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:MOST_LESSONS]


def fortune(plays: Sequence[tuple[SeatView, Play]], ending: Ending) -> Fortune | None:
    """A seat's chance through a hand, from all its moves; None in a game that has no odds."""
    game = _game(plays[0][0].rules.game) if plays else None
    return game.fortune(plays, ending) if isinstance(game, GameWithOdds) else None
