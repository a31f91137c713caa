"""The daily deal's screens."""

from dataclasses import replace
from datetime import timedelta

from okeybot.chat.ui.parts import Screen
from okeybot.features.daily import screens
from okeybot.features.daily.model import DailyBoard, Day, HandScore, Score, Streak, Try, ranked
from okeybot.features.daily.service import PAGE
from okeybot.features.scores.model.awards import AwardNews
from okeybot.paging import page_of
from okeybot.pictures import Badge
from testkit.scenes import NOW

NAMES = ["Ada", "Bora", "Can", "Deniz", "Ece", "Ferhat", "Gül", "Hakan"]


def score(number):
    won = HandScore(max(0, 2 - number), 9 + number, 0 if number < 2 else number)
    return Score((won, HandScore(0, 12, 2), HandScore(0, 11, 1 + number)))


DAY = Day(NOW.date(), "UTC", 2**52, 2**62, NOW + timedelta(hours=3), ("9f3c" * 16,) * 3, score(1))


def sample_board(names=NAMES, **changes):
    """A day as the last of these people sees it, after their try."""
    tries = ranked(Try(n, name, 2**52 + n, score(n)) for n, name in enumerate(names))
    board = DailyBoard(
        day=DAY,
        over=False,
        page=page_of(tries, 0, PAGE),
        own=tries[-1] if tries else None,
        streaks={each.person_id: 1 + each.person_id * 5 % 12 for each in tries},
        streak=Streak(4),
        may_play=False,
        reminded=False,
        earlier=replace(DAY, date=DAY.date - timedelta(days=1)),
    )
    return replace(board, **changes)


def samples(_):
    boards = {
        "first visit": sample_board([], may_play=True, streak=Streak(), earlier=None),
        "before my try": sample_board(own=None, may_play=True),
        "after my try": sample_board(reminded=True),
        "after a void": sample_board(own=None, may_play=True, streak=Streak(2, voided=DAY.date)),
        "yesterday": sample_board(over=True),
    }
    return {name: screens.board_screen(board, {}, True, _) for name, board in boards.items()} | {
        "fair: today": screens.fair_screen(sample_board(), _),
        "fair: yesterday": screens.fair_screen(sample_board(over=True), _),
        "result": Screen(
            *screens.result_parts(sample_board(), AwardNews(None, (Badge.WEEK_STREAK,)), _)
        ),
        "shared": screens.shared_screen(sample_board(), _),
        "reminder": screens.reminder_notice(DAY.server_id, "Kahvehane", 4, timedelta(hours=3), _),
        "voided": screens.void_notice(DAY, "Kahvehane", _),
    }
