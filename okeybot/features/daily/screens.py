"""The daily deal's board, a person's result, and the line that they share. None shows a tile."""

from datetime import date

from babel.dates import format_skeleton
from discord import ButtonStyle

from okeybot.chat.actions import Review
from okeybot.chat.codec import Action
from okeybot.chat.ui.names import told_apart
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Item,
    Part,
    Screen,
    beside,
    button,
    countdown,
    dotted,
    escape_markdown,
    lines,
    row,
)
from okeybot.features.daily.actions import (
    OpenToday,
    ParRecord,
    PlayDaily,
    ShareDaily,
    ShowDaily,
    Today,
    TurnDaily,
)
from okeybot.features.daily.model import HANDS, ONE_DAY, DailyBoard, HandScore, Score, Try
from okeybot.features.scores.actions import HandRecord
from okeybot.paging import Page
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import Translator

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_screen(board: DailyBoard, in_server: bool, _: Translator) -> Screen:
    day = board.day
    page = Page(board.tries, board.page, board.pages, board.total)
    walls = " ".join(f"`{each[:SHOWN_DIGITS]}`" for each in day.fingerprints)
    return Screen(
        lines(f"### 📅 {_title(board, _)}", _tell_time(board, _)),
        *_own_part(board, in_server, _),
        lines("### 🏆 " + _("Daily board"), _standings(board, _), tell_page(page, _)),
        lines(_tell_par(board, _), "-# " + _("Walls: {fingerprints}", fingerprints=walls)),
        row(*page_buttons(page, lambda number: TurnDaily(day.id, number), _)),
        row(_share_button(board, _), *(_other_days(board, _) if in_server else ())),
    )


def result_parts(board: DailyBoard, _: Translator) -> list[Part | None]:
    """Below the last hand on a rack, in place of a podium."""
    to_board = button(_("Daily board"), ShowDaily(board.day.id))
    return [
        lines(f"## 📅 {_title(board, _)}", _tell_hands(board, _)),
        lines(_tell_place(board, _), _tell_par(board, _), _tell_streak(board, _)),
        None if board.over else "-# " + _tell_opening(board, _),
        row(_share_button(board, _), to_board),
    ]


def shared_screen(board: DailyBoard, _: Translator) -> Screen:
    assert board.own
    own, (name,) = board.own, told_apart([board.own.name], _)
    line = dotted(
        f"📅 {_title(board, _)}",
        f"**{escape_markdown(name)}** {_marks(own.score)}",
        _points(own.score.points, _),
        _("place {place} of {total}", place=own.place, total=board.total),
        _streak_mark(own),
    )
    return Screen(beside(line, button(_("Play"), OpenToday(), ButtonStyle.success)))


def _title(board: DailyBoard, _: Translator) -> str:
    return dotted(_("The daily deal"), _date(board.day.date, _))


def _date(day: date, _: Translator) -> str:
    return format_skeleton("MMMMd", day, locale=_.language.replace("-", "_"))


def _tell_time(board: DailyBoard, _: Translator) -> str:
    if board.over:
        return _("This day is over.")
    return _(
        "The same three hands for everyone here: one try, no hints. It ends {when}.",
        when=countdown(board.day.ends),
    )


def _own_part(board: DailyBoard, in_server: bool, _: Translator) -> list[Part | None]:
    if board.over:
        return [*_looking_back(board, _), _tell_place(board, _)]
    if not board.may_play:
        return [
            lines(
                _tell_hands(board, _) if board.own else _("You have had your try today."),
                _tell_place(board, _),
                _tell_streak(board, _),
                "-# " + _tell_opening(board, _) if board.own else None,
            )
        ]
    play = button(_("Play"), PlayDaily(board.day.id), ButtonStyle.success, enabled=in_server)
    begun = _("Your try is under way: **Play** brings your rack back.") if board.own else None
    return [lines(begun, _tell_streak(board, _)), row(play)]


def _looking_back(board: DailyBoard, _: Translator) -> list[Part | None]:
    """A hand that they did not play has the par's record, which shows the same wall."""
    parts: list[Part | None] = []
    for number in range(1, HANDS + 1):
        record: Action = ParRecord(board.day.id, number)
        review = None
        if board.own and number <= len(board.own.score.hands):
            record = HandRecord(board.own.table_id, number)
            review = button(_("Review"), Review(board.own.table_id, number))
        parts += [_tell_hand(board, number, _), row(review, button(_("Hand record"), record))]
    return parts


