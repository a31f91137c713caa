"""One player or pair against the other seats, on duplicate deals: each is played from every side.

The luck of the tiles then largely cancels out. The plays of a deal are not independent,
so intervals are worked out over whole deals.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time
from traceback import extract_tb

from okeybot.players.games import Player, computer
from okeybot.players.margin import margin
from okeybot.rules import (
    Classic,
    IllegalMove,
    Match,
    Move,
    Rules,
    Scoring,
    Take,
    Throw,
    shuffled_wall,
)
from okeybot.tiles import spell

MOST_MOVES = 2000  # in a hand, and
MOST_HANDS = 100  # in a match: far past any that will ever end
_Z95 = 1.96


class ArenaError(Exception):
    """A player that cannot be found or cannot play, in one line."""


@dataclass(frozen=True)
class Bout:
    """Who plays whom, and how. Players go by name, so that a bout can go to another process."""

    challenger: str
    opponent: str
    rules: Rules
    seed: int = 0
    matches: bool = False  # play whole matches, not one hand a deal


@dataclass
class Tally:
    """How the challenger fared in one deal, played from every side."""

    hands: int = 0
    decided: int = 0
    won: float = 0
    points: int = 0
    margin: float = 0
    throws: int = 0
    taken: int = 0
    thinking: list[float] = field(default_factory=list)  # CPU seconds, a turn each
    opponents_thinking: list[float] = field(default_factory=list)


@cache
def find_player(game: str, name: str) -> Player:
    """A player of ours, or anyone's as `module:name`."""
    module, colon, attribute = name.partition(":")
    if not colon:
        try:
            return computer(game, name)
        except ValueError as error:
            raise ArenaError(f"{error}, or write module:name") from None
    try:
        player: Player = getattr(import_module(module), attribute)
    except Exception as error:  # anyone's module may fail in any way
        raise ArenaError(f"{name} cannot be loaded: {error!r}") from error
    if not callable(player):
        raise ArenaError(f"{name} is not a function from a view to a move")
    return player


def play(bout: Bout, deals: int, jobs: int = 1) -> Iterator[Tally]:
    """Each deal's tally, in order. The number of processes makes no difference to the play."""
    for name in (bout.challenger, bout.opponent):
        find_player(bout.rules.game, name)
    if jobs == 1:
        yield from map(partial(play_deal, bout), range(deals))
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(partial(play_deal, bout), range(deals))
    finally:
        pool.shutdown(cancel_futures=True)


def play_deal(bout: Bout, number: int) -> Tally:
    tally, rules = Tally(), bout.rules
    if isinstance(rules, Classic) and rules.scoring is Scoring.RACE and not bout.matches:
        rules = replace(rules, scoring=Scoring.SINGLE)  # or they would play for a race to come
    sides = sorted({rules.side(seat)[0] for seat in rules.all_seats})  # each by its first seat
    for seat in sides:
        walls = Random(f"{bout.seed} {number}")
        match = _play_hand(bout, Match.start(rules, shuffled_wall(walls)), seat, tally)
        while bout.matches and not match.over:
            if match.hand_number >= MOST_HANDS:
                raise ArenaError(f"a match is not over after {MOST_HANDS} hands: nobody finishes")
            match = _play_hand(bout, match.deal(shuffled_wall(walls)), seat, tally)
        standings = [rules.standing(match.scores[side]) for side in sides]
        if len(set(standings)) > 1:
            tally.decided += 1
            tally.won += (standings[seat] == max(standings)) / standings.count(max(standings))
    return tally


def _play_hand(bout: Bout, match: Match, challenger: int, tally: Tally) -> Match:
    spent, ours = 0.0, match.rules.side(challenger)
    for _move in range(MOST_MOVES):
        seat = match.turn
        name = bout.challenger if seat in ours else bout.opponent
        match, seconds = _one_move(match, name)
        spent += seconds
        if match.ending or match.turn != seat:
            (tally.thinking if seat in ours else tally.opponents_thinking).append(spent)
            spent = 0.0
        if match.ending:
            break
    else:
        raise ArenaError(f"{name} goes round in circles and never ends its turn")
    tally.hands += 1
    tally.points += match.hand.changes[challenger]
    tally.margin += margin(match.rules, challenger, match.hand.changes)
    for event, reply in pairwise(match.hand.events):
        if event.seat in ours and isinstance(event.move, Throw):
            tally.throws += 1
            tally.taken += isinstance(reply.move, Take)
    return match


def _one_move(match: Match, name: str) -> tuple[Match, float]:
    player, view = find_player(match.rules.game, name), match.view(match.turn)
    try:
        start = process_time()
        move = player(view)
        seconds = process_time() - start
    except Exception as error:
        where = extract_tb(error.__traceback__)[-1]
        raise ArenaError(f"{name} raised {error!r} at {where.filename}:{where.lineno}") from error
    if not isinstance(move, Move):
        raise ArenaError(f"{name} returned {move!r}, which is not a move")
    try:
        return match.play(view.seat, move), seconds
    except IllegalMove as error:
        raise ArenaError(f"{name} played '{move}' with {spell(view.rack)}. {error}") from error


def summary(tallies: Sequence[Tally]) -> dict[str, float | None]:
    """The figures of a bout. Each `ci95` is half a 95% interval; None means too little to go on."""
    share, ci95 = _ratio([(each.won, each.decided) for each in tallies])
    points, points_ci95 = _ratio([(each.points, each.hands) for each in tallies])
    lead, lead_ci95 = _ratio([(each.margin, each.hands) for each in tallies])
    taken, taken_ci95 = _ratio([(each.taken, each.throws) for each in tallies])
    thinking = sorted(1000 * turn for each in tallies for turn in each.thinking)
    opponents = [1000 * turn for each in tallies for turn in each.opponents_thinking]
    return {
        "hands": sum(each.hands for each in tallies),
        "decided": sum(each.decided for each in tallies),
        "share": share,
        "ci95": ci95,
        "points_per_hand": points,
        "points_ci95": points_ci95,
        "margin_per_hand": lead,
        "margin_ci95": lead_ci95,
        "throws_taken": taken,
        "throws_taken_ci95": taken_ci95,
        "ms_per_turn": fmean(thinking),
        "p99_ms_per_turn": thinking[int(0.99 * len(thinking))],
        "opponent_ms_per_turn": fmean(opponents),
    }


def _ratio(deals: list[tuple[float, int]]) -> tuple[float | None, float | None]:
    """The ratio of two totals, and its interval by the delta method."""
    whole = sum(of for _part, of in deals)
    if not whole:
        return None, None
    ratio = sum(part for part, _of in deals) / whole
    if len(deals) < 2:
        return ratio, None
    spread = stdev(part - ratio * of for part, of in deals)
    return ratio, _Z95 * spread * sqrt(len(deals)) / whole
