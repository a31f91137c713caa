"""Medals, badges and titles, and what earns each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from okeybot.features.scores.model.records import PastHand, hand_winners
from okeybot.pictures import Badge
from okeybot.rules import Reason
from okeybot.tables import Options

MEDALS = {1: Badge.GOLD, 2: Badge.SILVER, 3: Badge.BRONZE}
STREAK_DAYS, SWEEP_HANDS = 7, 3
# The figure among a person's totals that earns each badge, and how much of it.
FROM_TOTALS = {
    Badge.THREE_EXPERTS: ("expert_wins", 1),
    Badge.PAIRS_AND_OKEY: ("pairs_okey", 1),
    Badge.ELDEN: ("elden", 1),
    Badge.SEVEN_PAIRS: ("pairs", 1),
    Badge.OKEY_FINISH: ("okey", 1),
    Badge.HUNDRED_MATCHES: ("matches", 100),
    Badge.CLEAN_SWEEP: ("sweeps", 1),
    Badge.COMEBACK: ("comebacks", 1),
    Badge.PARTNERS_WIN: ("partner_wins", 1),
    Badge.SHOWING: ("showings", 1),
    Badge.FIRST_WIN: ("wins", 1),
}


class Title(IntEnum):
    """A title, and the hands played that earn it."""

    ROOKIE = 1
    REGULAR = 25
    OLD_HAND = 100
    MASTER = 400
    LEGEND = 1500


@dataclass(frozen=True)
class Awards:
    """What one person has earned, in one server or everywhere."""

    hands: int = 0
    badges: Mapping[Badge, int] = field(default_factory=dict)  # best first; only medals repeat

    @property
    def title(self) -> Title | None:
        return max((title for title in Title if title <= self.hands), default=None)

    @property
    def next_title(self) -> Title | None:
        return min((title for title in Title if title > self.hands), default=None)


class AwardNews(NamedTuple):
    """The awards that one screen announces to one person."""

    title: Title | None
    badges: tuple[Badge, ...]  # best first


def hand_feats(hand: PastHand, seat: int) -> dict[str, bool]:
    """What a seat did in a hand that has ended, by the totals that count it."""
    assert hand.ending
    ending, finished = hand.ending, hand.ending.finisher == seat
    return {
        "finishes": finished,
        "plain": finished and not (ending.pairs or ending.okey or ending.elden),
        "pairs": finished and ending.pairs,
        "okey": finished and ending.okey,
        "elden": finished and ending.elden,
        "pairs_okey": finished and ending.pairs and ending.okey,
        "showings": any(one.reason is Reason.SHOWING and one.seat == seat for one in hand.points),
    }


def win_feats(
    options: Options, with_people: bool, hands: Sequence[PastHand], seat: int
) -> dict[str, bool]:
    """What was special about the match that a seat has won, by the totals that count it."""
    rules = options.rules
    rivals = [other for other in rules.all_seats if other not in rules.side(seat)]
    won = [
        seat in hand_winners(rules, hand.ending, hand.changes)
        for hand in hands
        if hand.ending and not hand.ending.void
    ]
    standings = [[*map(rules.standing, hand.scores)] for hand in hands[1:]]
    return {
        "expert_wins": options.bots == "expert" and len(rivals) == 3 and not with_people,
        "partner_wins": rules.partners,
        "sweeps": len(won) >= SWEEP_HANDS and all(won),
        "comebacks": any(all(each[seat] < each[other] for other in rivals) for each in standings),
    }
