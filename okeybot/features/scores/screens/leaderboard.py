"""A server's leaderboard, as a picture and in words."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.ui.name_lists import listed_names, names_by_id
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Item,
    Part,
    Picture,
    Screen,
    button,
    choice,
    dotted,
    escape_markdown,
    lines,
    menu,
    note,
    row,
    tab,
)
from okeybot.chat.ui.scores import percent
from okeybot.features.scores.actions import ShareBoard, ShowBoard, ShowStats
from okeybot.features.scores.model.records import BoardQuery, Leaderboard, Period, Ranking, Standing
from okeybot.features.scores.screens.rated import tell_provisional
from okeybot.features.scores.screens.tabs import COMPANY, RANKINGS
from okeybot.pictures import BoardRow, Plate, leaderboard_picture
from okeybot.tables import OPTIONS
from okeybot.text import N_, Translator

PERIODS = {Period.ALL: N_("All time"), Period.MONTH: N_("This month"), Period.WEEK: N_("This week")}


def _switch(query: BoardQuery, **changes: Any) -> ShowBoard:
    """The top of another board. Only matches with people are rated."""
    other = replace(ShowBoard(**vars(query)), **changes, page=0)
    if other.with_people or other.by is Ranking.WINS:
        return other
    return replace(other, with_people=True) if "by" in changes else replace(other, by=Ranking.WINS)


def leaderboard_screen(query: ShowBoard, board: Leaderboard, _: Translator) -> Screen:
    share = button(_("Share"), ShareBoard(**vars(query)), enabled=board.total > 0)
    games = (
        choice(_(label), _switch(query, game=game), chosen=game == query.game)
        for game, label in OPTIONS["game"].choices.items()
    )
    pages = page_buttons(board, lambda page: replace(query, page=page), _)
    return Screen(
        *_standings(query, board, _),
        lines(_tell_own_place(board, _), tell_page(board, _)),
        _tabs(query, "with_people", COMPANY, _),
        _tabs(query, "period", _periods(board), _),
        _tabs(query, "by", RANKINGS, _),
        menu("game", _("Game"), games),
        row(*pages, share, button(_("Seasons"), ShowSeasons())),
    )


def shared_screen(query: BoardQuery, board: Leaderboard, name: str, _: Translator) -> Screen:
    """It stays as it was posted; its button opens a private board."""
    return Screen(
        *_standings(query, board, _),
        "-# " + _("Shared by {name}", name=escape_markdown(listed_names([name], _)[0])),
        row(button(_("My place"), _switch(query), ButtonStyle.primary)),
    )


def no_board_screen(_: Translator) -> Screen:
    text = _(
        "Each server has its own leaderboard: use `/okey leaderboard` there. "
        "Games in this DM count in your own statistics."
    )
    return note(text, button(_("My stats"), ShowStats("everywhere"), ButtonStyle.primary))


def _periods(board: Leaderboard) -> dict[Period, str]:
    return PERIODS | {Period.ALL: N_("This season")} if board.season > 1 else PERIODS


def _tabs(query: BoardQuery, field: str, labels: dict[Any, str], _: Translator) -> Item | None:
    return row(
        *(
            tab(_(label), _switch(query, **{field: value}), chosen=value == getattr(query, field))
            for value, label in labels.items()
        )
    )


def _standings(query: BoardQuery, board: Leaderboard, _: Translator) -> list[Part]:
    company, period = _(COMPANY[query.with_people]), _(_periods(board)[query.period])
    heading = lines(
        "### 🏆 " + dotted(_("Leaderboard"), _(OPTIONS["game"].choices[query.game])),
        dotted(company, period, _(RANKINGS[query.by])),
    )
    if not board.total:
        return [heading, _tell_empty(query, _)]
    shown = list(board.items)
    if (own := board.own) and own not in shown:
        shown.insert(0 if (own.place or 0) < (shown[0].place or 0) else len(shown), own)
    names = names_by_id([(each.person_id, each.name) for each in shown], _)
    named = list(zip(shown, names, strict=True))
    rows = [
        BoardRow(
            each.place,
            Plate(name, fallback=_("Player {number}", number=line)),
            list(_columns(each, query.by, _).values()),
            mine=each == own,
        )
        for line, (each, name) in enumerate(named, 1)
    ]
    png = leaderboard_picture(dotted(company, period), list(_columns(shown[0], query.by, _)), rows)
    places = ", ".join(_placed(*each) for each in named)
    return [
        heading,
        Picture("leaderboard.png", png, _("The leaderboard: {places}.", places=places)),
        lines(*(_tell_standing(*each, query.by, _) for each in named)),
    ]


def _placed(standing: Standing, name: str) -> str:
    return f"{standing.place}. {name}" if standing.place else name


def _columns(standing: Standing, by: Ranking, _: Translator) -> dict[str, str]:
    columns = {
        _("Wins"): str(standing.wins),
        _("Matches"): str(standing.matches),
        _("Win rate"): percent(standing.wins, standing.matches, _),
    }
    if by is Ranking.RATING:
        return {_("Rating"): str(standing.rating), **columns}
    return {**columns, _("Hands won"): str(standing.hands_won)}


def _tell_standing(standing: Standing, name: str, by: Ranking, _: Translator) -> str:
    """Two short lines, since one would wrap on a phone."""
    figures = [
        _("rating {rating}", rating=standing.rating) if by is Ranking.RATING else None,
        _.ngettext("{count} win", "{count} wins", standing.wins),
    ]
    details = dotted(
        _.ngettext("{count} match", "{count} matches", standing.matches),
        _("{rate} won", rate=percent(standing.wins, standing.matches, _))
        if standing.matches
        else None,
        _.ngettext("{count} hand won", "{count} hands won", standing.hands_won),
    )
    return lines(
        dotted(f"**{_placed(standing, escape_markdown(name))}**", *figures), f"-# {details}"
    )


def _tell_empty(query: BoardQuery, _: Translator) -> str:
    if query.by is Ranking.RATING:
        return _(
            "Nobody has a settled rating here yet. A rated match is a whole one with no hints, "
            "and people on at least two sides."
        )
    return _("Nobody is on this board yet. Open a table with `/okey start`.")


def _tell_own_place(board: Leaderboard, _: Translator) -> str | None:
    if board.provisional is not None:
        rating = _("Your rating: **{rating}**", rating=board.provisional)
        return lines(rating, f"-# {tell_provisional(_)}")
    if board.own and board.own.place:
        return _("Your place: **{place}** of {total}", place=board.own.place, total=board.total)
    if board.own:
        return _("Nobody has won a hand yet, so there are no places.")
    return _("You are not on this board yet.") if board.total else None
