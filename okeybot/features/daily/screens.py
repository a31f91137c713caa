"""The daily deal's board, a person's result, and the line that they share. None shows a tile."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from babel.dates import format_skeleton, format_timedelta
from discord import ButtonStyle

from okeybot.chat.actions import Review
from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import listed_names, names_by_id, undrawn_names
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Item,
    Notice,
    Part,
    Picture,
    Screen,
    beside,
    button,
    countdown,
    dotted,
    escape_markdown,
    lines,
    mentions,
    row,
)
from okeybot.features.board.section import Section
from okeybot.features.daily.actions import (
    OpenToday,
    ParRecord,
    PlayDaily,
    PlayFromReminder,
    RemindOfStreak,
    ShareDaily,
    ShowDaily,
    ShowFairDaily,
    Today,
    TurnDaily,
)
from okeybot.features.daily.model import HANDS, DailyBoard, Day, HandScore, Score, Try
from okeybot.features.scores.actions import HandRecord
from okeybot.features.scores.model.awards import AwardNews
from okeybot.features.scores.screens.awards import tell_news
from okeybot.features.scores.screens.plates import Portraits
from okeybot.pictures import BoardRow, Face, leaderboard_picture
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import Translator

MOST_WINNERS = 3  # that a server's board names
NUMBERS = range(1, HANDS + 1)


def board_screen(
    board: DailyBoard, faces: Mapping[int, Face], in_server: bool, _: Translator
) -> Screen:
    day = board.day
    return Screen(
        lines(f"### 📅 {_title(board, _)}", _tell_time(board, _)),
        *_standings(board, faces, _),
        row(*page_buttons(board.page, lambda number: TurnDaily(day.id, number), _)),
        *_own_part(board, _),
        row(
            _next_step(board, in_server, _),
            _share_button(board, _),
            _reminder_button(board, _) if in_server else None,
        ),
        row(
            _earlier_button(board, _) if in_server else None,
            button(_("Fair deal"), ShowFairDaily(day.id)),
        ),
    )


def fair_screen(board: DailyBoard, _: Translator) -> Screen:
    """The walls' fingerprints, and once the day is over a record of each hand to check them by."""
    day, hands = board.day, list[Part]()
    for number, fingerprint in zip(NUMBERS, day.fingerprints, strict=True):
        text = lines(f"**{_('Hand {number}', number=number)}**", f"`{fingerprint[:SHOWN_DIGITS]}`")
        record: Action = ParRecord(day.id, number)  # which shows the same wall
        if board.own and _own_hand(board, number):
            record = HandRecord(board.own.table_id, number)
        hands.append(beside(text, button(_("Hand record"), record)) if board.over else text)
    about = _(
        "The three walls were shuffled until the hard computer won at least one hand from your "
        "seat. These fingerprints fixed them before anyone played."
    )
    return Screen(
        lines("### " + dotted(_("Fair deal"), _date(day.date, _)), about),
        *hands,
        None if board.over else _tell_opening(board, _),
        row(button(_("Back"), TurnDaily(day.id))),
    )


def result_parts(board: DailyBoard, news: AwardNews | None, _: Translator) -> list[Part | None]:
    """What stands below the last hand on a rack, in place of a podium."""
    hands = (_tell_hand(board, number, _) for number in NUMBERS)
    return [
        lines(f"### 📅 {_title(board, _)}", *hands),
        lines(_tell_place(board, _), _tell_par(board, _), _tell_streak(board, _)),
        tell_news(news, _) if news else None,
        None if board.over else _tell_opening(board, _),
        row(_share_button(board, _), button(_("Daily board"), ShowDaily(board.day.id))),
    ]


def shared_screen(board: DailyBoard, _: Translator) -> Screen:
    assert board.own
    own, (name,) = board.own, listed_names([board.own.name], _)
    place = _("place {place} of {total}", place=own.place, total=board.page.total)
    streak = _.ngettext("{count} day in a row", "{count} days in a row", board.streak.days)
    text = lines(
        dotted(f"**{escape_markdown(name)}** {_marks(own.score)}", _points(own.score.points, _)),
        "-# " + dotted(_title(board, _), place, f"🔥 {streak}" if board.streak.days else None),
    )
    return Screen(beside(text, button(_("Play"), OpenToday(), ButtonStyle.success)))


