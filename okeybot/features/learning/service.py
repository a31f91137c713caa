"""Going over a finished hand with the coach."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import NamedTuple

from cachetools import TTLCache

from okeybot.core.core import Core
from okeybot.features.learning.store import hands_played_in
from okeybot.features.scores.store.records import ScoreStore
from okeybot.players import Fortune, Lesson, fortune, review
from okeybot.players.aids import left_tile_helps
from okeybot.rules import Deal, Draw, Entry, Play, Refusal, Rules, SeatView, replay
from okeybot.tables import Member, Participant, TableInfo
from okeybot.text import N_, Translator

MOST_LOOKED_AT = 100  # hands: more than any match has
MOST_KEPT, KEPT_FOR = 200, 600  # reviews and seconds, so that turning a page costs no thinking

NOTHING_TO_REVIEW = N_("You have no finished hand to review yet: play one with `/okey start`.")
NOT_MY_HAND = N_("You can only review a hand that you played to its end.")
NO_OWN_MOVE = N_("You made no move of your own in that hand, so there is none to review.")


class Findings(NamedTuple):
    """What the coach found in one seat's hand."""

    lessons: list[Lesson]  # the costliest first
    fortune: Fortune | None


@dataclass(frozen=True, repr=False)
class HandReview:
    info: TableInfo  # with the person in their seat, even if they have left it since
    number: int
    findings: Findings
    earlier: bool = False  # shown in place of a later hand that had no move of theirs


class Reviews:
    """Reviews people's own finished hands, with the coach's reasons in their language."""

    def __init__(self, core: Core) -> None:
        self._database, self._tables = core.database, core.tables
        self._scores = ScoreStore(core.database)
        self._kept: TTLCache[tuple[int, int, int, str], Findings] = TTLCache(MOST_KEPT, KEPT_FOR)

    async def last_hand(self, member: Member, _: Translator) -> HandReview:
        """Review the last hand in which the person made a move of their own."""
        hands = await self._scores.last_hands(member.id, MOST_LOOKED_AT)
        for (table_id, seat), at_table in groupby(hands, lambda hand: (hand[0], hand[2])):
            played = await hands_played_in(self._database, table_id, seat)
            for hand in at_table:
                if (number := hand[1]) in played:
                    found = await self.hand(table_id, number, member, _)
                    return replace(found, earlier=hand != hands[0])
        raise Refusal(NO_OWN_MOVE if hands else NOTHING_TO_REVIEW)

    async def hand(self, table_id: int, number: int, member: Member, _: Translator) -> HandReview:
        """Review one hand that the person saw to its end."""
        seat = await self._scores.seat_in_hand(table_id, number, member.id)
        if seat is None:
            raise Refusal(NOT_MY_HAND)
        info = (await self._tables.get(table_id)).info
        self._tables.check_unsealed(info)
        key = table_id, number, member.id, _.language
        if (findings := self._kept.get(key)) is None:
            log = await self._tables.log_of(table_id)
            findings = await asyncio.to_thread(go_over, info.options.rules, log, number, seat, _)
        self._kept[key] = findings
        info = info.as_of_hand(number)
        others = (each for each in info.participants if each.id != member.id and each.seat != seat)
        info = replace(info, participants=(Participant(*member, seat), *others))
        return HandReview(info, number, findings)

    def is_kept(self, table_id: int, number: int, member: Member, _: Translator) -> bool:
        """Whether that review can be shown again without thinking."""
        return (table_id, number, member.id, _.language) in self._kept


def go_over(rules: Rules, log: Sequence[Entry], number: int, seat: int, _: Translator) -> Findings:
    """Judge a seat's own moves in one finished hand of a match's log."""
    deals = [at for at, entry in enumerate(log) if isinstance(entry, Deal)]
    start, end = [*deals, len(log)][number - 1 : number + 1]
    plays = {
        at: entry
        for at, entry in enumerate(log[start:end], start)
        if isinstance(entry, Play) and entry.seat == seat
    }
    if all(play.by_computer or play.move == Draw() for play in plays.values()):
        raise Refusal(NO_OWN_MOVE)
    after = list(islice(replay(rules, log), start, end))  # this hand's alone
    turns = [_credited(after[at - start - 1].view(seat), play) for at, play in plays.items()]
    own = [(view, play.move) for view, play in turns if not play.by_computer]
    ending = after[-1].ending
    assert ending
    return Findings(review(own, _), fortune(turns, ending))


def _credited(view: SeatView, play: Play) -> tuple[SeatView, Play]:
    """Count a draw as the bot's wherever Quick draw would have made it: the log does not tell."""
    automatic = play.move == Draw() and not left_tile_helps(view)
    return view, replace(play, by_computer=play.by_computer or automatic)
