"""The daily deal: three hands that everyone in a server plays once, and how their tries rank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from okeybot.players import computer
from okeybot.rules import Deal, Entry, Finish, LastHand, Match, Play, Throw, apply, replay
from okeybot.rules.classic import RACK_SIZE
from okeybot.solver import distance
from okeybot.tables import Contest
from okeybot.tables.info import TableInfo
from okeybot.tables.options import Options
from okeybot.text import N_

HANDS, SEAT = 3, 0
DAILY_OPTIONS = Options.of(game="classic", scoring=f"hands-{HANDS}", bots="normal", hints=False)
PAR_LEVEL = "hard"
ONE_DAY = timedelta(days=1)


class DailyContest(Contest):
    kind, title, standings = "daily", N_("The daily deal"), N_("Daily board")
    cost_of_leaving = N_("There is no second try at today's deal.")
    takes_seat = counts = False
    most_deals = HANDS


class HandScore(NamedTuple):
    """How a hand went for the daily deal's seat."""

    points: int  # none unless it finished
    turns: int
    distance: int  # the tiles that its rack was short of a finish


@dataclass(frozen=True)
class Score:
    hands: tuple[HandScore, ...] = ()

    @property
    def complete(self) -> bool:
        return len(self.hands) == HANDS

    @property
    def points(self) -> int:
        return sum(hand.points for hand in self.hands)

    @property
    def turns(self) -> int:
        """In the hands that the seat finished."""
        return sum(hand.turns for hand in self.hands if hand.points)

    @property
    def distance(self) -> int:
        """In the others. An unplayed hand counts as a whole rack, so stopping early never pays."""
        return sum(hand.distance for hand in self.hands) + RACK_SIZE * (HANDS - len(self.hands))

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lower is better."""
        return -self.points, self.turns, self.distance


@dataclass(frozen=True, repr=False)
class Day:
    """What anyone may know of one server's deal for one date."""

    id: int
    server_id: int
    date: date
    ends: datetime
    fingerprints: tuple[str, ...]
    par: Score


@dataclass(frozen=True, repr=False)
class DayLog:
    """The par's match. It holds the day's walls, so it is secret until the day ends."""

    entries: tuple[Entry, ...]

    @cached_property
    def deals(self) -> list[Deal]:
        return [entry for entry in self.entries if isinstance(entry, Deal)]

    def walls(self, info: TableInfo, hand_number: int) -> Deal:
        return self.deals[hand_number - 1]

    @property
    def score(self) -> Score:
        ended = (match for match in replay(DAILY_OPTIONS.rules, self.entries) if match.ending)
        return Score(tuple(map(score_hand, ended)))


@dataclass(frozen=True)
class Try:
    person_id: int
    name: str
    table_id: int
    score: Score
    streak_before: int  # the days in a row before this one on which they played every hand
    place: int = 0  # from 1, and shared in a tie; 0 for a try that is not on the board

    @property
    def streak(self) -> int:
        return self.streak_before + self.score.complete


def next_day(now: datetime, zone: str, last: date | None) -> tuple[date, datetime]:
    """A new day's date and end. A change of zone never brings a date back."""
    today = now.astimezone(ZoneInfo(zone)).date()
    today = max(today, last + ONE_DAY) if last else today
    return today, datetime.combine(today + ONE_DAY, time(), ZoneInfo(zone)).astimezone(UTC)


def play_day(deals: Sequence[Deal]) -> DayLog:
    """The par plays these walls from the people's seat, against the same computers."""
    rules, match = DAILY_OPTIONS.rules, None
    entries: list[Entry] = []
    for number, deal in enumerate(deals, 1):
        entries.append(replace(deal, starter=match.deal(deal.wall).turn) if match else deal)
        match = apply(rules, match, deal)
        if number == HANDS:
            entries.append(LastHand())
        while not match.ending:
            player = computer(rules.game, PAR_LEVEL if match.turn == SEAT else DAILY_OPTIONS.bots)
            entries.append(Play(match.turn, player(match.view(match.turn)), by_computer=True))
            match = apply(rules, match, entries[-1])
    return DayLog(tuple(entries))


def score_hand(match: Match) -> HandScore:
    hand = match.hand
    turns = sum(seat == SEAT and isinstance(move, Throw | Finish) for seat, move, _ in hand.events)
    return HandScore(hand.changes[SEAT], turns, distance(hand.racks[SEAT], hand.okey))


def ranked(tries: Iterable[Try]) -> list[Try]:
    """Those with a hand played, the best first."""
    played = sorted((each for each in tries if each.score.hands), key=lambda each: each.score.rank)
    board: list[Try] = []
    for _rank, tied in groupby(played, lambda each: each.score.rank):
        place = len(board) + 1
        board += [replace(each, place=place) for each in tied]
    return board


@dataclass(frozen=True)
class DailyBoard:
    """A day as one person sees it."""

    day: Day
    over: bool
    tries: tuple[Try, ...]  # one page of them
    page: int
    pages: int
    total: int
    own: Try | None
    streak: int  # theirs, which lives until the day ends
    may_play: bool  # or play on
    earlier: tuple[int, date] | None  # the server's last day before this one
