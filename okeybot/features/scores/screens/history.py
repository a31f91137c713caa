"""Someone's past matches, and a hand's record."""

from collections.abc import Mapping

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
from okeybot.features.scores.model.records import PastMatch, PastParticipant
from okeybot.features.scores.screens.tabs import scope_tabs, tell_scope
from okeybot.paging import Page
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import Translator


def history_screen(
    page: Page[PastMatch], person_id: int, server_id: int | None, tabs: bool, _: Translator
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
        scope_tabs(ShowHistory, server_id, _) if tabs else None,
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
    """What a match's people and computers are called in a message."""

    def __init__(self, match: PastMatch, _: Translator) -> None:
        self._people = match.participants
        given = [each.name or _("Player {number}", number=each.seat + 1) for each in self._people]
        self._names = dict(zip(self._people, listed_names(given, _), strict=True))
        self._computers = computer_names(len(match.scores), given)

    def of_match(self, _: Translator) -> list[str]:
        """By seat: whoever sat there first, with a mark if they left."""
        first = {each.seat: each for each in reversed(self._people)}
        return [
            _("{name} (left)", name=name) if seat in first and first[seat].left else name
            for seat, name in enumerate(self._by_seat(first))
        ]

    def of_hand(self, ids: Mapping[int, int]) -> list[str]:
        """By seat. Someone who was forgotten is in no hand's list, but was no computer."""
        people = sorted(self._people, key=lambda each: each.id is not None)
        return self._by_seat({p.seat: p for p in people if p.id in (None, ids.get(p.seat))})

    def _by_seat(self, people: Mapping[int, PastParticipant]) -> list[str]:
        return [
            escape_markdown(self._names[people[seat]]) if seat in people else computer
            for seat, computer in enumerate(self._computers)
        ]


def tell_match(match: PastMatch, person_id: int | None, _: Translator) -> str:
    """As it went for that person, or else for nobody in particular."""
    me, rules = match.person(person_id) if person_id else None, match.options.rules
    contest = _(match.contest.title) if match.contest and match.contest.title else None
    when = None if match.running and not (me and me.left) else format_dt(match.at, "R")
    return lines(
        dotted(f"**{_tell_outcome(match, me, _)}**", when),
        score_line(rules, MatchNames(match, _).of_match(_), match.scores),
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
    if me.late:
        return _("Joined late, so no result")
    if match.options.rules.single:
        return "🏆 " + _("Won the hand") if me.won else _("Lost the hand")
    return "🏆 " + _("Won") if me.won else _("Lost")
