from dataclasses import replace
from datetime import timedelta
from functools import partial

from discord import ui

from okeybot.chat.codec import decode
from okeybot.chat.ui.parts import Picture
from okeybot.features.scores.actions import SheetReasons, TurnSheet
from okeybot.features.scores.screens.history import MatchNames, tell_match
from okeybot.features.scores.screens.sheet import reasons_screen, sheet_screen
from okeybot.rules import Ending, Points, Reason
from okeybot.tables import Stage
from okeybot.text import translator
from testkit.chat.limits import check_limits
from testkit.screens.scores import TABLE, sheet_of
from testkit.store.samples import AYSE, BORA, NOW, hand, info, left, match

_ = translator("en")
TURN = partial(TurnSheet, TABLE)


def text_of(screen):
    return "\n".join(part for part in screen.parts if isinstance(part, str)).replace("\xa0", " ")


def buttons_of(screen):
    items = screen.to_send()["view"].walk_children()
    live = (each for each in items if isinstance(each, ui.Button) and not each.disabled)
    return {each.label: decode(each.custom_id) for each in live}


def test_a_latecomer_has_the_match_and_the_leaver_keeps_their_hands():
    sheet = sheet_of(4)
    won = replace(sheet.match, winners=(3,))
    told = tell_match(won, 5, _)
    assert told.startswith("**🏆 Won**") and "joined late" in told
    assert "Ece:" in told and "Deniz:" not in told and "Left the match: Deniz" in told
    assert tell_match(won, 4, _).startswith("**Left**")
    names = MatchNames(won, _)
    assert [names.of_hand(each)[3] for each in sheet.hands] == ["Deniz", "Deniz", "Ece", "Ece"]
    screen = sheet_screen(sheet, 5, 0, TURN, None, _)
    assert "In the column of Ece, Deniz played hands 1, 2." in text_of(screen)


async def test_an_erased_finisher_is_no_computer_and_has_no_hand_of_one(store):
    table, later = info(AYSE, BORA), NOW + timedelta(minutes=5)
    await store.tables.save(table.id, info=table, results=[hand(table, 1)])
    table = replace(table, participants=(left(AYSE), BORA), stage=Stage.CLOSED)
    leaving = replace(match(table, scores=()), participants=(left(AYSE),))
    results = [leaving, hand(table, 2, at=later), match(table, at=later)]
    await store.tables.save(table.id, info=table, results=results)
    await store.forget(AYSE.id)

    sheet = await store.app.records.score_sheet(table.id)
    names = MatchNames(sheet.match, _)
    assert [names.of_hand(each)[0] for each in sheet.hands] == ["Player 1", "Fındık"]
    assert names.holders[0] == (None, "Fındık")


def test_a_long_match_turns_pages_and_its_reasons_open_on_the_last_hand_shown():
    sheet = sheet_of(12)
    first = sheet_screen(sheet, 1, 0, TURN, None, _)
    (picture,) = (part for part in first.parts if isinstance(part, Picture))
    assert "Hand 11:" in picture.alt and "Hand 12:" not in picture.alt
    assert buttons_of(first)["Next"] == TURN(1)

    reasons = reasons_screen(sheet, 1, buttons_of(first)["Reasons"], _)
    assert "### Hand 11" in text_of(reasons) and buttons_of(reasons)["Score sheet"] == TURN(0)
    assert list(buttons_of(reasons)) == ["Previous", "Next", "Score sheet", "Review", "Fair deal"]


def test_only_a_hands_own_players_can_review_it_and_nobody_a_sealed_one():
    sheet, action = sheet_of(1), SheetReasons(TABLE, 0, TURN(0))
    assert list(buttons_of(reasons_screen(sheet, 5, action, _))) == ["Score sheet", "Fair deal"]
    sealed = replace(sheet, sealed=True)
    assert list(buttons_of(reasons_screen(sealed, 1, action, _))) == ["Score sheet"]


def test_the_longest_names_and_hands_lose_no_reason():
    sheet, names = sheet_of(1), ["*" * 32, "🎲" * 32, "ş" * 32, "_" * 32]
    people = map(lambda one, name: replace(one, name=name), sheet.match.participants, names)
    penalties = (Points(Reason.SWAPPED_OKEY, 1, 101, (1,), by=0),) * 12
    ended = replace(sheet.hands[0], ending=Ending(), points=penalties, changes=(0, 1212, 5, 5))
    sheet = replace(sheet, match=replace(sheet.match, participants=tuple(people)), hands=(ended,))
    pages = [reasons_screen(sheet, 1, SheetReasons(TABLE, n, TURN(0)), _) for n in (0, 1)]
    assert sum(text_of(page).count("**+101**") for page in pages) == 12
    assert "The pile ran out" in text_of(pages[0])
    assert "The lowest score wins the hand: " + "\\*" * 32 in text_of(pages[0])
    for screen in (*pages, sheet_screen(sheet, 1, 0, TURN, None, _)):
        check_limits(screen.to_send()["view"].to_components())
