"""A server's leaderboard."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.ui.name_lists import listed_names, names_by_id, tell_undrawable
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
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
)
from okeybot.chat.ui.scores import percent
from okeybot.features.scores.actions import ShareBoard, ShowBoard, ShowStats
from okeybot.features.scores.model.records import (
    BOARDS,
    BoardQuery,
    Leaderboard,
    Period,
    Ranking,
    Standing,
)
from okeybot.features.scores.screens.plates import Portraits
from okeybot.features.scores.screens.rated import tell_provisional
from okeybot.pictures import BoardRow, leaderboard_picture
from okeybot.rules import GAMES
from okeybot.text import N_, Translator

PERIODS = {Period.ALL: N_("All time"), Period.MONTH: N_("This month"), Period.WEEK: N_("This week")}


def leaderboard_screen(
    query: ShowBoard, board: Leaderboard, portraits: Portraits, _: Translator
) -> Screen:
    top = replace(query, page=0)
    boards = (
        choice(
            _("Board: {board}", board=board_name(each, _)),
            ShowBoard(each.game, each.with_people, query.period, each.by),
            chosen=board_name(each, _) == board_name(query, _),
        )
        for each in BOARDS
    )
    periods = (
        choice(
            _("Period: {period}", period=_(label)),
            replace(top, period=period),
            chosen=period == query.period,
        )
        for period, label in _periods(board).items()
    )
    share = button(_("Share"), ShareBoard(**vars(query))) if board.total else None
    return Screen(
        *_standings(query, board, portraits, _),
        lines(_tell_own_place(board, _), tell_page(board, _)),
        menu("board", _("Board"), boards),
        menu("period", _("Period"), periods),
        row(*page_buttons(board, lambda page: replace(query, page=page), _)),
        row(share, button(_("Seasons"), ShowSeasons())),
    )


def shared_screen(
    query: BoardQuery, board: Leaderboard, portraits: Portraits, name: str, _: Translator
) -> Screen:
    """A leaderboard's page, as it is shared in a channel.

    It stays as it was posted, and its button opens a private board.
    """
    top = ShowBoard(query.game, query.with_people, query.period, query.by)
    return Screen(
        *_standings(query, board, portraits, _),
        "-# " + _("Shared by {name}", name=escape_markdown(listed_names([name], _)[0])),
        row(button(_("My place"), top, ButtonStyle.primary)),
    )


def no_board_screen(_: Translator) -> Screen:
    text = _(
        "Each server has its own leaderboard: use `/okey leaderboard` there. "
        "Games in this DM count in your own statistics."
    )
    return note(text, button(_("My stats"), ShowStats("everywhere"), ButtonStyle.primary))


def board_name(board: BoardQuery, _: Translator) -> str:
    kind = _("By wins") if board.with_people else _("Against computers")
    return dotted(
        _(GAMES[board.game].title), _("By rating") if board.by is Ranking.RATING else kind
    )


def board_picture(
    board: BoardQuery,
    when: str,
    shown: Sequence[Standing],
    own: Standing | None,
    portraits: Portraits,
    _: Translator,
) -> list[Part | None]:
    """Ranked rows as a picture, and below it any names that it cannot draw."""
    names = names_by_id([(each.person_id, each.name) for each in shown], _)
    columns = [_columns(each, board.by, _) for each in shown]
    rows = [
        BoardRow(
            each.place,
            portraits.plate(each.person_id, names[line], line + 1, _),
            list(columns[line].values()),
            mine=each == own,
            medal=bool(each.wins or each.hands_won or board.by is Ranking.RATING),
        )
        for line, each in enumerate(shown)
    ]
    title = board_name(board, _)
    png = leaderboard_picture(title, list(columns[0]), rows, subtitle=when)
    described = (
        (f"{each.place}. " if each.place else "") + f"{name}: {', '.join(figures.values())}"
        for each, name, figures in zip(shown, names, columns, strict=True)
    )
    alt = lines(f"{dotted(title, when)}: {', '.join(columns[0])}", *described)
    return [Picture("leaderboard.png", png, alt), tell_undrawable([each.plate for each in rows])]


def _periods(board: Leaderboard) -> dict[Period, str]:
    return PERIODS | {Period.ALL: N_("This season")} if board.season > 1 else PERIODS


def _standings(
    query: BoardQuery, board: Leaderboard, portraits: Portraits, _: Translator
) -> list[Part | None]:
    heading = "### 🏆 " + _("Leaderboard")
    if not board.total:
        return [heading, _tell_empty(query, _)]
    shown = list(board.items)
    if (own := board.own) and own not in shown:
        shown.insert(0 if (own.place or 0) < (shown[0].place or 0) else len(shown), own)
    period = _(_periods(board)[query.period])
    return [heading, *board_picture(query, period, shown, own, portraits, _)]


def _columns(standing: Standing, by: Ranking, _: Translator) -> dict[str, str]:
    """A row's figures by heading, with those that ranked it first."""
    wins, matches = {_("Wins"): str(standing.wins)}, {_("Matches"): str(standing.matches)}
    rate = {_("Win rate"): percent(standing.wins, standing.matches, _)}
    if by is Ranking.RATING:
        return {_("Rating"): str(standing.rating)} | wins | matches | rate
    return wins | {_("Hands won"): str(standing.hands_won)} | matches | rate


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