def board_section(winners: Sequence[Try], until: datetime, _: Translator) -> Section:
    shown = winners[:MOST_WINNERS]
    names = names_by_id([(each.person_id, each.name) for each in shown], _)
    named = [f"{one.medal} {escape_markdown(name)}" for one, name in zip(shown, names, strict=True)]
    if more := len(winners) - len(shown):
        named.append(_("and {count} more", count=more))
    text = lines(
        f"📅 **{_('The daily deal')}**",
        _("Yesterday: {winners}", winners=" ".join(named))
        if named
        else _("Today's three hands, the same for everyone here"),
    )
    return Section(text, button(_("Play"), OpenToday()), until)


def reminder_notice(
    server_id: int,
    server: str,
    days: int,
    left: timedelta,
    _: Translator,
    mention: int | None = None,
) -> Notice:
    text = _(
        "Your {days}-day streak in {server} ends in {time}: play today's deal to keep it.",
        days=days,
        server=escape_markdown(server),
        time=format_timedelta(left, locale=_locale(_)),
    )
    return Notice(
        f"🔥 {text} {mentions(mention)}" if mention else f"🔥 {text}",
        button(_("Play"), PlayFromReminder(server_id), ButtonStyle.success),
        button(_("Stop reminding"), RemindOfStreak(server_id, False)),
    )


def void_notice(day: Day, server: str, _: Translator) -> Notice:
    text = _(
        "A moderator of {server} voided your daily deal of {date}: it counts for no streak.",
        server=escape_markdown(server),
        date=_date(day.date, _),
    )
    return Notice(text, button(_("Daily board"), ShowDaily(day.id)))


def _title(board: DailyBoard, _: Translator) -> str:
    return dotted(_("The daily deal"), _date(board.day.date, _))


def _locale(_: Translator) -> str:
    return _.language.replace("-", "_")


def _date(day: date, _: Translator) -> str:
    return format_skeleton("MMMMd", day, locale=_locale(_))


def _tell_time(board: DailyBoard, _: Translator) -> str | None:
    if board.over:
        return None
    when = countdown(board.day.ends)
    if board.may_play:
        return _(
            "The same three hands for everyone here: one try, no hints. It ends {when}.", when=when
        )
    return _("The next deal comes {when}, and with it your reviews.", when=when)


def _standings(board: DailyBoard, faces: Mapping[int, Face], _: Translator) -> list[Part | None]:
    if not (shown := list(board.page.items)):
        nobody = _("Nobody played.") if board.over else _("Nobody has played yet.")
        return [lines(nobody, _tell_par(board, _))]
    names = names_by_id([(each.person_id, each.name) for each in shown], _)
    headings = [_("Points"), _("Turns"), _("Tiles short"), _("Streak")]
    rows, spoken = [], []
    for line, (one, name) in enumerate(zip(shown, names, strict=True), 1):
        score, plate = one.score, Portraits(faces).plate(one.person_id, name, line, _)
        figures = [score.points, score.turns or "–", score.distance, board.streaks[one.person_id]]
        mine, medal = one == board.own, bool(one.medal)
        rows.append(BoardRow(one.place, plate, list(map(str, figures)), mine, medal=medal))
        told = (f"{heading} {figure}" for heading, figure in zip(headings, figures, strict=True))
        spoken.append(f"{one.place}. {name}{one.medal and ' '}{one.medal}: {', '.join(told)}")
    png = leaderboard_picture(_("Daily board"), headings, rows)
    return [
        Picture("daily.png", png, "; ".join(spoken)),
        lines(
            *(f"-# {told}" for told in undrawn_names([each.plate for each in rows])),
            _tell_par(board, _) if board.may_play or not board.own else None,  # or hand by hand
            tell_page(board.page, _),
        ),
    ]


