"""Classic Okey: fourteen tiles in melds or seven pairs, and one more to lay down."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from okeybot.rules.events import Ending, Event, Outcome
from okeybot.rules.hand import Hand, Rules
from okeybot.rules.moves import Draw, Finish, IllegalMove, Move, Pass, Show, Take, Throw
from okeybot.rules.options import house_rule, option
from okeybot.rules.points import Points, Reason, Scores
from okeybot.rules.views import PublicView, SeatView
from okeybot.solver import best_finish
from okeybot.text import N_
from okeybot.tiles import Colour, Tile, Tiles, okey_for

RACK_SIZE = 14
MOST_TAKES_IN_A_ROW = 12


class Scoring(StrEnum):
    RACE = "race"
    RACE_2 = "race-2"
    RACE_3 = "race-3"
    COUNTDOWN_10 = "countdown-10"
    COUNTDOWN_20 = "countdown-20"
    COUNTDOWN_30 = "countdown-30"
    SINGLE = "single"
    HANDS_2 = "hands-2"
    HANDS_3 = "hands-3"
    HANDS_4 = "hands-4"
    HANDS_5 = "hands-5"
    HANDS_6 = "hands-6"
    HANDS_8 = "hands-8"

    def __init__(self, name: str) -> None:
        """Read `race`, `countdown` and `hands` from the name. The two that do not apply are 0."""
        kind, _, number = {"race": "race-5", "single": "hands-1"}.get(name, name).partition("-")
        self.race = int(number) if kind == "race" else 0  # the score that wins
        self.countdown = int(number) if kind == "countdown" else 0  # the score at the start
        self.hands = int(number) if kind == "hands" else 0  # the hands to be finished


@dataclass(frozen=True, kw_only=True)
class Classic(Rules):
    game: ClassVar[str] = "classic"
    title: ClassVar[str] = N_("Classic Okey")
    turn_seconds: ClassVar[int] = 60

    scoring: Scoring = option(
        N_("scoring"),
        N_("Classic: how the match is won"),
        {
            "race": N_("Race to 5"),
            "race-3": N_("Race to 3"),
            "race-2": N_("Race to 2"),
            "hands-4": N_("4 hands"),
            "countdown-10": N_("Countdown from 10"),
            "countdown-20": N_("Countdown from 20"),
            "countdown-30": N_("Countdown from 30"),
            "single": N_("Single hand"),
        },
        default=Scoring.RACE,
    )
    coloured: bool = house_rule(
        N_("coloured"),
        "renkli",
        N_("With a red or black indicator, a finish pays double"),
        on=N_("Coloured indicator"),
        off=N_("No coloured indicator"),
    )
    showing: bool | None = option(
        N_("showing"),
        N_("Showing the indicator's twin in your first turn is worth a point"),
        {None: N_("Showing in a countdown"), True: N_("Showing"), False: N_("No showing")},
        default=None,
        turkish="gösterge",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "scoring", Scoring(self.scoring))

    @property
    def first_score(self) -> int:
        return self.scoring.countdown

    @property
    def fixed_hands(self) -> int | None:
        return self.scoring.hands or None

    def deal(self, wall: Tiles, starter: int) -> "ClassicHand":
        return ClassicHand.dealt(self, wall, starter, RACK_SIZE)

    def is_over(self, scores: Scores, hands: int) -> bool:
        if self.scoring.countdown:
            return min(scores) <= 0
        return (
            max(scores) >= self.scoring.race if self.scoring.race else hands >= self.scoring.hands
        )

    def outcome(self, ending: Ending) -> Outcome:
        if ending.finisher is not None:
            return Outcome.FINISH
        return Outcome.PILE_OUT if ending.void else Outcome.SHOWING

    @property
    def shows(self) -> bool:
        """Whether the indicator's twin may be shown."""
        if self.showing is None:
            return self.scoring.countdown > 0
        return self.showing and not self.single

    def _in_force(self, name: str) -> bool:
        if name == "showing":
            return self.shows != (self.scoring.countdown > 0)
        return super()._in_force(name)

    def doubles_by_colour(self, indicator: Tile) -> bool:
        return self.coloured and indicator.colour in (Colour.RED, Colour.BLACK)

    def finish(self, seat: int, rack: Tiles, indicator: Tile) -> Ending | None:
        """The ending that these 15 tiles would make under these rules, if any."""
        ending = finish_of(seat, rack, okey_for(indicator))
        return ending and replace(ending, coloured=self.doubles_by_colour(indicator))

    def for_finish(self, seat: int, ending: Ending) -> Points:
        base = -2 if self.scoring.countdown else 1
        return Points(Reason.FINISH, seat, base, self._scorers(seat), ending.doublings)

    def for_showing(self, seat: int, twin: Tile) -> Points:
        base = -1 if self.scoring.countdown else 1
        return Points(Reason.SHOWING, seat, base, self._scorers(seat), tile=twin)

    def _scorers(self, seat: int) -> tuple[int, ...]:
        """The seats whose scores change when this seat scores.

        A countdown takes from the opponents; any other scoring gives to the side.
        """
        if self.scoring.countdown:
            return tuple(other for other in self.all_seats if other not in self.side(seat))
        return self.side(seat)


