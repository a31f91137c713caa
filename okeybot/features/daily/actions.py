"""What this feature's buttons and menus ask for."""

from okeybot.chat.codec import Action


class ShowDaily(Action, word="daily"):
    id: int


class Today(Action, word="daily-today"): ...


class OpenToday(Today, word="daily-open"):
    """Show today's board in a new message, which leaves the clicked one as it is."""


class TurnDaily(Action, word="daily-page"):
    day: int
    page: int = 0


class PlayDaily(Action, word="daily-play"):
    day: int


class ShareDaily(Action, word="daily-share"):
    day: int


class ShowFairDaily(Action, word="daily-fair"):
    day: int


class RemindOfStreak(Action, word="daily-remind"):
    server: int
    wanted: bool


class PlayFromReminder(Action, word="daily-reminded"):
    server: int


class ParRecord(Action, word="daily-record"):
    day: int
    hand: int
