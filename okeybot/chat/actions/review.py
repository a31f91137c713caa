"""Looking back on a finished hand with the coach."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.review import review_screen
from okeybot.players import Lesson, review
from okeybot.players.games import MOST_LESSONS
from okeybot.rules import Entry, Play, Refusal, Rules, replay
from okeybot.store.values import Sitter
from okeybot.text import N_, Translator


async def last_hand(club: Club, click: Click) -> None:
    if (last := await club.store.records.last_hand(click.who)) is None:
        raise Refusal(N_("You have no finished hand to review yet: play one with `/okey start`."))
    await review_hand(club, click, *last[:2])


@handles("review")
async def review_hand(club: Club, click: Click, table_id: int, number: int) -> None:
    _ = click.translator
    seat = await club.store.records.seat_in_hand(table_id, number, click.who)
    if seat is None:
        raise Refusal(N_("You can only review a hand that you played to its end."))
    sheet = (await club.hall.look(table_id)).sheet
    log = await club.hall.log_of(table_id)
    lessons = await _lessons(sheet.options.rules, log, number, seat, _)
    # In the pictures the seat is theirs, even if they have left it since.
    sheet = replace(sheet, sitters=(Sitter(click.who, click.name, seat), *sheet.sitters))
    await click.tell(review_screen(sheet, number, lessons, club.marks, _))


async def _lessons(
    rules: Rules, log: Sequence[Entry], number: int, seat: int, _: Translator
) -> list[Lesson]:
    """One line of the log at a time, so that other tables play on in between."""
    lessons: list[Lesson] = []
    decided = False
    for match, entry in zip(replay(rules, log), log[1:], strict=False):
        if match.hand_number > number:
            break
        on_turn = (match.hand_number, match.turn) == (number, seat)
        if on_turn and isinstance(entry, Play) and not entry.by_computer:
            lessons += review([(match.view(seat), entry.move)], _)
            decided = True
        await asyncio.sleep(0)
    if not decided:
        raise Refusal(N_("You made no move of your own in that hand, so there is none to review."))
    return nlargest(MOST_LESSONS, lessons, key=lambda lesson: lesson.cost)
