"""Samples of the leaderboard, seasons, statistics, history and score sheets."""

from dataclasses import replace
from functools import partial

from okeybot.features.scores.actions import (
    SheetReasons,
    ShowBoard,
    ShowHistory,
    ShowStats,
    TurnSheet,
)
from okeybot.features.scores.model.awards import Awards
from okeybot.features.scores.model.records import (
    BOARDS,
    Finishes,
    HeadToHead,
    Leaderboard,
    PastHand,
    PastMatch,
    PastParticipant,
    Ranking,
    RatingPoint,
    ScoreSheet,
    Season,
    Standing,
    Stats,
    WinCount,
)
from okeybot.features.scores.screens.awards import BADGES
from okeybot.features.scores.screens.history import history_screen, record_screen
from okeybot.features.scores.screens.leaderboard import (
    leaderboard_screen,
    no_board_screen,
    shared_screen,
)
from okeybot.features.scores.screens.plates import Portraits
from okeybot.features.scores.screens.seasons import seasons_screen
from okeybot.features.scores.screens.sheet import reasons_screen, sheet_screen
from okeybot.features.scores.screens.stats import PersonStats, stats_screen
from okeybot.paging import Page
from okeybot.pictures import Badge
from okeybot.rules import Ending
from okeybot.rules.points import Doubling, Points, Reason, totals
from okeybot.tables import Options
from okeybot.tiles import parse_tile
from testkit.store.samples import NOW, SERVER

NAMES = ["Ada", "Bora", "Can", "Deniz", "Ece", "Fatma", "Gül", "Hale", "Irmak", "محمد", "Kaya"]
TABLE = 2**52
PORTRAITS = Portraits(badges={1: Badge.GOLD, 2: Badge.OKEY_FINISH, 4: Badge.FIRST_WIN})
POINTS = (
    Points(Reason.SIDE_OPENING, 0, 90, (0,), by=1, tile=parse_tile("B9")),
    Points(Reason.THROWN_FITTING, 2, 101, (2,), tile=parse_tile("R12")),
    Points(Reason.SWAPPED_OKEY, 3, 101, (3,), by=1),
    Points(Reason.FINISH, 1, -101, (1,), (Doubling.OKEY,)),
    Points(Reason.RACK, 0, 30, (0,), (Doubling.OKEY, Doubling.OWN_PAIRS)),
    Points(Reason.RACK, 2, 12, (2,), (Doubling.OKEY,)),
    Points(Reason.NEVER_OPENED, 3, 202, (3,), (Doubling.OKEY,)),
)


def sheet_of(count):
    """A match of 101 that Bora wins. Ece takes the seat that Deniz left after two hands."""
    people = [PastParticipant(n + 1, NAMES[n], n, won=n == 1, left=n == 3) for n in range(4)]
    people.append(PastParticipant(5, "Ece", 3, won=False, left=False, late=True))
    changes = totals(POINTS, 4)
    hands = tuple(
        PastHand(
            number,
            Ending(1, okey=True),
            changes,
            tuple(number * change for change in changes),
            {0: 1, 1: 2, 2: 3, 3: 4 if number < 3 else 5},
            POINTS,
        )
        for number in range(1, count + 1)
    )
    scores, options = tuple(count * each for each in changes), Options.of(game="101", hands=11)
    return ScoreSheet(
        PastMatch(TABLE, SERVER, options, scores, (1,), tuple(people), True, NOW), hands
    )


def _boards(_):
    rows = [
        Standing(n + 1, n + 1, name, 24 - 2 * n, 40, 130 - 9 * n, 310, 1090 - 14 * n)
        for n, name in enumerate(NAMES)
    ]
    board = Leaderboard(tuple(rows[:10]), 0, 3, 25, own=replace(rows[10], place=17))
    query, by_rating = ShowBoard("classic"), ShowBoard("classic", by=Ranking.RATING)
    season = Season(2, NOW, dict.fromkeys(BOARDS, tuple(rows[:3])))
    return {
        "leaderboard": leaderboard_screen(query, board, PORTRAITS, _),
        "leaderboard, provisional": leaderboard_screen(
            by_rating, replace(board, own=None, provisional=1004), PORTRAITS, _
        ),
        "leaderboard, empty": leaderboard_screen(query, Leaderboard((), 0, 1, 0), PORTRAITS, _),
        "leaderboard, shared": shared_screen(query, board, PORTRAITS, "Kaya", _),
        "leaderboard, in DMs": no_board_screen(_),
        "season": seasons_screen(Page((season,), 0, 2, 2), 0, True, Portraits(), _),
        "season, none closed": seasons_screen(Page((), 0, 1, 0), 0, False, Portraits(), _),
    }


def _stats(_):
    line = tuple(RatingPoint(NOW, 1000 + 3 * n, 1003 + 3 * n + n % 3 * 4) for n in range(20))
    levels = {"easy": WinCount(4, 3), "normal": WinCount(30, 11), "hard": WinCount(12, 3)}
    stats = Stats(levels, {"classic": line, "101": line}, 120, 41, 910, 260, 2, 5)
    stats = replace(stats, finishes=Finishes(240, 205, 14, 22, 2), provisional=frozenset({"101"}))
    every = {badge: 1 for badge in Badge if badge in BADGES} | {Badge.GOLD: 2}
    veteran = PersonStats("Ada", SERVER, stats, Awards(910, every))
    some = veteran._replace(awards=Awards(910, dict(list(every.items())[:10])))
    first = {"classic": (RatingPoint(NOW, 1000, 989),)}
    stats = Stats({}, first, 1, 0, 11, 2, finishes=Finishes(2, 2), provisional=frozenset(first))
    newcomer = PersonStats("Ece", SERVER, stats, Awards(11))
    shown = {
        "stats": (ShowStats("here"), veteran),
        "stats, a rival's": (
            ShowStats("here", person=2),
            veteran._replace(meetings=HeadToHead(9, 4, 3)),
        ),
        "stats, after one match": (ShowStats("here"), newcomer),
        "stats, none": (ShowStats("here"), PersonStats("Ece", None, Stats({}, {}), Awards())),
        "stats, ratings": (ShowStats("here", "ratings"), veteran),
        "stats, badges": (ShowStats("here", "awards"), some),
        "stats, no badges": (ShowStats("here", "awards"), newcomer),
    }
    return {name: stats_screen(*each, True, _) for name, each in shown.items()}


def samples(_):
    sheet, turn, back = sheet_of(12), partial(TurnSheet, TABLE), ShowHistory("here")
    history = Page((sheet.match,) * 5, 0, 2, 7)
    return {
        **_boards(_),
        **_stats(_),
        "scrolls: history": history_screen(history, 5, SERVER, True, _),
        "history, empty": history_screen(Page((), 0, 1, 0), 5, None, False, _),
        "sheet": sheet_screen(sheet, 5, 0, turn, back, _, portraits=PORTRAITS),
        "sheet, empty": sheet_screen(sheet_of(0), 4, 0, turn, None, _),
        "sheet, reasons": reasons_screen(sheet, 1, SheetReasons(TABLE, 1, turn(0)), _),
        "fair: record": record_screen(3, b"{}", "0123456789abcdef" * 4, _),
    }
