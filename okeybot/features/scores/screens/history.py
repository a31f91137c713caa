"""Someone's past matches, and a hand's record."""

from discord.utils import format_dt

from okeybot.chat.ui.name_lists import listed_names
from okeybot.chat.ui.names import computer_names
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Download,
    Screen,
    beside,
    button,
    dotted,
    escape_markdown,
    lines,
    row,
)
from okeybot.chat.ui.scores import score_line
from okeybot.features.scores.actions import ShowHistory, ShowScoreSheet
from okeybot.features.scores.model.records import PastHand, PastMatch, PastParticipant
from okeybot.features.scores.screens.tabs import other_scope, tell_scope
from okeybot.paging import Page
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import Translator


def history_screen(
    page: Page[PastMatch], person_id: int, server_id: int | None, in_server: bool, _: Translator
) -> Screen:
    scope = "here" if server_id else "everywhere"
    matches = [
        beside(
            tell_match(match, person_id, _),
            button(_("Score sheet"), ShowScoreSheet(scope, page.number, match.table_id)),
        )
        for match in page.items
    ]
    return Screen(
        lines("### 📜 " + _("Your matches"), f"-# {tell_scope(server_id, _)}"),
        *matches,
        None if matches else _("No match on record yet. Open a table with `/okey start`."),
        tell_page(page, _),
        row(*page_buttons(page, lambda number: ShowHistory(scope, number), _)),
        row(other_scope(ShowHistory, server_id, _)) if in_server else None,
    )


def record_screen(hand: int, data: bytes, fingerprint: str, _: Translator) -> Screen:
    file = Download(f"hand-{hand}.json", data)
    text = _(
        "The whole wall and every move of hand {number}. To check them, run `{command}` on any "
        "computer with okeybot. The fingerprint that it prints must start as the table's did "
        "at the deal: `{fingerprint}`.",
        number=hand,
        command="okeybot verify " + file.name,
        fingerprint=fingerprint[:SHOWN_DIGITS],
    )
    return Screen(text, file)


class MatchNames:
    """Who is credited with a match and with each of its hands: whoever played it."""

    def __init__(self, match: PastMatch, _: Translator) -> None:
        people = match.participants
        given = [each.name or _("Player {number}", number=each.seat + 1) for each in people]
        self._names = dict(zip(people, listed_names(given, _), strict=True))
        self._computers = computer_names(len(match.scores), given)
        # A leaver's seat keeps their name only until someone else has played the match out.
        credited = [each for each in people if not (each.left and match.winners)]
        seated = {each.seat: each for each in sorted(credited, key=lambda each: not each.left)}
        self.holders: list[tuple[PastParticipant | None, str]] = [
            (seated[seat], self._names[seated[seat]]) if seat in seated else (None, computer)
            for seat, computer in enumerate(self._computers)
        ]

    @property
    def leavers(self) -> list[str]:
        return [escape_markdown(name) for each, name in self._names.items() if each.left]

    def of_hand(self, hand: PastHand) -> list[str]:
        """The escaped name of whoever held each seat as a hand ended."""
        seated = {
            each.seat: escape_markdown(name)
            for each, name in self._names.items()
            if (each.id == hand.people.get(each.seat) if each.id else each.seat in hand.erased)
        }
        return [seated.get(seat, computer) for seat, computer in enumerate(self._computers)]


def tell_match(
    match: PastMatch, person_id: int | None, _: Translator, *, scores: bool = True
) -> str:
    """A match in a few lines, as it went for one person or else for nobody in particular."""
    me, names = match.person(person_id) if person_id else None, MatchNames(match, _)
    contest = _(match.contest.title) if match.contest and match.contest.title else None
    when = None if match.running and not (me and me.left) else format_dt(match.at, "R")
    holders = [escape_markdown(name) for _person, name in names.holders]
    late = me and me.late and not me.left and match.winners and not match.void
    return lines(
        dotted(f"**{_tell_outcome(match, me, _)}**", when),
        score_line(match.options.rules, holders, match.scores) if scores else None,
        "-# " + _("You joined late, so the match does not count for you.") if late else None,
        "-# " + _("Left the match: {names}", names=", ".join(names.leavers))
        if names.leavers
        else None,
        "-# " + dotted(contest, summary(match.options, _, rules_only=True)),
    )


def _tell_outcome(match: PastMatch, me: PastParticipant | None, _: Translator) -> str:
    if match.void:
        return _("Voided by a moderator")
    if me and me.left:
        return _("Left")
    if not match.winners:
        return _("Being played") if match.running else _("Stopped")
    if me is None or not match.counts:
        return _("Played out")
    won = me.seat in match.winners
    if match.options.rules.single:
        return "🏆 " + _("Won the hand") if won else _("Lost the hand")
    return "🏆 " + _("Won") if won else _("Lost")
