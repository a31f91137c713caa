"""The expert player, whose odds are also the coach's."""

from collections.abc import Iterable

from okeybot.players.classic.model.forecast import Forecast
from okeybot.players.classic.model.grid import place_of
from okeybot.players.classic.model.network import Weights, shipped
from okeybot.players.classic.model.odds import Model, Odds
from okeybot.players.classic.model.racks import likely_throws, rack_of, racks_after
from okeybot.players.classic.outlook import forced_move
from okeybot.players.classic.stakes import doubling, partner_factor
from okeybot.rules import Draw, Finish, Move, SeatView, Take, Throw, finish_of
from okeybot.tiles import Tile, Tiles

_FEEDING = 0.6  # the log-odds lost by giving the next player a tile, shared among the seats
_USUALLY_WANTED = 0.15
_NEAR = 0.88  # a left tile is worth a closer look if it seems to give this share of a draw's odds


def expert(view: SeatView) -> Move:
    return forced_move(view) or Judgement(view).best()[0]


class Judgement:
    """The odds of a seat's moves."""

    def __init__(self, view: SeatView, weights: Weights | None = None) -> None:
        weights = weights or shipped()
        ending = finish_of(view.seat, view.rack, view.okey) if Finish() in view.moves else None
        self.stake = doubling(view, 1) - 1
        if ending and doubling(view, ending.multiplier) == 1:
            self.stake = 0
        self._view = view
        self._model = Model(weights, Forecast.of(view, weights), self.stake)
        self.stake *= partner_factor(view)  # afterwards, as the model learned without partners

    def best(self) -> tuple[Move, Odds]:
        """The best move that picks up, throws or finishes, with its odds."""
        view = self._view
        if view.must_throw:
            return self._best_with(view.rack)
        if not view.pile:
            return Take(), self.odds(Take())
        drawing, roughly = self._picking_up()
        if Take() not in view.moves or roughly.worth(self.stake) < _NEAR * drawing.worth(
            self.stake
        ):
            return Draw(), drawing
        return self.best_of({Draw(): drawing, Take(): self.odds(Take())})

    def odds(self, move: Move) -> Odds:
        view = self._view
        match move:
            case Throw(tile):
                return self.throws([tile])[move]
            case Take() if view.left_tile:
                return self._best_with((*view.rack, view.left_tile))[1]
            case Draw():
                return self._picking_up()[0]
            case Finish():
                return Odds(1, self._multiplier(view.rack))
        return Odds(0, 0)  # a pass

    def throws(self, throws: Iterable[Tile], tiles: Tiles = ()) -> dict[Move, Odds]:
        """The odds of each throw from the seat's rack, or from other tiles if given."""
        racks = racks_after(tiles or self._view.rack, self._view.okey, throws)
        kept = self._model.kept(list(racks.values()))
        return {Throw(t): self._feeding(t, odds) for t, odds in zip(racks, kept, strict=True)}

    def _picking_up(self) -> tuple[Odds, Odds]:
        rack, okey, left = self._view.rack, self._view.okey, self._view.left_tile
        assert left
        return self._model.picking_up(rack_of(rack, okey), place_of(left, okey))

    def _best_with(self, tiles: Tiles) -> tuple[Move, Odds]:
        view, options = self._view, dict[Move, Odds]()
        if multiplier := self._multiplier(tiles):
            options[Finish()] = Odds(1, multiplier)
            if not (self.stake and view.pile and view.okey in tiles):
                return self.best_of(options)
        elif not view.pile:  # the hand is lost or void, and this throw decides which
            return Throw(min(tiles, key=self._wanted)), Odds(0, 0)
        return self.best_of(options | self.throws(likely_throws(tiles, view.okey), tiles))

    def best_of(self, options: dict[Move, Odds]) -> tuple[Move, Odds]:
        return max(options.items(), key=lambda option: option[1].worth(self.stake))

    def loss(self, best: Odds, other: Odds) -> float:
        """How much less the other odds are worth, where a sure plain finish is 1."""
        return best.worth(self.stake) - other.worth(self.stake)

    def _multiplier(self, tiles: Tiles) -> int:
        ending = finish_of(self._view.seat, tiles, self._view.okey)
        return 1 << (ending.pairs + ending.okey) if ending else 0

    def _feeding(self, thrown: Tile, odds: Odds) -> Odds:
        """The odds, allowing for what the throw may do for the next player."""
        if not self._view.pile:
            return Odds(0, 0)
        harm = _FEEDING / self._view.rules.seats * (self._wanted(thrown) - _USUALLY_WANTED)
        kept = 1 - harm * (1 - odds.chance)
        return Odds(kept * odds.chance, kept * odds.points)

    def _wanted(self, tile: Tile) -> float:
        return float(self._model.forecast.wanted[place_of(tile, self._view.okey)])
