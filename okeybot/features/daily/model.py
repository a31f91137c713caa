"""The daily deal: three hands that everyone in a server plays once, and how their tries rank."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from okeybot.paging import Page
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
PAR_LEVEL = "hard"  # the computer whose score from the same seat is shown
MOST_SHUFFLES = 25  # for one day; about two are needed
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
        """The turns taken in the hands that the seat finished."""
        return sum(hand.turns for hand in self.hands if hand.points)

    @property
    def distance(self) -> int:
        """The tiles short in all. An unplayed hand counts a whole rack, so stopping never pays."""
        return sum(hand.distance for hand in self.hands) + RACK_SIZE * (HANDS - len(self.hands))

    @property
    def rank(self) -> tuple[int, int, int]:
        """The sort key of the board, the best first."""
        return -self.points, self.turns, self.distance


@dataclass(frozen=True)
class CalendarDay:
    """A date in the time zone that its server had then."""

    date: date
    zone: str

    def midnight(self, days_later: int) -> datetime:
        start = datetime.combine(self.date + days_later * ONE_DAY, time(), ZoneInfo(self.zone))
        return start.astimezone(UTC)

    def follows(self, earlier: "CalendarDay") -> bool:
        """Whether this day follows an earlier one, with no whole day between.

        A change of zone can cut one short.
        """
        return self.date <= earlier.date + ONE_DAY or self.midnight(0) < earlier.midnight(2)


@dataclass(frozen=True, repr=False)
class Day(CalendarDay):
    """What anyone may know of one server's deal for one date."""

    id: int
    server_id: int
    ends: datetime
    fingerprints: tuple[str, ...]
    par: Score


@dataclass(frozen=True, repr=False)
class DayLog:
    """The log of the match that the par played.

    It holds the day's walls, so it is secret until the day ends.
    """

    entries: tuple[Entry, ...]

    @cached_property
    def deals(self) -> list[Deal]:
        return [entry for entry in self.entries if isinstance(entry, Deal)]

    def walls(self, info: TableInfo, hand_number: int) -> Deal:
        return self.deals[hand_number - 1]

    @cached_property
    def score(self) -> Score:
        ended = (match for match in replay(DAILY_OPTIONS.rules, self.entries) if match.ending)
        return Score(tuple(map(score_hand, ended)))


@dataclass(frozen=True)
class PlayedDay(CalendarDay):
    """A day on which someone played all three hands, or whose try a moderator voided."""

    void: bool = False


class Streak(NamedTuple):
    days: int = 0
    last: date | None = None  # the latest of them
    voided: date | None = None  # the try that would have come before the first


@dataclass(frozen=True)
class Try:
    person_id: int
    name: str
    table_id: int
    score: Score
    void: bool = False
    shared: bool = False
    place: int = 0  # from 1, and shared in a tie; 0 for a try that is not on the board

    @property
    def medal(self) -> str:
        return {1: "🥇", 2: "🥈", 3: "🥉"}.get(self.place, "") if self.score.points else ""


@dataclass(frozen=True)
class StreakReminder:
    """Someone's wish to be told before their streak in a server lapses."""

    person_id: int
    server_id: int
    channel_id: int  # where they asked
    sent_for: date | None = None  # the last day of the streak that they were last reminded of
    sent_in: int | None = None  # a channel
    message_id: int | None = None  # of a reminder that is still up


def next_day(now: datetime, zone: str, last: date | None) -> CalendarDay:
    """The day that would be dealt now. A change of zone never brings a date back."""
    today = now.astimezone(ZoneInfo(zone)).date()
    return CalendarDay(max(today, last + ONE_DAY) if last else today, zone)


def streak_on(day: CalendarDay, played: Iterable[PlayedDay]) -> Streak:
    """The streak that lives until a day ends, from the days played up to it, newest first."""
    streak = Streak()
    for earlier in played:
        if not day.follows(earlier):
            break
        if earlier.void:
            return streak._replace(voided=earlier.date)
        day, streak = earlier, Streak(streak.days + 1, streak.last or earlier.date)
    return streak


def longest_streak(played: Sequence[PlayedDay]) -> int:
    """The most days in a row among the days played, which come newest first."""
    best = start = 0
    while start < len(played):
        days = streak_on(played[start], played[start:]).days
        best, start = max(best, days), start + max(days, 1)
    return best


def winnable_day(shuffle: Callable[[int], Deal]) -> DayLog:
    """Shuffle each hand's wall, by its number, until the par wins at least one of the hands."""
    for _ in range(MOST_SHUFFLES):
        if (log := play_day([shuffle(number + 1) for number in range(HANDS)])).score.points:
            break
    return log


def play_day(deals: Sequence[Deal]) -> DayLog:
    """Let the par play these walls from the people's seat, against the same computers."""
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
    """Give places to the tries that have a hand played and are not void, the best first."""
    played = [each for each in tries if each.score.hands and not each.void]
    played.sort(key=lambda each: each.score.rank)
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
    page: Page[Try]
    own: Try | None
    streaks: dict[int, int]  # of the people on the page, in days
    streak: Streak  # their own
    may_play: bool  # or play on
    reminded: bool  # they have asked to be
    earlier: Day | None  # the server's last day before this one

    @property
    def may_share(self) -> bool:
        return bool(self.own and self.own.place and not (self.may_play or self.own.shared))
