"""Someone's past matches, and a match's score sheet."""

from collections.abc import Sequence
from dataclasses import replace

from discord.utils import format_dt

from okeybot.chat import actions
from okeybot.chat.names import COMPUTERS
from okeybot.chat.parts import Download, Screen, beside, button, choice, lines, menu, plain, row
from okeybot.chat.screens.browsing import dotted, page_buttons, scope_tabs, tell_page, tell_scope
from okeybot.chat.screens.options import summary
from okeybot.chat.screens.words import signed
from okeybot.rules import SEATS, Ending, Scores
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.tables.records import Page, PastHand, PastMatch, PastParticipant, turn_to
from okeybot.text import Translator

HANDS_A_PAGE = 7  # with four of the longest names, more would not fit in a message


def history_screen(
    page: Page[PastMatch], person_id: int, server_id: int | None, tabs: bool, _: Translator
) -> Screen:
    scope = "here" if server_id else "everywhere"
    matches = [
        beside(
            _tell_match(match, person_id, _),
            button(_("Score sheet"), actions.ShowScoreSheet(scope, page.number, match.table_id)),
        )
        for match in page.items
    ]
    return Screen(
        lines("### 📜 " + _("Your matches"), f"-# {tell_scope(server_id, _)}"),
        *matches,
        None if matches else _("No match on record yet. Open a table with `/okey start`."),
        tell_page(page, _),
        row(*page_buttons(page, lambda number: actions.ShowHistory(scope, number), _)),
        scope_tabs(actions.ShowHistory, server_id, _) if tabs else None,
    )


def sheet_screen(
    match: PastMatch,
    hands: Sequence[PastHand],
    person_id: int,
    at: actions.ShowScoreSheet,
    _: Translator,
) -> Screen:
    number, pages = turn_to(at.page, HANDS_A_PAGE, len(hands))
    page = Page(tuple(hands[number * HANDS_A_PAGE :][:HANDS_A_PAGE]), number, pages, len(hands))
    records = [
        choice(_("Hand {number}", number=n), actions.HandRecord(match.table_id, n))
        for n in (hand.number for hand in page.items)
    ]
    return Screen(
        lines("### " + _("Score sheet"), _tell_match(match, person_id, _)),
        lines(*(_tell_hand(match, hand, _) for hand in page.items)) or _("No hand was finished."),
        tell_page(page, _),
        menu("record", _("Hand record"), records) if records else None,
        row(
            button(_("Back"), actions.ShowHistory(at.scope, at.history_page)),
            *page_buttons(page, lambda n: replace(at, page=n), _),
        ),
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


def _tell_match(match: PastMatch, person_id: int, _: Translator) -> str:
    me = next(each for each in match.participants if each.id == person_id)
    outcome = "🏆 " + _("Won") if me.won else _("Left") if me.left else _("Lost")
    return lines(
        dotted(f"**{outcome}**", format_dt(match.at, "R")),
        _tell_scores(match, match.scores, (0,) * 4, _),
        "-# " + summary(match.options, _, rules_only=True),
    )


def _tell_hand(match: PastMatch, hand: PastHand, _: Translator) -> str:
    title = _("Hand {number}", number=hand.number)
    present = (PastParticipant(None, name, seat, False, False) for seat, name in hand.names.items())
    match = replace(match, participants=(*present, *match.participants))
    return lines(
        dotted(f"**{title}**", _tell_ending(match, hand.ending, _)),
        "-# " + _tell_scores(match, hand.scores, hand.changes, _),
    )


def _tell_ending(match: PastMatch, ending: Ending, _: Translator) -> str:
    if ending.finisher is None:
        return _("Nobody finished")
    return dotted(
        _("{name} finished", name=_name(match, ending.finisher, _)),
        _("pairs") if ending.pairs else None,
        _("okey thrown") if ending.okey else None,
        _("elden") if ending.elden else None,
    )


def _tell_scores(match: PastMatch, scores: Scores, changes: Scores, _: Translator) -> str:
    def one(side: tuple[int, ...]) -> str:
        names = " & ".join(_name(match, seat, _) for seat in side)
        score, change = signed(scores[side[0]]).removeprefix("+"), changes[side[0]]
        return f"{names} **{score}**" + (f" ({signed(change)})" if change else "")

    return dotted(*map(one, dict.fromkeys(map(match.options.rules.side, SEATS))))


def _name(match: PastMatch, seat: int, _: Translator) -> str:
    person = next((each for each in match.participants if each.seat == seat), None)
    if person and person.name:
        return plain(person.name)
    # A match that was cut short lists only its leavers, so another seat may have been a person's.
    if person or (match.with_people and not match.winners):
        return _("Player {number}", number=seat + 1)
    return COMPUTERS[seat]
