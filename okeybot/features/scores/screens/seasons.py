"""A server's closed seasons, and closing the present one."""

from collections.abc import Sequence

from discord.utils import format_dt

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import names_by_id
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Screen, button, dotted, escape_markdown, lines, row
from okeybot.features.scores.actions import ShowBoard
from okeybot.features.scores.model.records import BoardQuery, Ranking, Season, Standing
from okeybot.features.scores.screens.tabs import COMPANY, RANKINGS
from okeybot.paging import Page
from okeybot.rules import GAMES
from okeybot.text import Translator

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
NAME_BYTES = 120  # with shared places, a screen can have thirty


class CloseSeason(Action, word="close-season"):
    number: int


def seasons_screen(page: Page[Season], game: str, manager: bool, _: Translator) -> Screen:
    present = page.total + 1
    podiums = page.items[0].podiums if page.items else {}
    games = list(dict.fromkeys(board.game for board in podiums))
    game = game if game in games else next(iter(games or GAMES))
    told = [_tell_podium(board, top, _) for board, top in podiums.items() if board.game == game]
    others = (button(_(GAMES[g].title), ShowSeasons(page.number, g)) for g in games if g != game)
    return Screen(
        lines("### 🏆 " + _("Seasons"), "-# " + _("Season {number} is on.", number=present)),
        *(_tell_season(season, _) for season in page.items),
        *told or [_("Nobody had a place.") if page.items else _("No season has been closed yet.")],
        tell_page(page, _),
        row(*page_buttons(page, ShowSeasons, _), *others),
        row(
            button(_("Leaderboard"), ShowBoard(game)),
            button(_("Close the season"), CloseSeason(present)) if manager else None,
        ),
    )


def _tell_season(season: Season, _: Translator) -> str:
    when = format_dt(season.closed_at, "D")
    return _("**Season {number}**, closed on {date}", number=season.number, date=when)


def _tell_podium(board: BoardQuery, top: Sequence[Standing], _: Translator) -> str:
    def figure(one: Standing) -> str:
        if board.by is Ranking.RATING:
            return _("rating {rating}", rating=one.rating)
        return _.ngettext("{count} win", "{count} wins", one.wins)

    names = names_by_id([(each.person_id, each.name) for each in top], _, NAME_BYTES)
    title = dotted(_(GAMES[board.game].title), _(COMPANY[board.with_people]), _(RANKINGS[board.by]))
    places = (
        dotted(f"{MEDALS[each.place or 1]} **{escape_markdown(name)}**", figure(each))
        for each, name in zip(top, names, strict=True)
    )
    return lines(f"-# {title}", *places)
