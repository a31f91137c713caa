"""A server's closed seasons, a podium at a time."""

from discord.utils import format_dt

from okeybot.chat.ui.paging import page_buttons
from okeybot.chat.ui.parts import Part, Screen, button, choice, lines, menu, row
from okeybot.features.scores.actions import CloseSeason, ShowBoard, ShowPodium
from okeybot.features.scores.model.records import BOARDS, Season
from okeybot.features.scores.screens.leaderboard import board_name, board_picture
from okeybot.features.scores.screens.plates import Portraits
from okeybot.paging import Page
from okeybot.text import Translator


def seasons_screen(
    page: Page[Season], wanted: int, manager: bool, portraits: Portraits, _: Translator
) -> Screen:
    """One closed season. `wanted` is an index in BOARDS; without that podium, its first shows."""
    present, podiums = page.total + 1, page.items[0].podiums if page.items else {}
    boards = {index: board for index, board in enumerate(BOARDS) if board in podiums}
    index = wanted if wanted in boards else min(boards, default=0)
    parts: list[Part | None] = [_("No season has been closed yet.")]
    for season in page.items:
        when = format_dt(season.closed_at, "D")
        parts = [_("**Season {number}**, closed on {date}", number=season.number, date=when)]
        if boards:
            title, board = _("Season {number}", number=season.number), boards[index]
            parts += board_picture(board, title, podiums[board], None, portraits, _)
        else:
            parts.append(_("Nobody had a place."))
    choices = [
        choice(
            _("Board: {board}", board=board_name(board, _)),
            ShowPodium(page.number, each),
            chosen=each == index,
        )
        for each, board in boards.items()
    ]
    return Screen(
        lines("### 🏆 " + _("Seasons"), "-# " + _("Season {number} is on.", number=present)),
        *parts,
        menu("board", _("Board"), choices) if len(choices) > 1 else None,
        row(*page_buttons(page, lambda number: ShowPodium(number, index), _)),
        row(
            button(_("Leaderboard"), ShowBoard(BOARDS[index].game)),
            button(_("Close the season"), CloseSeason(present)) if manager else None,
        ),
    )