def finish_of(seat: int, rack: Tiles, okey: Tile) -> Ending | None:
    """The ending that these 15 tiles would make without house rules, if any."""
    finish = best_finish(rack, okey)
    if finish is None:
        return None
    return Ending(seat, finish.groups, finish.last, pairs=finish.pairs, okey=finish.last is okey)


def finish_points(view: SeatView) -> Points | None:
    """What finishing would pay now; None if the seat cannot."""
    if not isinstance(view.rules, Classic) or Finish() not in view.moves:
        return None
    ending = view.rules.finish(view.seat, view.rack, view.indicator)
    return view.rules.for_finish(view.seat, ending) if ending else None


def may_yet_show(state: PublicView | Hand, seat: int) -> bool:
    """Whether a seat's moment to show is still to come: once a hand, before its first throw."""
    return (
        isinstance(state.rules, Classic)
        and state.rules.shows
        and not state.ending
        and not any(
            isinstance(move, Show) or (mover == seat and isinstance(move, Throw))
            for mover, move, _tile in state.events
        )
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class ClassicHand(Hand):
    rules: Classic
    takes_in_a_row: int = 0

    def moves(self) -> tuple[Move, ...]:
        moves: list[Move] = [Show()] if self._may_show else []
        if not self.must_throw:
            moves.append(Draw() if self.pile else Pass())
            if self.takes_in_a_row < MOST_TAKES_IN_A_ROW:
                moves.append(Take())
            return tuple(moves)
        if best_finish(self.rack, self.okey):
            moves.append(Finish())
        if not self._took_last_throw:
            moves += map(Throw, dict.fromkeys(self.rack))
        return tuple(moves)

    def play(self, move: Move) -> Self:
        match move:
            case Draw():
                return replace(self._draw(), takes_in_a_row=0)
            case Take():
                taken = self._take()
                if self.takes_in_a_row >= MOST_TAKES_IN_A_ROW:
                    raise IllegalMove(N_("Twelve tiles were taken in a row: you must draw."))
                return replace(taken, takes_in_a_row=self.takes_in_a_row + 1)
            case Throw(tile):
                return self._end_turn(tile)
            case Finish():
                return self._finish()
            case Show() if self._may_show:
                event = Event(self.turn, move, self.indicator)
                return self._scored(event, self.rules.for_showing(self.turn, self.indicator))
            case Show() if may_yet_show(self, self.turn):
                raise IllegalMove(N_("You do not hold the indicator's twin."))
            case Pass() if not self.pile and not self.must_throw:
                events = (*self.events, Event(self.turn, move))
                return replace(self, events=events, ending=Ending(void=True))
        raise IllegalMove(N_("That move is not open to you now: choose another."))

    @property
    def _may_show(self) -> bool:
        return self.indicator in self.rack and may_yet_show(self, self.turn)

    @property
    def _took_last_throw(self) -> bool:
        return not self.pile and self.takes_in_a_row > 0

    def _end_turn(self, tile: Tile) -> Self:
        """Throw a tile.

        With the pile empty, play goes on only if the throw finishes the next rack.
        """
        if self._took_last_throw:
            raise IllegalMove(N_("You took the last throw to finish with it: finish."))
        hand = self._throw(tile)
        if hand.pile or best_finish((*hand.rack, tile), hand.okey):
            return hand
        return replace(hand, ending=Ending(void=True))

    def _finish(self) -> Self:
        self._check_has_picked_up()
        ending = self.rules.finish(self.turn, self.rack, self.indicator)
        if ending is None:
            raise IllegalMove(N_("Your rack does not finish yet: throw a tile."))
        event = Event(self.turn, Finish(), ending.last)
        scored = self._scored(event, self.rules.for_finish(self.turn, ending))
        return replace(scored, ending=ending)

    def _scored(self, event: Event, points: Points) -> Self:
        return replace(self, events=(*self.events, event), points=(*self.points, points))