def _own_part(board: DailyBoard, _: Translator) -> list[Part | None]:
    own, streak = board.own, _tell_streak(board, _)
    if board.reminded and not board.over:
        streak = lines(streak, "-# " + _("You get one DM before a streak would end."))
    if board.may_play:
        begun = _("Your try is under way: **Play** brings your rack back.")
        return [lines(begun if own else None, streak)]
    if own is None:
        return [None if board.over else _("You have had your try today.")]
    hands = list[Part]()
    for number in NUMBERS:
        par = _outcome(board.day.par.hands[number - 1], _)
        text = lines(_tell_hand(board, number, _), "-# " + _("Hard computer: {score}", score=par))
        review = button(_("Review"), Review(own.table_id, number))
        hands.append(beside(text, review) if board.over and _own_hand(board, number) else text)
    place = None if own in board.page.items else _tell_place(board, _)
    return [*hands, lines(place, streak if own.void or not board.over else None)]


def _own_hand(board: DailyBoard, number: int) -> HandScore | None:
    hands = board.own.score.hands if board.own else ()
    return hands[number - 1] if number <= len(hands) else None


def _tell_hand(board: DailyBoard, number: int, _: Translator) -> str:
    hand = _own_hand(board, number)
    return f"{_mark(hand)} **{_('Hand {number}', number=number)}**: {_outcome(hand, _)}"


def _outcome(hand: HandScore | None, _: Translator) -> str:
    if hand is None:
        return _("not played")
    if hand.points:
        return dotted(_points(hand.points, _), _turns(hand.turns, _))
    return _short(hand.distance, _)


def _tell_par(board: DailyBoard, _: Translator) -> str:
    points = f"**{_points(board.day.par.points, _)}**"
    return "🤖 " + _("Hard computer, same seat: {score}", score=points)


def _tell_place(board: DailyBoard, _: Translator) -> str | None:
    if not (board.own and board.own.place):
        return None
    place = _("Your place: **{place}** of {total}", place=board.own.place, total=board.page.total)
    return dotted(place, _points(board.own.score.points, _))


def _tell_streak(board: DailyBoard, _: Translator) -> str:
    days, voided = board.streak.days, board.streak.voided
    told = "🔥 " + _.ngettext("Your streak: {count} day", "Your streak: {count} days", days)
    if voided:
        void = _("A moderator voided your try of {date}.", date=_date(voided, _))
        return lines(told if days else None, void)
    return told if days else "🔥 " + _("Play all three hands each day for a streak.")


def _tell_opening(board: DailyBoard, _: Translator) -> str:
    return "-# " + _("Reviews and hand records open {when}.", when=countdown(board.day.ends))


def _next_step(board: DailyBoard, in_server: bool, _: Translator) -> Item | None:
    if board.may_play and (in_server or board.own):
        return button(_("Play"), PlayDaily(board.day.id), ButtonStyle.success)
    return button(_("Today"), Today(), ButtonStyle.success) if board.over and in_server else None


def _share_button(board: DailyBoard, _: Translator) -> Item | None:
    style = ButtonStyle.secondary if board.over else ButtonStyle.primary
    return button(_("Share"), ShareDaily(board.day.id), style) if board.may_share else None


def _reminder_button(board: DailyBoard, _: Translator) -> Item | None:
    """The switch for the reminder, which is offered once there is a streak to keep."""
    if board.over or not (board.streak.days or board.reminded):
        return None
    label = _("Stop reminding") if board.reminded else _("Remind me")
    return button(label, RemindOfStreak(board.day.server_id, not board.reminded))


def _earlier_button(board: DailyBoard, _: Translator) -> Item | None:
    if not (earlier := board.earlier):
        return None
    yesterday = not board.over and board.day.follows(earlier)
    return button(_("Yesterday") if yesterday else _date(earlier.date, _), TurnDaily(earlier.id))


def _mark(hand: HandScore | None) -> str:
    return "➖" if hand is None else "✅" if hand.points else "⬜"


def _marks(score: Score) -> str:
    return "".join(map(_mark, (*score.hands, *[None] * (HANDS - len(score.hands)))))


def _points(count: int, _: Translator) -> str:
    return _.ngettext("{count} point", "{count} points", count)


def _turns(count: int, _: Translator) -> str:
    return _.ngettext("{count} turn to finish", "{count} turns to finish", count)


def _short(count: int, _: Translator) -> str:
    return _.ngettext("{count} tile short", "{count} tiles short", count)
