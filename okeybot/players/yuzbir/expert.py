"""The expert: plays the turn with the best margin to expect, which the coach quotes too."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple, cast

from okeybot.players.margin import margin
from okeybot.players.yuzbir.layings import Moves, layings
from okeybot.players.yuzbir.model.counting import Array, TileCounts, column
from okeybot.players.yuzbir.model.inputs import inputs_of
from okeybot.players.yuzbir.model.network import Weights, gifts, margins, shipped
from okeybot.players.yuzbir.outlook import side_penalty_risk, unseen
from okeybot.rules import Draw, Ending, Move, SeatView, Take, Throw, Yuzbir
from okeybot.rules.points import Points, totals
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import PENALTY, for_rack
from okeybot.rules.yuzbir.turn import Turn, penalised, played_out
from okeybot.solver.yuzbir import rack_points, tile_for
from okeybot.tiles import Tile, Tiles, without

_USUAL_FACE = Tile.R5  # stands for each hidden tile of an opened rack, since high ones go first
_HOLDING_BACK = 2  # points that it must promise, since smaller gains are the network's noise
_IDLING = 0.2  # the least share of a finish that is lost by putting it off for nothing
_SWAPPED = 0.4  # the chance that one unseen copy of a tile comes to take an okey from a meld


class Choice(NamedTuple):
    """A draw, or the moves of the rest of a turn, and the margin to expect from here on."""

    moves: Moves
    margin: float
    kept: Tiles  # the rack afterwards
    inputs: Array | None = None  # what the network was asked, unless the moves end the hand


def expert(view: SeatView) -> Move:
    return view.moves[0] if view.moves == (Draw(),) else choices(view)[0].moves[0]


def choices(view: SeatView) -> list[Choice]:
    """What a seat on turn could do, best first. Every legal throw and pick-up starts one."""
    found = _without_idling(view, _in_last_round(view, appraised(view, shipped())))
    return sorted(found, key=lambda choice: -choice.margin)


def _in_last_round(view: SeatView, found: list[Choice]) -> list[Choice]:
    """Count the points kept in full where no turn may follow: the network counts about half."""
    if not (view.must_throw and view.openings[view.seat] and 0 < view.pile < view.rules.seats):
        return found
    points = [rack_points(each.kept, view.okey) for each in found]
    return [
        each._replace(margin=each.margin - (kept - min(points)) / 2)
        for each, kept in zip(found, points, strict=True)
    ]


def _without_idling(view: SeatView, found: list[Choice]) -> list[Choice]:
    """Rank a finish above any wait that keeps no okey, since nothing else can improve on it."""
    finishes = [each.margin for each in found if not each.kept]
    most = max(finishes, default=inf) * (1 - _IDLING)
    return [
        each._replace(margin=min(each.margin, most))
        if each.kept and view.okey not in each.kept
        else each
        for each in found
    ]


def appraised(view: SeatView, weights: Weights) -> list[Choice]:
    """The choices as these weights value them, best first."""
    appraiser, turn = _Appraiser(view, weights), offers.turn_of(view)
    if view.must_throw:
        found = list(appraiser.turns(turn))
    else:
        found = [appraiser.drawing(turn)]
        if Take() in view.moves and view.left_tile:
            taking = appraiser.turns(turn.taking(view.left_tile))
            found += [each._replace(moves=(Take(), *each.moves)) for each in taking]
    return sorted(found, key=lambda choice: -choice.margin)


def margin_after(view: SeatView, laying: Move) -> float:
    """The margin to expect from any legal way of laying tiles, if the turn then goes on well."""
    turns = _Appraiser(view, shipped()).turns(offers.turn_of(view), first=(laying,))
    return max(choice.margin for choice in turns)


class _Appraiser:
    """Adds what the rules make certain to what the network expects of the racks' scores."""

    def __init__(self, view: SeatView, weights: Weights) -> None:
        self._view, self._weights, self._rules = view, weights, cast(Yuzbir, view.rules)
        self._counts = TileCounts(view)

    @cached_property
    def _live(self) -> Counter[Tile]:
        return unseen(self._view)

    def drawing(self, turn: Turn) -> Choice:
        *_throws, draw = self._by_network(turn)
        return draw

    def turns(self, turn: Turn, first: Moves = ()) -> Iterator[Choice]:
        for place, (rest, after) in enumerate(layings(played_out(turn, first)).items()):
            moves = first + rest
            if after.voids:  # which drops the hand's penalties too
                yield Choice(moves, -self._margin(self._view.points), after.rack)
                continue
            gain = self._margin(self._charged_to_others(turn, moves)) - _HOLDING_BACK * (place > 0)
            for throw, value, kept, inputs in self._throws(after):
                yield Choice(moves + throw, gain + value, kept, inputs)

    def _throws(self, turn: Turn) -> list[Choice]:
        tiles = tuple(dict.fromkeys(turn.rack))
        if len(turn.rack) == 1:
            return [self._ending(turn, tiles[0], self._rules.finish(turn))]
        if self._view.pile:
            *throws, _draw = self._by_network(turn)
        else:
            throws = [self._ending(turn, tile, Ending()) for tile in tiles]
        costly = penalised(turn.laid, turn.okey)
        return [
            Choice(moves, value - PENALTY * (tile in costly) - self._feeding(tile), kept, inputs)
            for tile, (moves, value, kept, inputs) in zip(tiles, throws, strict=True)
        ]

    def _by_network(self, turn: Turn) -> Iterator[Choice]:
        """A throw of each different tile of the rack, and then a draw."""
        tiles, inputs = inputs_of(self._counts, turn)
        values = margins(self._weights, inputs)[:, int(self._rules.partners)]
        moves = [*((Throw(tile),) for tile in tiles), (Draw(),)]
        kept = [*(without(turn.rack, tile) for tile in tiles), turn.rack]
        return map(Choice, moves, (values - self._swap_risk(turn)).tolist(), kept, inputs)

    def _ending(self, turn: Turn, thrown: Tile, ending: Ending) -> Choice:
        """A throw that ends the hand, with a guess at the hidden racks."""
        racks = [(tile_for(_USUAL_FACE, turn.okey),) * held for held in self._view.held]
        racks[turn.seat] = without(turn.rack, thrown)
        lines = (
            line
            for seat, rack in enumerate(racks)
            for line in for_rack(self._rules, seat, rack, turn.openings[seat], turn.okey, ending)
        )
        return Choice((Throw(thrown),), self._margin(lines), racks[turn.seat])

    def _charged_to_others(self, turn: Turn, moves: Moves) -> Iterator[Points]:
        for move in moves if self._rules.side_penalty or self._rules.swap_penalty else ():
            yield from self._rules.for_laying(turn, move)
            turn = turn.play(move)

    def _feeding(self, thrown: Tile) -> float:
        """What it costs that the next player may take this throw."""
        view = self._view
        cost = self._gifts[column(thrown, view.okey)] if view.pile else 0
        if self._rules.side_penalty:
            cost += side_penalty_risk(view, thrown.plays_as(view.okey), self._live)
        return cost

    @cached_property
    def _gifts(self) -> list[float]:
        """By face, against the usual throw, whose cost the network has counted already."""
        points = gifts(self._weights, self._counts)
        other_sides = 1 if self._rules.partners else self._rules.seats - 1
        return [*((points - points.mean()) / other_sides).tolist()]

    def _swap_risk(self, turn: Turn) -> float:
        """The swap penalty to expect for the okeys in the seat's own melds."""
        if not self._rules.swap_penalty:
            return 0
        own = (laid.meld for laid in turn.laid if laid.owner == turn.seat)
        copies = (sum(self._live[face] for face in meld.swaps(turn.okey)) for meld in own)
        return PENALTY * sum(1 - (1 - _SWAPPED) ** each for each in copies)

    def _margin(self, lines: Iterable[Points]) -> float:
        return margin(self._rules, self._view.seat, totals(lines, self._rules.seats))
