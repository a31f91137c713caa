"""A match's score sheet: hand by hand, every point with its reason."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from okeybot.chat.actions import Review
from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import bytes_of
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Item, Screen, button, choice, dotted, lines, menu, row
from okeybot.chat.ui.points import tell_points
from okeybot.chat.ui.scores import score_line
from okeybot.features.scores.actions import HandRecord
from okeybot.features.scores.model.records import PastHand, ScoreSheet
from okeybot.features.scores.screens.history import MatchNames, tell_match
from okeybot.paging import Page, turn_to
from okeybot.rules import Rules
from okeybot.rules.events import Outcome
from okeybot.text import N_, Translator

HANDS_A_PAGE = 7
BYTES_A_PAGE = 3000  # of their text, which leaves room for the longest heading and both menus
LAST_PAGE = 9999

OUTCOMES = {
    Outcome.PILE_OUT: N_("The pile ran out"),
    Outcome.SHOWING: N_("A showing ended the match"),
    Outcome.ALL_PAIRS: N_("Everyone opened with pairs, so it does not count"),
}


class TurnSheet(Action, word="turn-sheet"):
    """On a sheet that was opened from a table."""

    table: int
    page: int


class _Entry(NamedTuple):
    hand: PastHand
    text: str


def sheet_screen(
    sheet: ScoreSheet,
    viewer: int | None,
    number: int,
    turn: Callable[[int], Action],
    back: Action | None,
    _: Translator,
) -> Screen:
    match, names = sheet.match, MatchNames(sheet.match, _)
    pages = _paged(
        entry
        for hand in sheet.hands
        for entry in _entries(hand, match.options.rules, names, viewer, _)
    )
    number, count = turn_to(number, 1, len(pages))
    page = Page(tuple(pages[number]), number, count, len(sheet.hands))
    ended = {hand.number: hand for hand, _text in page.items if hand.ending and not sheet.sealed}
    own = [number for number, hand in ended.items() if viewer in hand.people.values()]

    def hands_menu(label: str, does: Callable[[int, int], Action], numbers: Iterable[int]) -> Item:
        choices = (choice(_("Hand {number}", number=n), does(match.table_id, n)) for n in numbers)
        return menu(label, _(label), choices)

    return Screen(
        lines("### " + _("Score sheet"), tell_match(match, viewer, _)),
        lines(*(entry.text for entry in page.items)) or _("No hand was finished."),
        tell_page(page, _),
        hands_menu(N_("Hand record"), HandRecord, ended) if ended else None,
        hands_menu(N_("Review"), Review, own) if own else None,
        row(button(_("Back"), back) if back else None, *page_buttons(page, turn, _)),
    )


def _entries(
    hand: PastHand, rules: Rules, names: MatchNames, viewer: int | None, _: Translator
) -> Iterator[_Entry]:
    """One, unless the hand has more penalties than a page holds."""
    seated = names.of_hand(hand.people)
    seat = next((seat for seat, person in hand.people.items() if person == viewer), None)
    outcome = OUTCOMES.get(rules.outcome(hand.ending)) if hand.ending else N_("So far")
    title = _("Hand {number}", number=hand.number)
    text = title = dotted(f"**{title}**", outcome and _(outcome))
    reasons = (f"-# {line}" for line in tell_points(hand.points or (), seated, _, seat))
    for line in (*reasons, score_line(rules, seated, hand.scores, hand.changes)):
        if bytes_of(lines(text, line)) > BYTES_A_PAGE:
            yield _Entry(hand, text)
            text = title
        text = lines(text, line)
    yield _Entry(hand, text)


def _paged(entries: Iterable[_Entry]) -> list[list[_Entry]]:
    pages: list[list[_Entry]] = [[]]
    for entry in entries:
        size = sum(bytes_of(each.text) for each in (*pages[-1], entry))
        if len(pages[-1]) == HANDS_A_PAGE or size > BYTES_A_PAGE:
            pages.append([])
        pages[-1].append(entry)
    return pages
