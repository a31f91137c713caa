"""A match: hands, one after another, until the scores say that it is over."""

from dataclasses import dataclass, replace
from typing import Any, Self

from okeybot.rules.events import Ending
from okeybot.rules.hand import Hand, Rules
from okeybot.rules.moves import IllegalMove, Move
from okeybot.rules.points import Scores
from okeybot.rules.views import PublicView, SeatView
from okeybot.text import N_
from okeybot.tiles import Tiles

FEWEST_HANDS = 2  # for a match that was cut short to have winners


@dataclass(frozen=True, repr=False)
class Match:
    hand: Hand
    scores_before: Scores  # the scores at this hand's deal
    hand_number: int = 1
    counted: int = 0  # the hands before this one that were not void
    last_hand: bool = False  # the players agreed to stop after this hand
    fewest_hands: int = FEWEST_HANDS

    @classmethod
    def start(cls, rules: Rules, wall: Tiles, starter: int = 0) -> Self:
        return cls(rules.deal(wall, starter), (rules.first_score,) * rules.seats)

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @property
    def turn(self) -> int:
        return self.hand.turn

    @property
    def ending(self) -> Ending | None:
        """How the present hand ended, once it has."""
        return self.hand.ending

    @property
    def scores(self) -> Scores:
        return tuple(sum(pair) for pair in zip(self.scores_before, self.hand.changes, strict=True))

    @property
    def over(self) -> bool:
        return self._played_out or (self.last_hand and self.ending is not None)

    @property
    def called_off(self) -> bool:
        """Whether the match was cut short with too little to go on, so that nobody wins."""
        undecided = self._hands_counted < self.fewest_hands or len(set(self.scores)) == 1
        return self.over and not self._played_out and undecided

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats: none until the match is over, and several in a tie."""
        if not self.over or self.called_off:
            return ()
        standings = [self.rules.standing(score) for score in self.scores]
        return tuple(seat for seat in self.rules.all_seats if standings[seat] == max(standings))

    @property
    def _played_out(self) -> bool:
        return self.rules.is_over(self.scores, self._hands_counted)

    @property
    def _hands_counted(self) -> int:
        return self.counted + (self.ending is not None and not self.ending.void)

    def play(self, seat: int, move: Move) -> Self:
        if self.ending:
            raise IllegalMove(N_("This hand is over."))
        if seat != self.turn:
            raise IllegalMove(N_("It is not your turn yet."))
        match = replace(self, hand=self.hand.play(move))
        if not match.ending and match.over:  # showing the indicator can end a countdown
            return replace(match, hand=replace(match.hand, ending=Ending()))
        return match

    def with_last_hand(self, *, stands: bool = False) -> Self:
        """End the match with the present hand. A result that `stands` needs no more hands."""
        if self.over:
            raise IllegalMove(N_("This match is over."))
        return replace(self, last_hand=True, fewest_hands=0 if stands else FEWEST_HANDS)

    def deal(self, wall: Tiles) -> Self:
        """The next hand, started by the seat to the right of the last starter."""
        if not self.ending or self.over:
            raise IllegalMove(N_("There is no hand to deal now."))
        hand = self.rules.deal(wall, self.rules.right_of(self.hand.starter))
        return type(self)(hand, self.scores, self.hand_number + 1, self._hands_counted)

    def public_view(self) -> PublicView:
        return PublicView(**self._public())

    def view(self, seat: int) -> SeatView:
        on_turn = seat == self.turn and not self.ending
        return SeatView(
            **self._public(),
            seat=seat,
            rack=self.hand.racks[seat],
            new_tile=self.hand.new_tile if on_turn else None,
            moves=self.hand.moves() if on_turn else (),
        )

    def _public(self) -> dict[str, Any]:
        hand = self.hand
        return {
            "rules": hand.rules,
            "hand_number": self.hand_number,
            "scores": self.scores,
            "changes": hand.changes,
            "points": hand.points,
            "indicator": hand.indicator,
            "pile": len(hand.pile),
            "discards": hand.discards,
            "starter": hand.starter,
            "turn": hand.turn,
            "must_throw": hand.must_throw,
            "events": hand.events,
            "ending": hand.ending,
            "winners": self.winners,
            "over": self.over,
            "last_hand": self.last_hand,
            "hands_counted": self.counted,
            "held": tuple(map(len, hand.racks)),
            "racks": hand.racks if hand.ending else (),
            **hand.on_table(),
        }
