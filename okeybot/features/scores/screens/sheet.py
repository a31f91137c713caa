"""A match's score sheet as a picture, and the reasons for each hand's points."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from discord import ButtonStyle

from okeybot.chat.actions import Review
from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import tell_undrawable
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Picture, Screen, button, dotted, escape_markdown, lines, row
from okeybot.chat.ui.points import tell_points
from okeybot.chat.ui.scores import score_line
from okeybot.features.scores.actions import HandRecord, SheetReasons
from okeybot.features.scores.model.records import PastHand, ScoreSheet, hand_winners
from okeybot.features.scores.screens.history import MatchNames, tell_match
from okeybot.features.scores.screens.plates import NO_PORTRAITS, Portraits
from okeybot.paging import page_of
from okeybot.pictures import HANDS_A_SHEET, Plate, score_sheet_picture
from okeybot.rules import Points, Rules
from okeybot.rules.events import Outcome
from okeybot.text import N_, Translator

REASONS_A_PAGE = 7

OUTCOMES = {
    Outcome.PILE_OUT: N_("The pile ran out"),
    Outcome.SHOWING: N_("A showing ended the match"),
    Outcome.ALL_PAIRS: N_("Everyone opened with pairs, so it does not count"),
}


def sheet_screen(
    sheet: ScoreSheet,
    viewer: int | None,
    number: int,
    turn: Callable[[int], Action],
    back: Action | None,
    _: Translator,
    *,
    portraits: Portraits = NO_PORTRAITS,
) -> Screen:
    match, names, rules = sheet.match, MatchNames(sheet.match, _), sheet.match.options.rules
    page = page_of(sheet.hands, number, HANDS_A_SHEET)
    plates = [
        portraits.plate(person.id, name, seat + 1, _) if person else Plate(name, computer=True)
        for seat, (person, name) in enumerate(names.holders)
    ]
    png = score_sheet_picture(rules, plates, page.items, _, more=page.number + 1 < page.pages)
    return Screen(
        lines("### " + _("Score sheet"), tell_match(match, viewer, _, scores=False)),
        Picture("sheet.png", png, _describe(rules, plates, page.items, _)),
        lines(tell_undrawable(plates), *_tell_stand_ins(names, page.items, _), tell_page(page, _)),
        row(*page_buttons(page, turn, _)),
        row(
            button(
                _("Reasons"), _reasons_of(sheet, page.items, turn(page.number)), ButtonStyle.primary
            )
            if page.items
            else None,
            button(_("Back"), back) if back else None,
        ),
    )


def reasons_screen(sheet: ScoreSheet, viewer: int, action: SheetReasons, _: Translator) -> Screen:
    """Every point of one hand in words, with the ways to look at that hand again."""
    match, rules = sheet.match, sheet.match.options.rules
    page = page_of(_reason_pages(sheet.hands), action.page, 1)
    back = button(_("Score sheet"), action.back) if action.back else None
    if not page.items:
        return Screen(_("No hand was finished."), row(back))
    ((hand, points),) = page.items
    names = MatchNames(match, _).of_hand(hand)
    outcome = OUTCOMES.get(rules.outcome(hand.ending)) if hand.ending else N_("So far")
    this_hand = (match.table_id, hand.number)
    unsealed = hand.ending and not sheet.sealed
    return Screen(
        "### " + dotted(_("Hand {number}", number=hand.number), outcome and _(outcome)),
        lines(*tell_points(points, names, _)) or _("Nobody has scored."),
        _tell_lowest(rules, hand, names, _),
        row(*page_buttons(page, partial(SheetReasons, action.table, back=action.back), _)),
        row(
            back,
            button(_("Review"), Review(*this_hand))
            if unsealed and viewer in hand.people.values()
            else None,
            button(_("Fair deal"), HandRecord(*this_hand)) if unsealed else None,
        ),
    )


def _reason_pages(hands: Sequence[PastHand]) -> list[tuple[PastHand, Sequence[Points]]]:
    """A page for each hand, and more for one with many penalties."""
    return [
        (hand, hand.points[first : first + REASONS_A_PAGE])
        for hand in hands
        for first in range(0, len(hand.points) or 1, REASONS_A_PAGE)
    ]


def _reasons_of(sheet: ScoreSheet, shown: Sequence[PastHand], back: Action) -> SheetReasons:
    """The action that opens the reasons on the last shown hand that has any."""
    last = next((hand for hand in reversed(shown) if hand.points), shown[-1])
    earlier = [hand for hand in sheet.hands if hand.number < last.number]
    return SheetReasons(sheet.match.table_id, len(_reason_pages(earlier)), back)


def _tell_lowest(rules: Rules, hand: PastHand, names: Sequence[str], _: Translator) -> str | None:
    """Who won a hand, unless that goes without saying because they finished it."""
    winners = hand_winners(rules, hand.ending, hand.changes) if hand.ending else ()
    if not (hand.ending and winners) or hand.ending.finisher in winners:
        return None
    named = " & ".join(names[seat] for seat in winners)
    return "-# " + _("The lowest score wins the hand: {names}", names=named)


def _tell_stand_ins(names: MatchNames, hands: Sequence[PastHand], _: Translator) -> Iterator[str]:
    """A line for each player of hands that stand under someone else's name."""
    holders = [escape_markdown(name) for _person, name in names.holders]
    played: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for hand in hands:
        for name, holder in zip(names.of_hand(hand), holders, strict=True):
            if name != holder:
                played[name, holder].append(hand.number)
    for (name, holder), numbers in played.items():
        yield "-# " + _.ngettext(
            "In the column of {holder}, {name} played hand {numbers}.",
            "In the column of {holder}, {name} played hands {numbers}.",
            len(numbers),
            holder=holder,
            name=name,
            numbers=", ".join(map(str, numbers)),
        )


def _describe(
    rules: Rules, plates: Sequence[Plate], hands: Sequence[PastHand], _: Translator
) -> str:
    """The picture's alt text: the totals first, since a long one is cut."""
    if not hands:
        return _("No hand was finished.")
    tell = partial(score_line, rules, [plate.name for plate in plates], raw=True)
    rows = (f"{_('Hand {number}', number=hand.number)}: {tell(hand.changes)}." for hand in hands)
    return " ".join([_("Scores: {scores}.", scores=tell(hands[-1].scores)), *rows])