def _tell_hands(board: DailyBoard, _: Translator) -> str:
    return lines(*(_tell_hand(board, number + 1, _) for number in range(HANDS)))


def _tell_hand(board: DailyBoard, number: int, _: Translator) -> str:
    hands = board.own.score.hands if board.own else ()
    mine = hands[number - 1] if number <= len(hands) else None
    hand, outcome = _("Hand {number}", number=number), _outcome(mine, _)
    par = _outcome(board.day.par.hands[number - 1], _)
    return lines(
        f"{_mark(mine)} **{hand}**: {outcome}", "-# " + _("Hard computer: {score}", score=par)
    )


def _outcome(hand: HandScore | None, _: Translator) -> str:
    if hand is None:
        return _("not played")
    if hand.points:
        return dotted(_points(hand.points, _), _turns(hand.turns, _))
    return _short(hand.distance, _)


def _standings(board: DailyBoard, _: Translator) -> str:
    if not board.tries:
        return _("Nobody played.") if board.over else _("Nobody has played yet.")
    shown = list(board.tries)
    if (own := board.own) and own.place and own not in shown:
        shown.insert(0 if own.place < shown[0].place else len(shown), own)
    names = told_apart((each.name for each in shown), _)
    return lines(*(_standing(*each, _) for each in zip(shown, names, strict=True)))


def _standing(one: Try, name: str, _: Translator) -> str:
    """Two short lines, since one would wrap on a phone."""
    who = f"**{one.place}\\. {escape_markdown(name)}** {MEDALS.get(one.place, '')}".rstrip()
    return lines(
        dotted(who, _points(one.score.points, _), _streak_mark(one)),
        f"-# {_marks(one.score)} {_tie_breaks(one.score, _)}",
    )


def _tie_breaks(score: Score, _: Translator) -> str:
    if not score.complete:
        played = _("{played} of {hands} hands", played=len(score.hands), hands=HANDS)
        return dotted(_turns(score.turns, _) if score.turns else None, played)
    return dotted(
        _turns(score.turns, _) if score.turns else None,
        _short(score.distance, _) if score.distance else None,
    )


def _tell_par(board: DailyBoard, _: Translator) -> str:
    score = board.day.par
    points = f"**{_points(score.points, _)}**"
    return lines(
        "🤖 " + _("Hard computer, same seat: {score}", score=points),
        f"-# {_marks(score)} {_tie_breaks(score, _)}",
    )


def _tell_place(board: DailyBoard, _: Translator) -> str | None:
    if not (board.own and board.own.place):
        return None
    place = _("Your place: **{place}** of {total}", place=board.own.place, total=board.total)
    return dotted(place, _points(board.own.score.points, _))


def _tell_streak(board: DailyBoard, _: Translator) -> str:
    if not board.streak:
        return "🔥 " + _("Play all three hands each day for a streak.")
    return "🔥 " + _.ngettext("Your streak: {count} day", "Your streak: {count} days", board.streak)


def _tell_opening(board: DailyBoard, _: Translator) -> str:
    return _("Reviews and hand records open {when}.", when=countdown(board.day.ends))


def _share_button(board: DailyBoard, _: Translator) -> Item | None:
    if board.may_play or not (board.own and board.own.place):
        return None
    return button(_("Share"), ShareDaily(board.day.id), ButtonStyle.primary)


def _other_days(board: DailyBoard, _: Translator) -> list[Item]:
    buttons = [button(_("Today"), Today(), ButtonStyle.success)] if board.over else []
    if board.earlier:
        day_id, when = board.earlier
        yesterday = not board.over and when == board.day.date - ONE_DAY
        buttons.insert(
            0, button(_("Yesterday") if yesterday else _date(when, _), TurnDaily(day_id))
        )
    return buttons


def _mark(hand: HandScore | None) -> str:
    return "➖" if hand is None else "✅" if hand.points else "⬜"


def _marks(score: Score) -> str:
    return "".join(map(_mark, (*score.hands, *[None] * (HANDS - len(score.hands)))))


def _streak_mark(one: Try) -> str | None:
    return f"🔥 {one.streak}" if one.streak else None


def _points(count: int, _: Translator) -> str:
    return _.ngettext("{count} point", "{count} points", count)


def _turns(count: int, _: Translator) -> str:
    return _.ngettext("{count} turn to finish", "{count} turns to finish", count)


def _short(count: int, _: Translator) -> str:
    return _.ngettext("{count} tile short", "{count} tiles short", count)
